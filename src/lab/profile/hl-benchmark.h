/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/profile/hl-benchmark-results.h"

#define HL_DEFAULT_RUNS 1000
#define HL_MAX_RUNS 100000

/* Times kernels against each other. It belongs to the thread of its devices, and runs in slices so
 * that the thread can do other things in between. */
typedef struct _HlBenchmark HlBenchmark;

/* One without lanes. hl_benchmark_add() gives it one, and takes @recipe over. */
HlBenchmark *hl_benchmark_new (HlImage *source, guint runs);
void hl_benchmark_add (HlBenchmark *self, const HlTarget *target, HlRecipe *recipe);

/* The three textbook blurs, on @device. */
HlBenchmark *hl_benchmark_new_for_blurs (HlImage *source, HlDevice *device, guint runs);

/* The last of @steps: in sequential C, and on both OpenCL paths of every device. It gets @source,
 * unless it names a picture or a buffer of the others. Then those run too, and count only in the
 * wall time. */
HlBenchmark *
hl_benchmark_new_for_step (HlImage *source, HlDevices *devices, const HlRecipe *steps, guint runs);
void hl_benchmark_free (HlBenchmark *self);

/* Runs for some hundredths of a second, or one run if that takes longer. In the benchmark of a
 * step, a lane that cannot start is left out with a remark, unless it is the last. */
gboolean hl_benchmark_advance (HlBenchmark *self, GCancellable *cancellable, GError **error);
gboolean hl_benchmark_is_done (const HlBenchmark *self);

/* Removes the lane on which hl_benchmark_advance() has just failed, so that the others can go on.
 * Returns the place that it had. */
guint hl_benchmark_drop_failed (HlBenchmark *self);

/* As far as it has come. */
const HlBenchmarkResults *hl_benchmark_get_results (const HlBenchmark *self);

/* The share of its time that has passed, and the time that is left: −1 until that is known. */
double hl_benchmark_get_fraction (const HlBenchmark *self);
double hl_benchmark_get_ms_left (const HlBenchmark *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlBenchmark, hl_benchmark_free)
