/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/hl-file.h"
#include "lab/profile/hl-benchmark-results.h"

#include <pango/pangocairo.h>

typedef struct
{
  double red, green, blue;
} HlInk;

typedef struct
{
  HlInk text, bars;
  const PangoFontDescription *font; /* all lengths follow its size */
} HlChartStyle;

/* The bar chart of a benchmark that has made at least one run, without a background. */
void hl_chart_draw (const HlBenchmarkResults *results,
                    cairo_t *cr,
                    double width,
                    double height,
                    const HlChartStyle *style);

/* Writes it as hl_file_write() does, on white, as PDF, SVG or PNG by @path's extension. Any other
 * is an HL_ERROR_USAGE. */
gboolean hl_chart_save (const HlBenchmarkResults *results,
                        const char *path,
                        HlBackup backup,
                        GStrvBuilder *remarks,
                        GError **error);
