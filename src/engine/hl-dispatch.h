/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-target.h"
#include "steps/hl-step.h"

/* Which of a step's implementations a target runs, and the running of it. */

/* Where @target keeps a picture of @size. */
HlStorage hl_dispatch_get_storage (const HlTarget *target, HlSize size);

/* Where @source is best uploaded to, if the @first step reads it. That may be NULL. */
HlStorage hl_dispatch_get_upload_storage (const HlTarget *target,
                                          const HlSurface *source,
                                          const HlStep *first);

/* Sets the job's path, storage and local size. */
void hl_dispatch_choose (const HlTarget *target, HlJob *job);

/* Runs @job, of which all but those and `output` is filled in, and returns that output. It has the
 * input's type or, for a step that is HL_STEP_UNROUNDED, the type @unrounded. */
HlSurface *hl_dispatch (const HlTarget *target, HlJob *job, HlPixelType unrounded, GError **error);

/* The two parts of the step's HlSummary, for a job that has been through hl_dispatch_choose(). */
HlSurface *hl_dispatch_gather (HlJob *job, GError **error);
HlSurface *hl_dispatch_finish_summary (HlJob *job, GError **error);

/* @input at @size, as fast as @target's device can. @filter is one of the step `resize`. */
HlSurface *hl_dispatch_shrink (const HlTarget *target,
                               HlRun *run,
                               HlSurface *input,
                               HlSize size,
                               const char *filter,
                               GError **error);

/* @input with pixels of @type, or another reference if it has them. Floats are clipped and rounded.
 * It is timed as a kernel of @run's current step. */
HlSurface *hl_dispatch_convert (const HlTarget *target,
                                HlRun *run,
                                HlSurface *input,
                                HlPixelType type,
                                GError **error);
