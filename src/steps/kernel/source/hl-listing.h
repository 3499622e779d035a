/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/source/hl-token.h"

/* The text that a compiler gets. Each of the user's tokens starts a line of its own, so any
 * compiler's line number tells the user's file, line and column. */
typedef struct
{
  GString *text;
  GArray *places; /* of HlPlace, one a line; `file` is NULL for lines that are Halation's */
  gboolean is_from_cuda;
} HlListing;

HlListing *hl_listing_new (void);
void hl_listing_free (HlListing *self);

/* Adds lines of Halation's. */
void hl_listing_add_text (HlListing *self, const char *text);

/* Adds a whole file as it stands. */
void hl_listing_add_file (HlListing *self, const char *name, const char *text);

/* Adds one line, which stands for what is at @place. */
void hl_listing_add_line (HlListing *self, const char *text, HlPlace place);

/* The errors of a compiler's @log that lie in the user's lines, one a line, in the form of
 * hl_place_fail(). NULL if there are none. */
char *hl_listing_translate_log (const HlListing *self, const char *log);

/* The same for its warnings, with "warning" in place of "error". */
char *hl_listing_translate_warnings (const HlListing *self, const char *log);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlListing, hl_listing_free)
