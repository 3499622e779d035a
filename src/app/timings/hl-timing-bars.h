/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"

#include <gtk/gtk.h>

typedef struct
{
  int rows; /* clear the grid when this changes */
  gboolean with_overhead;
} HlBarsStyle;

/* Fills @grid with a bar for each of @report's kernels, for the steps that needed none, and for its
 * transfers. The bars that it has already are used again. */
void hl_timing_bars_show (GtkGrid *grid,
                          const HlReport *report,
                          HlPreview *preview,
                          const HlBarsStyle *style);
void hl_timing_bars_clear (GtkGrid *grid);
