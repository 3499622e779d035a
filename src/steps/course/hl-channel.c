/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/course/hl-weigh.h"
#include "steps/hl-job.h"
#include "steps/loops/hl-loops.h"

#include <glib/gi18n-lib.h>

enum
{
  SHOW
};

static HlWeighing
get_weighing (const HlStep *step)
{
  HlWeighing weighing = { .keeps_alpha = FALSE };

  weighing.weights[hl_step_get_choice (step, SHOW)] = 1;
  return weighing;
}

static gboolean
reference (const HlJob *job, const HlImage *input, HlImage *output, GError **error)
{
  if (hl_job_is_deep (job))
    hl_weigh (input, output, get_weighing (job->step));
  else
    hl_loop_channel (input->pixels, hl_pixels_of (output), hl_image_get_size (input),
                     (int) hl_step_get_choice (job->step, SHOW));
  return TRUE;
}

static gboolean
textbook (const HlJob *job, GError **error)
{
  const HlLaunch launch = {
    .program = "textbook/channel.cl",
    .kernel = "channel",
    .args = { HL_READ_IMAGE (job->input), HL_WRITE_IMAGE (job->output),
              HL_INT ((int) hl_step_get_choice (job->step, SHOW)) },
  };

  return hl_job_launch_pixels (job, launch, error);
}

static HlStageCode
get_stage_code (const HlStep *step, guint stage)
{
  return (HlStageCode){ "textbook/channel.cl", "channel", HL_LOOPS, "hl_loop_channel" };
}

static gboolean
on_buffers (const HlJob *job, GError **error)
{
  const HlLaunch launch = {
    .program = "tuned/cpu/channel.cl",
    .kernel = "channel_rows",
    .args = { HL_BUFFERS (job->input, job->output),
              HL_INT ((int) hl_step_get_choice (job->step, SHOW)) },
  };

  if (hl_job_is_deep (job))
    return hl_weigh_launch_on_buffers (job, get_weighing (job->step), error);
  return hl_job_launch_workers (job, launch, job->output_rect.height, 0, error);
}

static gboolean
on_images (const HlJob *job, GError **error)
{
  const HlLaunch launch = {
    .program = "tuned/gpu/channel.cl",
    .kernel = "channel_columns",
    .args = { HL_IMAGES (job->input, job->output),
              HL_INT ((int) hl_step_get_choice (job->step, SHOW)) },
  };

  return hl_job_launch_columns (job, launch, error);
}

static const HlChoice show_choices[] = {
  { "red", N_ ("Red") },
  { "green", N_ ("Green") },
  { "blue", N_ ("Blue") },
  { "alpha", N_ ("Alpha") },
  { NULL },
};

static const HlParam params[] = {
  {
      .name = "show",
      .label = N_ ("Show"),
      .description = N_ ("Channel to show"),
      .kind = HL_PARAM_CHOICE,
      .choices = show_choices,
  },
  { NULL },
};

static const HlExample examples[] = {
  { "show=red", 0 }, { "show=green", 0 }, { "show=blue", 0 }, { "show=alpha", 0 }, { NULL },
};

const HlStepType hl_step_channel = {
  .name = "channel",
  .title = N_ ("Channel"),
  .summary = N_ ("Show one channel as a grey picture"),
  .params = params,
  .examples = examples,
  .is_opaque = hl_job_always_opaque,
  .get_stage_code = get_stage_code,
  .reference = reference,
  .textbook = textbook,
  .on_buffers = on_buffers,
  .on_images = on_images,
};
