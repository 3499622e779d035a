/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/profile/hl-benchmark-results.h"

#include <adwaita.h>

/* A benchmark's chart, above a table of its times. */
#define HL_TYPE_BENCHMARK_VIEW (hl_benchmark_view_get_type ())
G_DECLARE_FINAL_TYPE (HlBenchmarkView, hl_benchmark_view, HL, BENCHMARK_VIEW, GtkBox)

/* Copies @results, which have at least one run. */
void hl_benchmark_view_set_results (HlBenchmarkView *self, const HlBenchmarkResults *results);

/* NULL until there are some. */
const HlBenchmarkResults *hl_benchmark_view_get_results (HlBenchmarkView *self);
