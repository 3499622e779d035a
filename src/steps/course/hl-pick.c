/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "steps/course/hl-pick.h"

#include "steps/hl-job.h"
#include "steps/loops/hl-loops.h"

/* In integers, so that ties fall the same way on every device. */
static gint32 *
find_nearest (int inputs, int outputs, gboolean mirrored)
{
  gint32 *nearest = g_new (gint32, outputs);

  for (gint64 i = 0; i < outputs; i++)
    nearest[mirrored ? outputs - 1 - i : i] =
        (gint32) ((2 * i + 1) * inputs / (2 * (gint64) outputs));
  return nearest;
}

void
hl_pick (const HlImage *input, HlImage *output, HlMirror mirror)
{
  g_autofree gint32 *columns = find_nearest (input->width, output->width, mirror.across);
  g_autofree gint32 *rows = find_nearest (input->height, output->height, mirror.down);

  if (input->type == HL_PIXELS_BYTES)
    hl_loop_pick (input, output, columns, rows);
  else
    for (int y = 0; y < output->height; y++)
      for (int x = 0; x < output->width; x++)
        memcpy (hl_image_float_pixel (output, x, y),
                hl_image_float_pixel (input, columns[x], rows[y]), 4 * sizeof (float));
}

gboolean
hl_pick_launch_on_buffers (const HlJob *job, HlMirror mirror, GError **error)
{
  const HlSize from = hl_surface_get_size (job->input);
  const HlSize size = hl_surface_get_size (job->output);
  g_autofree gint32 *columns = find_nearest (from.width, size.width, mirror.across);
  g_autofree gint32 *rows = find_nearest (from.height, size.height, mirror.down);
  const HlLaunch launch = {
    .program = "tuned/cpu/resize.cl",
    .kernel = hl_job_is_deep (job) ? "pick_deep" : "resize_pick",
    .args = { HL_BUFFERS (job->input, job->output), HL_TABLE (columns, 4 * (gsize) size.width),
              HL_TABLE (rows, 4 * (gsize) size.height) },
  };

  return hl_job_launch_workers (job, launch, size.height, 0, error);
}
