/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/course/hl-flip.h"

#include "steps/course/hl-pick.h"
#include "steps/hl-job.h"
#include "steps/loops/hl-loops.h"

#include <glib/gi18n-lib.h>

enum
{
  AXIS
};

enum
{
  HORIZONTAL,
  VERTICAL,
  BOTH
};

static gboolean
mirrors_x (const HlJob *job)
{
  return hl_step_get_choice (job->step, AXIS) != VERTICAL;
}

static gboolean
mirrors_y (const HlJob *job)
{
  return hl_step_get_choice (job->step, AXIS) != HORIZONTAL;
}

static HlRect
get_source (HlJob *job)
{
  HlRect rect = job->output_rect;

  if (mirrors_x (job))
    rect.x = job->input_size.width - rect.x - rect.width;
  if (mirrors_y (job))
    rect.y = job->input_size.height - rect.y - rect.height;
  return rect;
}

static gboolean
reference (const HlJob *job, const HlImage *input, HlImage *output, GError **error)
{
  if (hl_job_is_deep (job))
    hl_pick (input, output, (HlMirror){ mirrors_x (job), mirrors_y (job) });
  else
    hl_loop_flip (hl_pixels_of (input), hl_pixels_of (output), hl_image_get_size (input),
                  mirrors_x (job), mirrors_y (job));
  return TRUE;
}

static gboolean
textbook (const HlJob *job, GError **error)
{
  const HlLaunch launch = {
    .program = "textbook/flip.cl",
    .kernel = "flip",
    .args = { HL_READ_IMAGE (job->input), HL_WRITE_IMAGE (job->output), HL_INT (mirrors_x (job)),
              HL_INT (mirrors_y (job)) },
  };

  return hl_job_launch_pixels (job, launch, error);
}

static HlStageCode
get_stage_code (const HlStep *step, guint stage)
{
  return (HlStageCode){ "textbook/flip.cl", "flip", HL_LOOPS, "hl_loop_flip" };
}

static gboolean
on_buffers (const HlJob *job, GError **error)
{
  const HlLaunch launch = {
    .program = "tuned/cpu/flip.cl",
    .kernel = "flip_rows",
    .args = { HL_BUFFERS (job->input, job->output), HL_INT (mirrors_x (job)),
              HL_INT (mirrors_y (job)) },
  };

  if (hl_job_is_deep (job))
    return hl_pick_launch_on_buffers (job, (HlMirror){ mirrors_x (job), mirrors_y (job) }, error);
  return hl_job_launch_workers (job, launch, job->output_rect.height, 0, error);
}

static gboolean
on_images (const HlJob *job, GError **error)
{
  const HlLaunch launch = {
    .program = "tuned/gpu/flip.cl",
    .kernel = "flip_columns",
    .args = { HL_IMAGES (job->input, job->output), HL_INT (mirrors_x (job)),
              HL_INT (mirrors_y (job)) },
  };

  return hl_job_launch_columns (job, launch, error);
}

gboolean
hl_flip_three_ways (HlRun *run, HlSurface *input, HlSurface *const outputs[3], GError **error)
{
  const HlLaunch launch = {
    .program = "textbook/flip.cl",
    .kernel = "flip_three_ways",
    .range = hl_surface_get_size (input),
    .args = { HL_READ_IMAGE (input), HL_WRITE_IMAGE (outputs[HORIZONTAL]),
              HL_WRITE_IMAGE (outputs[VERTICAL]), HL_WRITE_IMAGE (outputs[BOTH]) },
  };

  for (int i = HORIZONTAL; i <= BOTH; i++)
    hl_surface_set_opaque (outputs[i], hl_surface_is_opaque (input));
  return hl_launch (run, &launch, error);
}

static const HlChoice axis_choices[] = {
  { "horizontal", N_ ("Horizontal") },
  { "vertical", N_ ("Vertical") },
  { "both", N_ ("Both") },
  { NULL },
};

static const HlParam params[] = {
  {
      .name = "axis",
      .label = N_ ("Axis"),
      .description = N_ ("Flip axis"),
      .kind = HL_PARAM_CHOICE,
      .choices = axis_choices,
  },
  { NULL },
};

static const HlExample examples[] = {
  { "axis=horizontal", 0 },
  { "axis=vertical", 0 },
  { "axis=both", 0 },
  { NULL },
};

const HlStepType hl_step_flip = {
  .name = "flip",
  .title = N_ ("Flip"),
  .summary = N_ ("Mirror the picture"),
  .group = HL_GROUP_FRAME,
  .params = params,
  .examples = examples,
  .get_source = get_source,
  .get_stage_code = get_stage_code,
  .reference = reference,
  .textbook = textbook,
  .on_buffers = on_buffers,
  .on_images = on_images,
};
