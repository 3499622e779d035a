/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

typedef enum
{
  HL_TOKEN_END,
  HL_TOKEN_WORD,
  HL_TOKEN_COMMENT,
  HL_TOKEN_OTHER, /* a literal in quotes, or one byte of punctuation */
} HlTokenKind;

typedef struct
{
  HlTokenKind kind;
  const char *start; /* within the text that was split */
  gsize length;
  int line, column; /* from 1 */
} HlToken;

/* Splits OpenCL C, or any other bytes, into an array of HlToken that ends with HL_TOKEN_END.
 * Directives are left out, and so is what `#if 0` hides; macros are not expanded. */
GArray *hl_tokens_split (const char *text);

gboolean hl_token_is (const HlToken *self, const char *text);
