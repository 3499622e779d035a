/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-devices.h"
#include "cl/hl-report.h"
#include "cl/hl-watcher.h"

/* Work under way on a device: it owns the events of its launches, and turns them into a report. */
typedef struct _HlRun HlRun;

/* @device is NULL for work that stays on the host. With a @cancellable, slow kernels are cut into
 * bands so that they can be stopped. */
HlRun *hl_run_new (HlDevice *device, GCancellable *cancellable);
void hl_run_free (HlRun *self);

HlDevice *hl_run_get_device (const HlRun *self);
GCancellable *hl_run_get_cancellable (const HlRun *self);

/* What is launched or recorded from now on belongs to this step of the recipe. */
void hl_run_set_step (HlRun *self, int step);
int hl_run_get_step (const HlRun *self);

/* Until the step is next set, it belongs to that step's summary. */
void hl_run_begin_summary (HlRun *self);

/* @watcher (nullable) must outlive @self. */
void hl_run_set_watcher (HlRun *self, const HlWatcher *watcher);

/* NULL unless it watches the current step. */
const HlWatcher *hl_run_get_watcher (const HlRun *self);

/* Records work that was timed elsewhere, under the current step. */
void hl_run_record (HlRun *self, const HlTiming *timing);

/* Waits for the device. The report has the timings and transfers since the last call. */
HlReport *hl_run_finish (HlRun *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlRun, hl_run_free)
