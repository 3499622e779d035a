/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-measure.h"

/* One of the things compared by a benchmark. Its strings are interned or static. */
typedef struct
{
  const char *title;  /* translated, as is the detail */
  const char *detail; /* what tells it from others of that title */
  const char *words;  /* its step, as on the command line */
  HlDeviceInfo device;
  HlPath path;
  HlStorage storage;
  gsize bytes; /* of its input and its output */
  double upload_ms, readback_ms;
  GArray *samples; /* of HlSample */
} HlLane;

/* What a benchmark has measured: a value, which may be handed to another thread. */
typedef struct
{
  const char *title; /* these three are translated, and interned or static */
  const char *axis;  /* what the lanes differ in */
  const char *note;  /* on how they were timed, or NULL */
  HlSize size;
  guint runs;         /* that every lane has made */
  GArray *lanes;      /* of HlLane */
  GPtrArray *remarks; /* NULL-terminated sentences, such as on lanes that could not start */
} HlBenchmarkResults;

HlBenchmarkResults *hl_benchmark_results_new (void);

/* Leaves out the samples of lanes that are ahead of `runs`. */
HlBenchmarkResults *hl_benchmark_results_copy (const HlBenchmarkResults *self);
void hl_benchmark_results_free (HlBenchmarkResults *self);

static inline HlLane *
hl_benchmark_results_get_lane (const HlBenchmarkResults *self, guint index)
{
  return &g_array_index (self->lanes, HlLane, index);
}

/* Adds a copy of @remark, unless @remarks has it already. */
void hl_benchmark_add_remark (GPtrArray *remarks, const char *remark);

/* A lane's figures, from its kernel times. */
typedef struct
{
  HlStats ms;
  double gigabytes_per_second; /* as if it read its input and wrote its output once */
  double speed_up;             /* over sequential C; 0 if that did not take part */
} HlScore;

HlScore hl_benchmark_results_score (const HlBenchmarkResults *self, guint index);

/* "CPU" or "GPU"; numbered if the benchmark has several devices of that type. */
char *hl_benchmark_results_name_device (const HlBenchmarkResults *self, guint index);

/* A lane's detail, after its device if the benchmark has more than one. */
char *hl_benchmark_results_describe_lane (const HlBenchmarkResults *self, guint index);

/* Every run of every lane, the same in any locale. */
char *hl_benchmark_results_to_csv (const HlBenchmarkResults *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlBenchmarkResults, hl_benchmark_results_free)
