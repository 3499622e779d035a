/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-error.h"

#include <string.h>

/* Where something stands in a user's files. */
typedef struct
{
  const char *file; /* its name for messages; interned */
  int line, column; /* from 1; the column counts bytes */
} HlPlace;

typedef enum
{
  HL_TOKEN_KIND_END,
  HL_TOKEN_KIND_WORD,
  HL_TOKEN_KIND_NUMBER,
  HL_TOKEN_KIND_QUOTED,      /* a string or a character */
  HL_TOKEN_KIND_PUNCTUATION, /* the longest that C or C++ has, such as "<<=" or "::" */
  HL_TOKEN_KIND_COMMENT,
  HL_TOKEN_KIND_PRAGMA, /* a whole "#pragma" line */
} HlTokenKind;

typedef struct
{
  HlTokenKind kind;
  const char *text; /* static, or in the GStringChunk of whoever made the token */
  HlPlace place;    /* what a macro yields stands where the macro is used */
  guint starts_line : 1;
  guint after_space : 1;
  guint is_spent : 1; /* it names a macro, but came out of that macro */
} HlToken;

static inline gboolean
hl_token_equals (const HlToken *self, const char *text)
{
  return strcmp (self->text, text) == 0;
}

/* @words has a space between each two. */
gboolean hl_token_is_among (const HlToken *self, const char *words);

/* The bracket that closes the "(", "[" or "{" at @opening, or else the end. The tokens must end
 * with HL_TOKEN_KIND_END, whose text is "". */
const HlToken *hl_token_find_closing (const HlToken *opening);

/* Sets @error to an HL_ERROR_KERNEL in the form that editors jump to, and returns FALSE:
 * "swirl.cl:12:5: error: expected ';'". */
gboolean hl_place_fail (GError **error, HlPlace place, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Splits any bytes into an array of HlToken, with the end and the comments. Lines may end with LF,
 * CRLF or CR, and a no-break space is a space. */
GArray *hl_tokenise (const char *text, const char *file, GStringChunk *strings);

/* The result of the binary operator @self. It wraps around, and a division by zero gives 0, since
 * that may lie in a branch that is not taken. */
gint64 hl_token_apply (const HlToken *self, gint64 a, gint64 b);

/* The value of the whole-number expression in @count tokens. A word makes it fail. */
gboolean hl_tokens_evaluate (const HlToken *tokens, gsize count, gint64 *value);
