/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/course/hl-gaussian-buffers.h"
#include "steps/course/hl-gaussian-explain.h"
#include "steps/course/hl-gaussian-images.h"
#include "steps/hl-job.h"
#include "steps/loops/hl-loops.h"

#include <glib/gi18n-lib.h>

#define MAX_WINDOW_SIGMA 3

enum
{
  SIGMA,
  METHOD
};

enum
{
  TWO_PASS,
  WINDOW,
  WINDOW_1D
};

static gboolean
check (const HlStep *step, GError **error)
{
  return hl_step_get_choice (step, METHOD) == TWO_PASS
         || hl_step_get_real (step, SIGMA) <= MAX_WINDOW_SIGMA
         || hl_fail (error, HL_ERROR_USAGE,
                     _ ("The window methods take a sigma of at most %d. Use method=two-pass for a "
                        "wider blur"),
                     MAX_WINDOW_SIGMA);
}

static int
get_margin (const HlStep *step)
{
  return hl_gaussian_get_radius (hl_step_get_real (step, SIGMA));
}

static gboolean
reference (const HlJob *job, const HlImage *input, HlImage *output, GError **error)
{
  const HlGaussian taps = hl_gaussian_new (hl_step_get_real (job->step, SIGMA));

  hl_gaussian_filter (&taps, &taps, hl_image_get_size (input), hl_rows_between (input, output));
  return TRUE;
}

static gboolean
launch_window (const HlJob *job, GError **error)
{
  const HlGaussian taps = hl_gaussian_new (hl_step_get_real (job->step, SIGMA));
  const gboolean flat = hl_step_get_choice (job->step, METHOD) == WINDOW_1D;
  const HlSize size = hl_surface_get_size (job->output);
  const gsize side = 2 * (gsize) taps.radius + 1;
  g_autofree float *window = g_new (float, side *side);
  const HlLaunch launch = {
    .program = "textbook/blur.cl",
    .kernel = flat ? "blur_window_1d" : "blur_window",
    .range = flat ? (HlSize){ size.width * size.height, 0 } : size,
    .args = { HL_READ_IMAGE (job->input), HL_WRITE_IMAGE (job->output),
              HL_TABLE (window, side * side * sizeof *window), HL_INT (taps.radius) },
  };

  for (gsize i = 0; i < side * side; i++)
    window[i] = taps.weights[i / side] * taps.weights[i % side];
  return hl_job_launch_pixels (job, launch, error);
}

static gboolean
launch_passes (const HlJob *job, HlPassFunc launch, GError **error)
{
  const HlGaussian taps = hl_gaussian_new (hl_step_get_real (job->step, SIGMA));
  g_autoptr (HlSurface) between = hl_job_new_scratch (job);

  return launch (job, (HlGaussianPass){ &taps, FALSE, "result", job->input, between }, error)
         && launch (job, (HlGaussianPass){ &taps, TRUE, "result", between, job->output }, error);
}

static gboolean
textbook (const HlJob *job, GError **error)
{
  return hl_step_get_choice (job->step, METHOD) == TWO_PASS
             ? launch_passes (job, hl_gaussian_launch_textbook_pass, error)
             : launch_window (job, error);
}

static HlStageCode
get_stage_code (const HlStep *step, guint stage)
{
  static const char *const kernels[] = { "blur_pass", "blur_window", "blur_window_1d" };

  return (HlStageCode){ "textbook/blur.cl", kernels[hl_step_get_choice (step, METHOD)], HL_LOOPS,
                        "hl_loop_across" };
}

static HlFusion
get_fusion (const HlJob *job)
{
  const HlGaussian taps = hl_gaussian_new (hl_step_get_real (job->step, SIGMA));

  return (HlFusion){ .across = taps, .down = taps, .intensity = 1 };
}

static gboolean
on_buffers (const HlJob *job, GError **error)
{
  return hl_gaussian_launch_on_buffers (job, get_fusion (job), error);
}

static gboolean
on_images (const HlJob *job, GError **error)
{
  return hl_gaussian_launch_on_images (job, get_fusion (job), launch_passes, error);
}

static void
explain (const HlPixelQuestion *question, GArray *lines)
{
  const double sigma = hl_step_get_real (question->step, SIGMA);
  /* Only the textbook path has the window kernels. */
  const gboolean in_window =
      question->path == HL_PATH_TEXTBOOK && hl_step_get_choice (question->step, METHOD) != TWO_PASS;
  const HlMixing last = in_window ? HL_MIXING_WINDOW : HL_MIXING_DOWN;

  if (!in_window)
    hl_gaussian_explain (question, sigma, HL_MIXING_ACROSS, lines);
  hl_gaussian_explain_division (hl_gaussian_explain (question, sigma, last, lines), last, lines);
}

static const HlChoice method_choices[] = {
  { "two-pass", N_ ("Two Passes") },
  { "window", N_ ("Window, 2-D Range") },
  { "window-1d", N_ ("Window, 1-D Range") },
  { NULL },
};

static const HlParam params[] = {
  {
      .name = "sigma",
      .label = N_ ("Sigma"),
      .description = N_ ("Blur sigma"),
      .unit = N_ ("px"),
      .flags = HL_PARAM_MAIN | HL_PARAM_LENGTH | HL_PARAM_LOGARITHMIC,
      .min = 0.3,
      .max = 50,
      .initial = 1,
      .digits = 1,
  },
  {
      .name = "method",
      .label = N_ ("Textbook Method"),
      .description = N_ ("Blur method"),
      .kind = HL_PARAM_CHOICE,
      .choices = method_choices,
  },
  { NULL },
};

static const HlExample examples[] = {
  { "method=two-pass", 1 }, { "method=window", 1 }, { "method=window-1d", 1 },
  { "sigma=0.3", 1 },       { "sigma=4.5", 1 },     { NULL },
};

const HlStepType hl_step_blur = {
  .name = "blur",
  .title = N_ ("Blur"),
  .summary = N_ ("Soften the picture with a Gaussian"),
  .params = params,
  .examples = examples,
  .check = check,
  .get_margin = get_margin,
  .explain = explain,
  .get_stage_code = get_stage_code,
  .reference = reference,
  .textbook = textbook,
  .on_buffers = on_buffers,
  .on_images = on_images,
};
