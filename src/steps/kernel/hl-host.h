/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-step.h"

/* Stands in for the host program of a user's kernel: builds it, binds it, runs it under guard and
 * takes its results. The `kernel` step's HlEnqueueFunc. */
gboolean hl_host_run (const HlJob *job, GError **error);
