/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/profile/hl-chart-file.h"
#include "lab/profile/hl-sweep-results.h"

typedef struct
{
  const HlSweepResults *results;
  gboolean against_copy; /* it shows throughput beside that of a plain copy, in place of time */
} HlSweepChart;

char *hl_sweep_chart_get_title (const HlSweepChart *self);

/* The line chart of a sweep, as far as that has come, without a background. */
void hl_sweep_chart_draw (const HlSweepChart *self,
                          cairo_t *cr,
                          double width,
                          double height,
                          const HlChartStyle *style);

/* See hl_chart_file_write(). */
gboolean hl_sweep_chart_save (const HlSweepChart *self,
                              const char *path,
                              HlBackup backup,
                              GStrvBuilder *remarks,
                              GError **error);
