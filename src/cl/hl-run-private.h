/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-opencl.h"
#include "cl/hl-run.h"

/* Takes @event. With a NULL @timing, it is a further band of the last launch. */
void hl_run_add_event (HlRun *self, const HlTiming *timing, cl_event event);
/* The same for a launch that has ended, and took @ms by the host's clock. */
void hl_run_add_time (HlRun *self, const HlTiming *timing, double ms);
void hl_run_add_transfers (HlRun *self, double upload_ms, double readback_ms);
