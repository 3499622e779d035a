/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"
#include "lab/hl-coursework.h"
#include "lab/profile/hl-sweep.h"

/* A benchmark, a sweep, or the coursework with its benchmark, on the worker. It has no widgets.
 *
 * Signals:
 *   changed                    a few times a second while it runs
 *   finished (const GError *)  once, with NULL if all went well */
#define HL_TYPE_BENCHMARK_JOB (hl_benchmark_job_get_type ())
G_DECLARE_FINAL_TYPE (HlBenchmarkJob, hl_benchmark_job, HL, BENCHMARK_JOB, GObject)

/* These start at once, on the open picture. */

/* Takes @steps over, and times the last of them; or, with NULL, the three blurs. */
HlBenchmarkJob *hl_benchmark_job_new (HlPreview *preview, HlRecipe *steps, guint runs);

HlBenchmarkJob *hl_benchmark_job_new_coursework (HlPreview *preview,
                                                 const HlCourseworkOptions *options);

/* Takes @request over. */
HlBenchmarkJob *
hl_benchmark_job_new_sweep (HlPreview *preview, HlSweepRequest *request, guint runs);

void hl_benchmark_job_cancel (HlBenchmarkJob *self);

/* Where the coursework goes; NULL for a plain benchmark. */
const char *hl_benchmark_job_get_folder (HlBenchmarkJob *self);

/* Sentences on the files that the coursework has kept as backups so far; ends with NULL. */
const char *const *hl_benchmark_job_get_remarks (HlBenchmarkJob *self);

/* NULL until every lane has run once. Valid until the next signal. */
const HlBenchmarkResults *hl_benchmark_job_get_results (HlBenchmarkJob *self);

/* The same for a sweep, which has results from its start. */
const HlSweepResults *hl_benchmark_job_get_sweep (HlBenchmarkJob *self);

/* See hl_benchmark_get_fraction() and hl_benchmark_get_ms_left(). */
double hl_benchmark_job_get_fraction (HlBenchmarkJob *self);
double hl_benchmark_job_get_ms_left (HlBenchmarkJob *self);
