/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cl/hl-device-private.h"
#include "cl/hl-launch.h"

#include <glib/gi18n-lib.h>

/* A driver may list a device that it cannot compile for, or whose results are rubbish. */
static gboolean
run_probe (HlDevice *device, GError **error)
{
  const HlSize size = { 2, 1 };
  const guint32 factor = 0x01020304;
  g_autoptr (HlSurface) output = hl_surface_new (device, size, HL_PIXELS_BYTES);
  g_autoptr (HlRun) run = hl_run_new (device, NULL);
  g_autoptr (HlReport) report = NULL;
  const HlImage *result;
  const HlLaunch launch = {
    .program = "probe.cl",
    .kernel = "probe",
    .range = { size.width, 0 },
    .group = { 1, 1 },
    .args = { HL_WRITE_BUFFER (output), HL_VALUE (factor) },
  };

  if (!hl_launch (run, &launch, error) || (result = hl_surface_read (output, run, error)) == NULL
      || (report = hl_run_finish (run, error)) == NULL)
    return FALSE;
  for (int x = 0; x < size.width; x++)
    if (memcmp (hl_image_pixel (result, x, 0), &(guint32){ factor * (guint32) (x + 1) }, 4) != 0)
      return hl_fail (error, HL_ERROR_OPENCL, _ ("A test kernel gave a wrong result"));
  return TRUE;
}

/* The probe runs twice, since Mesa 22.3's Rusticl gives every event the same times. */
gboolean
hl_device_self_test (HlDevice *device, GError **error)
{
  cl_ulong earlier;

  if (!run_probe (device, error))
    return FALSE;
  earlier = device->clock_ns;
  if (!run_probe (device, error))
    return FALSE;
  device->info.timed_by_host = device->clock_ns == earlier;
  return TRUE;
}
