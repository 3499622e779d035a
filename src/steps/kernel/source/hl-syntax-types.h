/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/source/hl-tree.h"

/* The lowest part of the parser: its state, its scopes, and the reading of types. */

#define HL_PARSER_MAX_DEPTH 200

typedef struct
{
  HlSyntax *syntax;
  const HlToken *at;
  gboolean failed; /* then nothing more is taken, and every loop ends */
  int depth;
  GHashTable *visible; /* name → HlSymbol */
  GHashTable *structs; /* tag → HlType */
  GArray *hidden;      /* of HlHidden, to be undone as scopes end */
} HlParser;

typedef struct
{
  const char *name;
  HlSymbol *symbol; /* or NULL */
} HlHidden;

/* What comes before the names of a declaration. */
typedef struct
{
  HlType type;
  gboolean is_typedef, is_kernel;
  gint64 required_size[3];
} HlSpecifiers;

gboolean hl_parser_take (HlParser *self, const char *text);
gboolean hl_parser_take_among (HlParser *self, const char *words);
void hl_parser_expect (HlParser *self, const char *text);

/* Passes over the bracket at hand, and all that is in it. */
void hl_parser_skip_brackets (HlParser *self);

/* Each level that is entered must be left. Past the limit, the parser fails. */
void hl_parser_enter (HlParser *self);
void hl_parser_leave (HlParser *self);

/* A new symbol, visible from here on if it has a @name. */
HlSymbol *hl_parser_declare (HlParser *self, HlSymbolKind kind, const HlToken *name, HlType type);

/* @mark is the length that `hidden` had when the scope began. */
void hl_parser_end_scope (HlParser *self, guint mark);

gboolean hl_parser_starts_type (const HlParser *self, const HlToken *token);
HlSpecifiers hl_parser_read_specifiers (HlParser *self);

/* Reads the stars, the name and the brackets of one thing that is declared, and adds them to
 * @type. Returns the name, or NULL. It stops before a function's parameters. */
const HlToken *hl_parser_read_declarator (HlParser *self, HlType *type);
void hl_parser_read_attributes (HlParser *self, HlSpecifiers *specifiers);
