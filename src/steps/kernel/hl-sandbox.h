/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-step.h"

/* Builds and runs users' kernels in a child process with a time limit, so that one that hangs or
 * crashes costs only an HL_ERROR_KERNEL. It contains accidents, not attacks: the child has the
 * user's rights. The child stays alive, with its programs and its last input, until it fails.
 *
 * A sandbox belongs to one thread at a time, and calls no OpenCL itself. */
typedef struct _HlSandbox HlSandbox;

/* @device is an index, as in HlDeviceInfo. The child is only started when it is needed. */
HlSandbox *hl_sandbox_new (int device);
void hl_sandbox_free (HlSandbox *self);

/* Runs the kernel of @step, which has a file, over @input. @output is as large. */
gboolean hl_sandbox_run (HlSandbox *self,
                         const HlStep *step,
                         HlImage *input,
                         HlImage *output,
                         HlTiming *timing,
                         GCancellable *cancellable,
                         GError **error);
