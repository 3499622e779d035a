/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "steps/hl-job.h"

/* More than one, so that a core that is held up leaves its share to the others. */
#define WORKERS_PER_UNIT 8

gboolean
hl_job_launch_pixels (const HlJob *job, HlLaunch launch, GError **error)
{
  if (launch.range.width == 0)
    launch.range = hl_surface_get_size (job->output);
  if (launch.stage == NULL)
    launch.stage = "result";
  launch.group = job->local_size;
  return hl_launch (job->run, &launch, error);
}

gboolean
hl_job_launch_columns (const HlJob *job, HlLaunch launch, GError **error)
{
  HlSize size = hl_surface_get_size (job->output);

  launch.range = (HlSize){ size.width, hl_count_parts (size.height, HL_COLUMN) };
  launch.options = launch.options != NULL ? launch.options : HL_GPU_OPTIONS;
  launch.usual_group = (HlSize){ 16, 8 };
  return hl_launch (job->run, &launch, error);
}

gboolean
hl_job_launch_workers (const HlJob *job,
                       HlLaunch launch,
                       int tasks,
                       gsize scratch_bytes,
                       GError **error)
{
  guint units = hl_device_get_info (hl_run_get_device (job->run))->compute_units;
  gsize share = (scratch_bytes + HL_CACHE_LINE - 1) / HL_CACHE_LINE * HL_CACHE_LINE;
  guint count = 0;

  launch.range = (HlSize){ MIN (tasks, (int) units * WORKERS_PER_UNIT), 0 };
  launch.group = (HlSize){ 1, 1 };
  launch.options = launch.options != NULL ? launch.options : HL_CPU_OPTIONS;
  while (launch.args[count].kind != HL_ARG_END)
    count++;
  if (share > 0)
    launch.args[count] = (HlArg) HL_SCRATCH (share * (gsize) launch.range.width);
  return hl_launch (job->run, &launch, error);
}

HlSurface *
hl_job_new_scratch (const HlJob *job)
{
  return hl_surface_new_like (job->input, hl_surface_get_size (job->input),
                              hl_surface_get_pixel_type (job->input));
}

HlSurface *
hl_job_premultiply (const HlJob *job, GError **error)
{
  g_autoptr (HlSurface) scratch = hl_job_new_scratch (job);
  HlLaunch launch = {
    .program = "textbook/premultiply.cl",
    .kernel = "premultiply_alpha",
    .range = hl_surface_get_size (scratch),
    .args = { HL_READ_IMAGE (job->input), HL_WRITE_IMAGE (scratch) },
  };

  if (hl_surface_is_opaque (job->input))
    return hl_surface_ref (job->input);
  return hl_job_launch_pixels (job, launch, error) ? g_steal_pointer (&scratch) : NULL;
}

gboolean
hl_job_always_opaque (const HlJob *job)
{
  return TRUE;
}

gboolean
hl_job_opaque_before_result (const HlJob *job)
{
  return job->stage + 1 < hl_step_count_stages (job->step) || hl_surface_is_opaque (job->input);
}

void
hl_job_get_dither (const HlJob *job, float dither[16])
{
  static const float bayer[4][4] = {
    { 0, 8, 2, 10 }, { 12, 4, 14, 6 }, { 3, 11, 1, 9 }, { 15, 7, 13, 5 }
  };
  const HlRect rect = job->output_rect;

  for (int i = 0; i < 16; i++)
    dither[i] = job->dithers ? (bayer[(rect.y + i / 4) % 4][(rect.x + i) % 4] - 7.5f) / 16 : 0;
}
