/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/course/hl-pick.h"
#include "steps/hl-job.h"
#include "steps/loops/hl-loops.h"

#include <glib/gi18n-lib.h>

enum
{
  FACTOR
};

static HlSize
get_size (const HlStep *step, HlSize input)
{
  const int factor = hl_step_get_integer (step, FACTOR);

  return (HlSize){ input.width * factor, input.height * factor };
}

static gboolean
is_neutral (const HlStep *step, HlSize input)
{
  return hl_step_get_integer (step, FACTOR) == 1;
}

/* Whole blocks are made, so the kernels need no offset. */
static HlRect
get_source (HlJob *job)
{
  const int factor = hl_step_get_integer (job->step, FACTOR);
  const HlRect wanted = job->output_rect;
  HlRect rect = { wanted.x / factor, wanted.y / factor };

  rect.width = hl_count_parts (wanted.x + wanted.width, factor) - rect.x;
  rect.height = hl_count_parts (wanted.y + wanted.height, factor) - rect.y;
  job->output_rect =
      (HlRect){ rect.x * factor, rect.y * factor, rect.width * factor, rect.height * factor };
  return rect;
}

static gboolean
reference (const HlJob *job, const HlImage *input, HlImage *output, GError **error)
{
  if (hl_job_is_deep (job))
    hl_pick (input, output, HL_NO_MIRROR);
  else
    hl_loop_enlarge (hl_pixels_of (input), hl_pixels_of (output), hl_image_get_size (input),
                     hl_step_get_integer (job->step, FACTOR));
  return TRUE;
}

static gboolean
textbook (const HlJob *job, GError **error)
{
  const HlLaunch launch = {
    .program = "textbook/enlarge.cl",
    .kernel = "enlarge",
    .args = { HL_READ_IMAGE (job->input), HL_WRITE_IMAGE (job->output),
              HL_INT (hl_step_get_integer (job->step, FACTOR)) },
  };

  return hl_job_launch_pixels (job, launch, error);
}

static HlStageCode
get_stage_code (const HlStep *step, guint stage)
{
  return (HlStageCode){ "textbook/enlarge.cl", "enlarge", HL_LOOPS, "hl_loop_enlarge" };
}

static gboolean
on_buffers (const HlJob *job, GError **error)
{
  const HlLaunch launch = {
    .program = "tuned/cpu/enlarge.cl",
    .kernel = "enlarge_rows",
    .args = { HL_BUFFERS (job->input, job->output),
              HL_INT (hl_step_get_integer (job->step, FACTOR)) },
  };

  if (hl_job_is_deep (job))
    return hl_pick_launch_on_buffers (job, HL_NO_MIRROR, error);
  return hl_job_launch_workers (job, launch, job->input_rect.height, 0, error);
}

static gboolean
on_images (const HlJob *job, GError **error)
{
  const HlLaunch launch = {
    .program = "tuned/gpu/enlarge.cl",
    .kernel = "enlarge_columns",
    .args = { HL_IMAGES (job->input, job->output),
              HL_FLOAT (1.0 / hl_step_get_integer (job->step, FACTOR)) },
  };

  return hl_job_launch_columns (job, launch, error);
}

static const HlParam params[] = {
  {
      .name = "factor",
      .label = N_ ("Factor"),
      .description = N_ ("Enlargement factor"),
      .unit = N_ ("×"),
      .kind = HL_PARAM_INTEGER,
      .flags = HL_PARAM_MAIN,
      .min = 1,
      .max = 16,
      .initial = 2,
  },
  { NULL },
};

static const HlExample examples[] = {
  { "factor=2", 0 },
  { "factor=3", 0 },
  { "factor=5", 0 },
  { NULL },
};

const HlStepType hl_step_enlarge = {
  .name = "enlarge",
  .title = N_ ("Enlarge"),
  .summary = N_ ("Turn each pixel into a square block"),
  .flags = HL_STEP_SCALES,
  .params = params,
  .examples = examples,
  .is_neutral = is_neutral,
  .get_size = get_size,
  .get_source = get_source,
  .get_stage_code = get_stage_code,
  .reference = reference,
  .textbook = textbook,
  .on_buffers = on_buffers,
  .on_images = on_images,
};
