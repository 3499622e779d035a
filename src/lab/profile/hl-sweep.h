/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/profile/hl-sweep-results.h"

#define HL_SWEEP_DEFAULT_RUNS 10

/* Times lines of steps over a range of values: for each value, a benchmark in which the lines take
 * turns. Like that, it belongs to the thread of its devices and runs in slices. */
typedef struct _HlSweep HlSweep;

/* Takes @request over. Fails if a line's device or path cannot be had. */
HlSweep *hl_sweep_new (HlSweepRequest *request,
                       HlImage *source,
                       HlDevices *devices,
                       guint runs,
                       GError **error);
void hl_sweep_free (HlSweep *self);

/* One slice. It fails only if it is cancelled: any other error becomes that of a point. */
gboolean hl_sweep_advance (HlSweep *self, GCancellable *cancellable, GError **error);
gboolean hl_sweep_is_done (const HlSweep *self);

/* As far as it has come. */
const HlSweepResults *hl_sweep_get_results (const HlSweep *self);

/* The share of its work that is done, in which a larger size counts for more. */
double hl_sweep_get_fraction (const HlSweep *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlSweep, hl_sweep_free)
