/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/source/hl-type.h"

/* The statements of a C function, as they are written one after another. */
typedef struct
{
  GString *text;
  int n_lines;
  GHashTable *names; /* the identifiers that are taken; it owns them */
} HlCText;

void hl_c_text_init (HlCText *self);
void hl_c_text_clear (HlCText *self);

/* Adds one statement or declaration, indented, and broken after its = or its commas if it is long.
 * Nothing of a user's may get into it but through the functions below. */
void hl_c_text_add (HlCText *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* These take any bytes. The first starts a paragraph, and the second ends the last line. */
void hl_c_text_add_comment (HlCText *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void hl_c_text_annotate (HlCText *self, const char *note);

/* A new identifier, STEM_SUFFIX or as near as C allows. It belongs to @self. */
const char *hl_c_text_make_name (HlCText *self, const char *stem, const char *suffix);

/* The scalars in @bytes as literals that give the same bits, with commas between them. */
char *hl_c_format_numbers (HlScalar scalar, GBytes *bytes);
