/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-launch-spec.h"
#include "cl/hl-plan.h"

/* A launch of one of Halation's own kernels, as a plan. Only this tier uses it. */

/* @timing has the range. The pictures are left without content. */
HlPlan *hl_launch_to_plan (const HlLaunch *launch, const HlTiming *timing);

/* Shows the launch to @run's watcher, if there is one. */
gboolean
hl_launch_show (HlRun *run, const HlLaunch *launch, const HlTiming *timing, GError **error);
