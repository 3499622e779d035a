/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-kernel.h"

#include "steps/kernel/hl-sandbox.h"
#include "steps/kernel/hl-signature.h"

#include <glib/gi18n-lib.h>

#define SANDBOX_KEY "hl-sandbox"

static gboolean
read_file (const HlStepFile *file, GArray *params, GError **error)
{
  HlSignature signature;

  if (!hl_signature_read (&signature, file->path, file->text, error))
    return FALSE;
  g_array_append_vals (params, signature.params, signature.n_params);
  return TRUE;
}

static gboolean
is_opaque (const HlJob *job)
{
  return FALSE;
}

/* One child serves all of a device's kernels, for as long as the device is open. */
static HlSandbox *
get_sandbox (HlDevice *device)
{
  GData **data = hl_device_get_data (device);

  if (g_datalist_get_data (data, SANDBOX_KEY) == NULL)
    g_datalist_set_data_full (data, SANDBOX_KEY,
                              hl_sandbox_new (hl_device_get_info (device)->index),
                              (GDestroyNotify) hl_sandbox_free);
  return g_datalist_get_data (data, SANDBOX_KEY);
}

static gboolean
run_in_child (const HlJob *job, GError **error)
{
  HlImage *input = hl_surface_read (job->input, job->run, error);
  HlImage *output = input != NULL ? hl_surface_write (job->output, error) : NULL;
  HlTiming timing;

  if (output == NULL
      || !hl_sandbox_run (get_sandbox (hl_run_get_device (job->run)), job->step, input, output,
                          &timing, hl_run_get_cancellable (job->run), error))
    return FALSE;
  hl_run_record (job->run, &timing);
  return TRUE;
}

const HlStepType hl_step_kernel = {
  .name = "kernel",
  .title = N_ ("Kernel"),
  .summary = N_ ("Runs your own OpenCL kernel on every pixel"),
  .flags = HL_STEP_USER_CODE,
  .params = (const HlParam[]){ { .name = "file", .kind = HL_PARAM_FILE }, { NULL } },
  .inputs = (const HlInput[]){ { HL_EXTENT_WHOLE }, { HL_EXTENT_END } },
  .examples = (const HlExample[]){ { NULL } },
  .read_file = read_file,
  .is_opaque = is_opaque,
  .textbook = run_in_child,
};
