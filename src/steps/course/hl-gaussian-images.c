/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "steps/course/hl-gaussian-images.h"

#include "steps/hl-job.h"

#define MARGIN 4 /* work-items on each side of a tile that only help their neighbours */
#define RUN 8    /* pixels that a work-item makes in a wide pass */

#define TILE_ROWS 16
#define WIDEST_GROUP 128
#define NARROWEST_GROUP 16

#define TILED_OPTIONS                                                                              \
  HL_GPU_OPTIONS HL_DEFINE ("RADIUS", HL_GAUSSIAN_NARROW_RADIUS) HL_DEFINE ("MARGIN", MARGIN)      \
      HL_DEFINE ("ROWS", TILE_ROWS)
#define WIDE_OPTIONS HL_GPU_OPTIONS HL_DEFINE ("RUN", RUN)

gboolean
hl_gaussian_launch_textbook_pass (const HlJob *job, HlGaussianPass pass, GError **error)
{
  const gint32 direction[2] = { !pass.vertical, pass.vertical };
  const HlLaunch launch = {
    .program = "textbook/blur.cl",
    .kernel = "blur_pass",
    .stage = pass.stage,
    .args = { HL_READ_IMAGE (pass.input), HL_WRITE_IMAGE (pass.output),
              HL_TABLE (pass.taps->weights, (2 * (gsize) pass.taps->radius + 1) * sizeof (float)),
              HL_INT (pass.taps->radius), HL_VALUE (direction) },
  };

  return hl_job_launch_pixels (job, launch, error);
}

static gboolean
launch_tuned_pass (const HlJob *job, HlGaussianPass pass, GError **error)
{
  const gint32 direction[2] = { !pass.vertical, pass.vertical };
  const HlSize size = hl_surface_get_size (pass.output);
  float padded[G_N_ELEMENTS (pass.taps->weights) + 3 * RUN] = { 0 };
  const HlLaunch launch = {
    .program = "tuned/gpu/gaussian-wide.cl",
    .options = WIDE_OPTIONS,
    .kernel = hl_surface_is_opaque (job->input) ? "blur_opaque_runs" : "blur_runs",
    .stage = pass.stage,
    .range = { hl_count_parts (size.width, pass.vertical ? 1 : RUN),
               hl_count_parts (size.height, pass.vertical ? RUN : 1) },
    /* Neighbouring work-items read neighbouring pixels. */
    .usual_group = pass.vertical ? (HlSize){ 16, 8 } : (HlSize){ 2, 64 },
    .args = { HL_IMAGES (pass.input, pass.output), HL_TABLE (padded, sizeof padded),
              HL_INT (pass.taps->radius), HL_VALUE (direction) },
  };

  memcpy (padded + RUN, pass.taps->weights, (2 * (gsize) pass.taps->radius + 1) * sizeof (float));
  return hl_launch (job->run, &launch, error);
}

static int
get_widest_group (const HlJob *job)
{
  const HlDeviceInfo *info = hl_device_get_info (hl_run_get_device (job->run));
  int group = WIDEST_GROUP;

  while (group > MIN ((int) info->max_group, info->max_group_size.width)
         || (guint64) group * TILE_ROWS * 4 > info->local_memory)
    group /= 2;
  return group;
}

/* The single kernel takes only bytes and narrow filters, and needs some local memory. */
static gboolean
can_tile (const HlJob *job, const HlFusion *fusion)
{
  return !hl_job_is_deep (job) && fusion->across.radius <= HL_GAUSSIAN_NARROW_RADIUS
         && !fusion->onto_black && (fusion->is_bloom || hl_surface_is_opaque (job->input))
         && get_widest_group (job) >= NARROWEST_GROUP;
}

static gboolean
launch_tiled (const HlJob *job, const HlFusion *fusion, GError **error)
{
  const HlSize size = hl_surface_get_size (job->output);
  float weights[HL_GAUSSIAN_NARROW_RADIUS + 1] = { 0 };
  char options[sizeof TILED_OPTIONS + 32];
  int group = get_widest_group (job);
  HlLaunch launch = {
    .program = "tuned/gpu/gaussian.cl",
    .options = options,
    .kernel = !fusion->is_bloom                   ? "blur_tiled"
              : hl_surface_is_opaque (job->input) ? "bloom_tiled"
                                                  : "bloom_translucent_tiled",
    .args = { HL_IMAGES (job->input, job->output), HL_VALUE (weights),
              HL_FLOAT (hl_fusion_get_limit (fusion)), HL_FLOAT (fusion->intensity) },
  };

  /* Only once it is built does a kernel know how many of it fit into a group. */
  for (;; group /= 2)
    {
      gsize most;

      g_snprintf (options, sizeof options, TILED_OPTIONS " -DGROUP=%d", group);
      most = hl_launch_get_max_group (job->run, &launch, error);
      if (most == 0)
        return FALSE;
      if ((gsize) group <= most || group == NARROWEST_GROUP)
        break;
    }
  for (int k = 0; k <= fusion->across.radius; k++)
    weights[k] = fusion->across.weights[fusion->across.radius + k];
  launch.group = (HlSize){ group, 1 };
  launch.range = (HlSize){ hl_count_parts (size.width, group - 2 * MARGIN) * group,
                           hl_count_parts (size.height, TILE_ROWS) };
  return hl_launch (job->run, &launch, error);
}

gboolean
hl_gaussian_launch_on_images (const HlJob *job,
                              HlFusion fusion,
                              HlPassesFunc launch_passes,
                              GError **error)
{
  return can_tile (job, &fusion) ? launch_tiled (job, &fusion, error)
                                 : launch_passes (job, launch_tuned_pass, error);
}
