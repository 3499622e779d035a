/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/inspect/hl-trace.h"

/* The arithmetic behind the pixel of a complete trace, as far as its shown stage goes: the
 * threshold, neighbours × weights in each pass or in the whole window, the final addition, or the
 * weights of grey. It is Pango markup, and is worked out here, in doubles, so that it also checks
 * the device. NULL for a step that has no such sum. */
char *hl_sum_explain (const HlTrace *trace);

/* Markup for a patch of this colour, two characters wide. */
char *hl_sum_swatch (double red, double green, double blue);
