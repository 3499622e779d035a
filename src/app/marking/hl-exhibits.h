/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/check/hl-verdict.h"

#include <gtk/gtk.h>

/* A verdict's pictures, side by side: Expected, Yours and the difference.
 *
 * Property:
 *   captions (boolean)  whether each has its caption under it */
#define HL_TYPE_EXHIBITS (hl_exhibits_get_type ())
G_DECLARE_FINAL_TYPE (HlExhibits, hl_exhibits, HL, EXHIBITS, GtkBox)

/* NULL empties it. The pictures are prepared in a thread, and appear when that is done. */
void hl_exhibits_set_verdict (HlExhibits *self, HlVerdict *verdict);
