/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-report.h"
#include "engine/hl-recipe.h"

#include <gtk/gtk.h>

typedef struct
{
  int rows; /* clear the grid when this changes */
  gboolean with_overhead;
} HlBarsStyle;

/* Fills @grid with a bar for each of @report's kernels, and for its transfers. The bars that it has
 * already are used again. */
void hl_timing_bars_show (GtkGrid *grid,
                          const HlReport *report,
                          const HlRecipe *recipe,
                          const HlBarsStyle *style);
void hl_timing_bars_clear (GtkGrid *grid);
