/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-plan.h"

/* Builds and runs users' kernels in a child process with a time limit, so that one that hangs or
 * crashes costs only an HL_ERROR_KERNEL. It contains accidents, not attacks: the child has the
 * user's rights. The child stays alive, with its programs and its last inputs, until it fails.
 *
 * A sandbox belongs to one thread at a time, and calls no OpenCL itself. */
typedef struct _HlSandbox HlSandbox;

/* One kernel of one program. */
typedef struct
{
  const char *text;
  const char *kernel;
  const char *file;  /* the user's, for messages */
  gsize n_pixels;    /* a larger picture may take longer */
  gboolean is_quiet; /* what it prints is not passed on */
  GCancellable *cancellable;
} HlSandboxTask;

/* @device is an index, as in HlDeviceInfo. The child is only started when it is needed. */
HlSandbox *hl_sandbox_new (int device);
void hl_sandbox_free (HlSandbox *self);

/* Builds the program unless that has been tried. If the compiler refuses it, @log is set to what it
 * said, and that is no error. */
gboolean
hl_sandbox_build (HlSandbox *self, const HlSandboxTask *task, const char **log, GError **error);

/* The next three need the program to have been built. This sets @log to NULL if the compiler had
 * nothing to say. */
gboolean
hl_sandbox_get_log (HlSandbox *self, const HlSandboxTask *task, char **log, GError **error);

/* 0 on error. */
gsize hl_sandbox_get_max_group (HlSandbox *self, const HlSandboxTask *task, GError **error);
gboolean hl_sandbox_run (HlSandbox *self,
                         const HlSandboxTask *task,
                         HlPlan *plan,
                         double *ms,
                         GError **error);

/* Whether something has run out of time since this was last asked. */
gboolean hl_sandbox_take_timeout (HlSandbox *self);
