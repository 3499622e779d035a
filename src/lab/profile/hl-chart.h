/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/profile/hl-benchmark-results.h"
#include "lab/profile/hl-chart-file.h"

/* The bar chart of a benchmark that has made at least one run, without a background. */
void hl_chart_draw (const HlBenchmarkResults *results,
                    cairo_t *cr,
                    double width,
                    double height,
                    const HlChartStyle *style);

/* See hl_chart_file_write(). */
gboolean hl_chart_save (const HlBenchmarkResults *results,
                        const char *path,
                        HlBackup backup,
                        GStrvBuilder *remarks,
                        GError **error);
