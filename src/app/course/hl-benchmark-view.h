/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/hl-file.h"
#include "lab/profile/hl-sweep-results.h"

#include <adwaita.h>

/* The chart of a benchmark or a sweep, above a table of its times. */
#define HL_TYPE_BENCHMARK_VIEW (hl_benchmark_view_get_type ())
G_DECLARE_FINAL_TYPE (HlBenchmarkView, hl_benchmark_view, HL, BENCHMARK_VIEW, GtkBox)

/* Copies @results, which have at least one run. */
void hl_benchmark_view_set_results (HlBenchmarkView *self, const HlBenchmarkResults *results);

/* Copies @results, and shows them instead. */
void hl_benchmark_view_set_sweep (HlBenchmarkView *self, const HlSweepResults *results);

/* See HlSweepChart. */
void hl_benchmark_view_set_against_copy (HlBenchmarkView *self, gboolean against_copy);

/* Writes what it shows: the times if @path ends in .csv, and otherwise the chart. */
gboolean hl_benchmark_view_save (HlBenchmarkView *self,
                                 const char *path,
                                 HlBackup backup,
                                 GStrvBuilder *remarks,
                                 GError **error);
