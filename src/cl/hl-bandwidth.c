/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cl/hl-bandwidth.h"

#include "cl/hl-device-private.h"
#include "cl/hl-launch.h"
#include "cl/hl-surface-private.h"
#include "cl/hl-transfer.h"
#include "core/hl-stats.h"

/* Each count is after one run that sets the memory up. */
#define TRANSFER_RUNS 3
#define COPY_RUNS 9

#define CPU_WORKERS 16

static gboolean
time_upload (HlDevice *device, HlStorage storage, HlImage *image, double *ms, GError **error)
{
  g_autoptr (HlRun) run = hl_run_new (device, NULL);
  g_autoptr (HlSurface) surface = hl_surface_new_for_image (device, image);
  const double started = hl_now_ms ();

  if (!hl_surface_place (surface, run, storage, error))
    return FALSE;
  *ms = hl_now_ms () - started;
  return TRUE;
}

static gboolean
time_readback (HlDevice *device, HlStorage storage, const HlImage *like, double *ms, GError **error)
{
  const HlSize size = hl_image_get_size (like);
  g_autoptr (HlRun) run = hl_run_new (device, NULL);
  g_autoptr (HlSurface) surface = hl_surface_new (device, size, like->type);
  g_autoptr (HlReport) report = NULL;
  cl_mem memory = hl_surface_get_for_writing (surface, storage, error);

  /* A driver need not move memory that has never been written. */
  if (memory == NULL
      || !hl_transfer_clear (device, memory, storage == HL_STORAGE_IMAGES, size, like->type, error)
      || hl_surface_read (surface, run, error) == NULL
      || (report = hl_run_finish (run, error)) == NULL)
    return FALSE;
  *ms = report->readback_ms;
  return TRUE;
}

gboolean
hl_bandwidth_time_transfers (HlDevice *device,
                             HlStorage storage,
                             HlImage *input,
                             HlImage *output,
                             double *upload_ms,
                             double *readback_ms,
                             GError **error)
{
  double up[1 + TRANSFER_RUNS], back[1 + TRANSFER_RUNS];

  for (int i = 0; i <= TRANSFER_RUNS; i++)
    if (!time_upload (device, storage, input, &up[i], error)
        || !time_readback (device, storage, output, &back[i], error))
      return FALSE;
  *upload_ms = hl_stats_of (up + 1, TRANSFER_RUNS).median;
  *readback_ms = hl_stats_of (back + 1, TRANSFER_RUNS).median;
  return TRUE;
}

gboolean
hl_bandwidth_launch_copy (HlRun *run, HlSurface *from, HlSurface *to, GError **error)
{
  const gboolean on_cpu = hl_run_get_device (run)->info.type == HL_DEVICE_CPU;
  const int count =
      (int) (hl_size_area (hl_surface_get_size (to))
             * hl_pixel_type_get_size (hl_surface_get_pixel_type (to)) / sizeof (cl_uint4));
  const int each = on_cpu ? count / CPU_WORKERS + 1 : 1;
  const HlLaunch launch = {
    .program = "copy.cl",
    .kernel = "copy",
    .range = { MAX (hl_count_parts (count, each), 1), 0 },
    .group = { on_cpu, on_cpu },
    .args = { HL_READ_BUFFER (from), HL_WRITE_BUFFER (to), HL_INT (count), HL_INT (each) },
  };

  return hl_launch (run, &launch, error);
}

static gboolean
time_copies_on_device (HlDevice *device, HlImage *image, double *ms, GError **error)
{
  g_autoptr (HlRun) run = hl_run_new (device, NULL);
  g_autoptr (HlSurface) from = hl_surface_new_for_image (device, image);
  g_autoptr (HlSurface) to = hl_surface_new (device, hl_image_get_size (image), image->type);

  for (int i = 0; i <= COPY_RUNS; i++)
    {
      g_autoptr (HlReport) report = NULL;

      if (!hl_bandwidth_launch_copy (run, from, to, error)
          || (report = hl_run_finish (run, error)) == NULL)
        return FALSE;
      ms[i] = hl_report_get_kernel_ms (report);
    }
  return TRUE;
}

static gboolean
time_copies_on_host (const HlImage *image, double *ms, GError **error)
{
  g_autoptr (HlImage) copy = hl_image_new_of_type (hl_image_get_size (image), image->type, error);

  for (int i = 0; copy != NULL && i <= COPY_RUNS; i++)
    {
      const double started = hl_now_ms ();

      memcpy (copy->pixels, image->pixels, hl_image_get_byte_count (image));
      ms[i] = hl_now_ms () - started;
    }
  return copy != NULL;
}

gboolean
hl_bandwidth_measure_copy (HlDevice *device, HlImage *image, double *speed, GError **error)
{
  double ms[1 + COPY_RUNS], least;

  if (!(device != NULL ? time_copies_on_device (device, image, ms, error)
                       : time_copies_on_host (image, ms, error)))
    return FALSE;
  least = hl_stats_of (ms + 1, COPY_RUNS).min;
  *speed = least > 0 ? 2 * (double) hl_image_get_byte_count (image) / 1e6 / least : 0;
  return TRUE;
}
