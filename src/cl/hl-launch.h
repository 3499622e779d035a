/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-launch-spec.h"

/* The one way to start a kernel: builds its program if need be, sets the arguments, enqueues it
 * and records the event in @run. */
gboolean hl_launch (HlRun *run, const HlLaunch *launch, GError **error);

/* The most work-items that a group of this kernel can have on @run's device, or 0 on error. */
gsize hl_launch_get_max_group (HlRun *run, const HlLaunch *launch, GError **error);

/* @wanted, or as many work-items of this kernel as fit into a group of one row; 0 on error. */
int hl_launch_fit_row (HlRun *run, const HlLaunch *launch, int wanted, GError **error);
