/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/hl-outcome.h"
#include "steps/kernel/sandbox/hl-sandbox.h"

/* What Halation, as the host, does around a user's kernel: the `detail` of its recorded launch. */
typedef struct
{
  HlPixelFormat formats[HL_MAX_REGIONS]; /* of the pictures among its arguments */
  int result;                            /* the picture that it makes */
  int input;                             /* that it passes on, if no argument becomes the result */
  gboolean makes_opaque;                 /* the alpha that the kernel wrote is replaced by 255 */
  gboolean has_holes; /* only the guard has told which pixels were left transparent */
} HlUserLaunch;

/* Runs the kernel of a job that has succeeded once more, just as it was written, and adds that to
 * the recording. It takes over @plan, a fresh one. A kernel that needs its guard is refused. */
gboolean hl_user_launch_record (const HlJob *job,
                                const HlRunOutcome *outcome,
                                HlSandbox *sandbox,
                                HlSandboxTask task,
                                HlPlan *plan,
                                GError **error);
