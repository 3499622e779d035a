/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/hl-results.h"

#define HL_DEFAULT_RUNS 1000
#define HL_MAX_RUNS 100000

/* Times kernels against each other. It belongs to the thread of its devices, and runs in slices so
 * that the thread can do other things in between. */
typedef struct _HlRace HlRace;

/* The three textbook blurs, on @device. */
HlRace *hl_race_new_for_blurs (HlImage *source, HlDevice *device, guint runs);

/* One step: in sequential C, and on both OpenCL paths of every device. */
HlRace *hl_race_new_for_step (HlImage *source, HlDevices *devices, const HlStep *step, guint runs);
void hl_race_free (HlRace *self);

/* Runs for some hundredths of a second, or one run if that takes longer. A contestant that cannot
 * start is left out with a remark, unless it is one of the blurs or the last. */
gboolean hl_race_advance (HlRace *self, GCancellable *cancellable, GError **error);
gboolean hl_race_is_done (const HlRace *self);

/* As far as it has come. */
const HlResults *hl_race_get_results (const HlRace *self);

/* The share of its time that has passed, and the time that is left: −1 until that is known. */
double hl_race_get_fraction (const HlRace *self);
double hl_race_get_ms_left (const HlRace *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlRace, hl_race_free)
