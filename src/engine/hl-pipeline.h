/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-recipe.h"
#include "engine/hl-target.h"

/* Runs recipes on one source image, and keeps steps' outputs, within a budget of bytes, so that a
 * change recomputes only what follows it. On the reference path without a device it touches no
 * OpenCL, and may live on any thread. */
typedef struct _HlPipeline HlPipeline;

/* Which pixels are wanted. */
typedef struct
{
  HlStageId stage;
  HlRect region;     /* empty for the whole picture; otherwise only this much is computed */
  HlSize shrink_to;  /* empty for full size; otherwise the region is area-averaged on the device */
  gboolean proxy;    /* allows an approximation whose cost follows the size of the result */
  gboolean once;     /* keep nothing for later, and free each step's output as soon as possible */
  gboolean afresh;   /* run every step again, though its output is at hand */
  gboolean literal;  /* fuse no steps, and run those that change nothing too */
  gboolean as_bytes; /* a deep result is clipped and rounded, on the device and after the shrink */
  const HlWatcher *watcher; /* or NULL; it sees only the steps that run, so not those at hand */
} HlQuery;

/* The times of one run that recomputed every step, with the input already on the device. */
typedef struct
{
  double kernel_ms; /* the sum of OpenCL's event times; on the reference path, the host's clock */
  double wall_ms;   /* the host's clock, from the first enqueue to the finish */
} HlSample;

HlPipeline *hl_pipeline_new (const HlTarget *target, HlImage *source);
void hl_pipeline_free (HlPipeline *self);

/* Computes the pixels and reads them back. */
HlImage *hl_pipeline_query (HlPipeline *self,
                            const HlRecipe *recipe,
                            const HlQuery *query,
                            GCancellable *cancellable,
                            GError **error);

/* A query for one whole, exact stage. */
HlImage *hl_pipeline_render (HlPipeline *self,
                             const HlRecipe *recipe,
                             HlStageId stage,
                             GCancellable *cancellable,
                             GError **error);

/* One run for a benchmark, without a read-back. The first builds the kernels: do not count it. */
gboolean hl_pipeline_measure (HlPipeline *self,
                              const HlRecipe *recipe,
                              HlSample *sample,
                              GCancellable *cancellable,
                              GError **error);

/* Whether no step of the last recipe changes anything. */
gboolean hl_pipeline_is_idle (const HlPipeline *self);

/* What the last successful call cost. It belongs to @self until the next one; NULL before the
 * first. */
const HlReport *hl_pipeline_get_report (const HlPipeline *self);

/* The step that failed to run in the last query, or -1. */
int hl_pipeline_get_failed_step (const HlPipeline *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlPipeline, hl_pipeline_free)
