/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/inspect/hl-trace.h"

/* What hl_trace_explain() says, as Pango markup; or NULL. */
char *hl_pixel_markup_explain (const HlTrace *trace);

/* Markup for a patch of this colour, two characters wide. */
char *hl_pixel_markup_swatch (double red, double green, double blue);
