/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <adwaita.h>

/* Code to be read and not edited, scrolled to the lines that matter. The rest is grey. */
#define HL_TYPE_EXCERPT_VIEW (hl_excerpt_view_get_type ())
G_DECLARE_FINAL_TYPE (HlExcerptView, hl_excerpt_view, HL, EXCERPT_VIEW, AdwBin)

void hl_excerpt_view_set_label (HlExcerptView *self, const char *label);

/* The function @name of a bundled @file; nothing if that is NULL. */
void hl_excerpt_view_show_function (HlExcerptView *self, const char *file, const char *name);

/* All of a user's file, with its line numbers. */
void hl_excerpt_view_show_kernel (HlExcerptView *self, const char *text, const char *kernel);

/* Marks the lines that hold any of @phrases, here and in whatever is shown next. */
void hl_excerpt_view_highlight (HlExcerptView *self, const char *const *phrases);
