/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/course/hl-weigh.h"
#include "steps/hl-explanation.h"
#include "steps/hl-job.h"
#include "steps/loops/hl-loops.h"

#include <glib/gi18n-lib.h>

enum
{
  WEIGHTS
};

static HlGreyWeights
get_weights (const HlStep *step)
{
  static const HlGreyWeights choices[] = { { 299, 587, 114, 500 }, { 210, 710, 70, 0 } };

  return choices[hl_step_get_choice (step, WEIGHTS)];
}

/* Nothing is rounded in a deep picture, so it needs no offset. */
static HlWeighing
get_weighing (const HlStep *step)
{
  const HlGreyWeights w = get_weights (step);

  return (HlWeighing){ { (float) w.red / 1000, (float) w.green / 1000, (float) w.blue / 1000 },
                       .keeps_alpha = TRUE };
}

static gboolean
reference (const HlJob *job, const HlImage *input, HlImage *output, GError **error)
{
  if (hl_job_is_deep (job))
    hl_weigh (input, output, get_weighing (job->step));
  else
    hl_loop_grey (input->pixels, output->pixels, hl_image_get_size (input),
                  get_weights (job->step));
  return TRUE;
}

static gboolean
launch_deep (const HlJob *job, GError **error)
{
  const HlWeighing weighing = get_weighing (job->step);
  const HlLaunch launch = {
    .program = "textbook/deep.cl",
    .kernel = "grey_deep",
    .args = { HL_READ_IMAGE (job->input), HL_WRITE_IMAGE (job->output),
              HL_VALUE (weighing.weights) },
  };

  return hl_job_launch_pixels (job, launch, error);
}

static gboolean
textbook (const HlJob *job, GError **error)
{
  const HlGreyWeights weights = get_weights (job->step);
  const HlLaunch launch = {
    .program = "textbook/grey.cl",
    .kernel = "grey",
    .args = { HL_READ_IMAGE (job->input), HL_WRITE_IMAGE (job->output), HL_INT (weights.red),
              HL_INT (weights.green), HL_INT (weights.blue), HL_INT (weights.offset) },
  };

  return hl_job_is_deep (job) ? launch_deep (job, error)
                              : hl_job_launch_pixels (job, launch, error);
}

static HlStageCode
get_stage_code (const HlStep *step, guint stage)
{
  return (HlStageCode){ "textbook/grey.cl", "grey", HL_LOOPS, "hl_loop_grey" };
}

static gboolean
on_buffers (const HlJob *job, GError **error)
{
  const HlGreyWeights weights = get_weights (job->step);
  const HlLaunch launch = {
    .program = "tuned/cpu/grey.cl",
    .kernel = "grey_rows",
    .args = { HL_BUFFERS (job->input, job->output), HL_VALUE (weights) },
  };

  if (hl_job_is_deep (job))
    return hl_weigh_launch_on_buffers (job, get_weighing (job->step), error);
  return hl_job_launch_workers (job, launch, job->output_rect.height, 0, error);
}

static gboolean
on_images (const HlJob *job, GError **error)
{
  const HlGreyWeights weights = get_weights (job->step);
  const HlLaunch launch = {
    .program = "tuned/gpu/grey.cl",
    .kernel = "grey_columns",
    .args = { HL_IMAGES (job->input, job->output), HL_VALUE (weights) },
  };

  return hl_job_is_deep (job) ? launch_deep (job, error)
                              : hl_job_launch_columns (job, launch, error);
}

static void
explain (const HlPixelQuestion *question, GArray *lines)
{
  const HlGreyWeights weights = get_weights (question->step);
  const int shares[] = { weights.red, weights.green, weights.blue };
  const double *levels = question->input.levels;
  g_autofree char *outcome = NULL;
  guint8 grey[4];

  if (question->input.is_deep)
    {
      hl_explanation_add_heading (lines, _ ("Red, green and blue × weights"));
      hl_explanation_add_luminance (lines, &question->input, shares, NULL);
      return;
    }
  hl_loop_grey ((guint8[4]){ (guint8) levels[0], (guint8) levels[1], (guint8) levels[2] }, grey,
                (HlSize){ 1, 1 }, weights);
  outcome = g_strdup_printf ("→ %d", grey[0]);
  hl_explanation_add_heading (lines, weights.offset > 0
                                         ? _ ("Red, green and blue × weights, rounded")
                                         : _ ("Red, green and blue × weights, rounded down"));
  hl_explanation_add_luminance (lines, &question->input, shares, outcome);
}

static const HlChoice weights_choices[] = {
  { "bt601", N_ ("BT.601") },
  { "luminosity", N_ ("Luminosity") },
  { NULL },
};

static const HlParam params[] = {
  {
      .name = "weights",
      .label = N_ ("Weights"),
      .description = N_ ("Grey weights"),
      .kind = HL_PARAM_CHOICE,
      .choices = weights_choices,
  },
  { NULL },
};

static const HlExample examples[] = {
  { "weights=bt601", 0 },
  { "weights=luminosity", 0 },
  { NULL },
};

const HlStepType hl_step_grey = {
  .name = "grey",
  .title = N_ ("Grey"),
  .summary = N_ ("Replace colour by luminance"),
  .params = params,
  .examples = examples,
  .explain = explain,
  .get_stage_code = get_stage_code,
  .reference = reference,
  .textbook = textbook,
  .on_buffers = on_buffers,
  .on_images = on_images,
};
