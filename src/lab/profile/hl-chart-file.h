/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/hl-file.h"
#include "lab/profile/hl-plot.h"

typedef struct
{
  const char *title;
  void (*draw) (gconstpointer data,
                cairo_t *cr,
                double width,
                double height,
                const HlChartStyle *style);
  gconstpointer data;
} HlChartPage;

/* Fails with HL_ERROR_USAGE unless @path ends in .pdf, .svg or .png. */
gboolean hl_chart_file_check_name (const char *path, GError **error);

/* Writes a chart as hl_file_write() does, on white, in the format of @path's extension. */
gboolean hl_chart_file_write (const HlChartPage *chart,
                              const char *path,
                              HlBackup backup,
                              GStrvBuilder *remarks,
                              GError **error);
