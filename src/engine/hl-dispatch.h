/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-target.h"
#include "steps/hl-step.h"

/* Which of a step's implementations a target runs, and the running of it. */

/* Where @target keeps a picture of @size. */
HlStorage hl_dispatch_get_storage (const HlTarget *target, HlSize size);

/* Runs @job, of which all but `output` is filled in, and returns that output. @storage (nullable)
 * is set to where the step worked. */
HlSurface *hl_dispatch (const HlTarget *target, HlJob *job, HlStorage *storage, GError **error);

/* @input area-averaged to @size, as fast as @target's device can. */
HlSurface *hl_dispatch_shrink (const HlTarget *target,
                               HlRun *run,
                               HlSurface *input,
                               HlSize size,
                               GError **error);

/* @input with pixels of @type, or another reference if it has them. Floats are clipped and rounded.
 * It is timed as a kernel of @run's current step. */
HlSurface *hl_dispatch_convert (const HlTarget *target,
                                HlRun *run,
                                HlSurface *input,
                                HlPixelType type,
                                GError **error);
