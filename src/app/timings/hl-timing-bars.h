/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-report.h"

#include <gtk/gtk.h>

/* Fills @grid with a bar for each of @report's kernels, and for its transfers. The bars that it has
 * already are used again. */
void hl_timing_bars_show (GtkGrid *grid, const HlReport *report);
void hl_timing_bars_clear (GtkGrid *grid);
