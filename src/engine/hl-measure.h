/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-progress.h"
#include "core/hl-stats.h"
#include "engine/hl-pipeline.h"

/* How every figure that Halation shows for repeated runs is taken. */

/* Runs that are not counted: the first builds the kernels, and a few more bring caches and clocks
 * up to speed. */
gboolean hl_measure_warm_up (HlPipeline *pipeline,
                             const HlRecipe *recipe,
                             GCancellable *cancellable,
                             GError **error);

typedef struct
{
  guint runs;       /* at most; at least one is made */
  double enough_ms; /* no run starts after this long; 0 for no limit */
  HlProgress progress;
} HlMeasurePlan;

/* Appends an HlSample to @samples for each run. */
gboolean hl_measure (HlPipeline *pipeline,
                     const HlRecipe *recipe,
                     const HlMeasurePlan *plan,
                     GArray *samples,
                     GError **error);

GArray *hl_samples_new (void);

/* Of the first @count samples. */
HlStats hl_samples_get_kernel_stats (const GArray *samples, guint count);
HlStats hl_samples_get_wall_stats (const GArray *samples, guint count);
