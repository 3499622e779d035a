/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/course/hl-gaussian-buffers.h"
#include "steps/course/hl-gaussian-explain.h"
#include "steps/course/hl-gaussian-images.h"
#include "steps/hl-job.h"
#include "steps/loops/hl-loops.h"

#include <glib/gi18n-lib.h>

enum
{
  THRESHOLD,
  INTENSITY,
  SIGMA
};

enum
{
  BRIGHT,
  HORIZONTAL,
  VERTICAL,
  RESULT
};

typedef struct
{
  HlFusion fusion;
  const HlImage *input;
  HlImage *output;
} Bloom;

static gboolean
is_neutral (const HlStep *step, HlSize input)
{
  return hl_step_get_real (step, INTENSITY) == 0;
}

static int
get_margin (const HlStep *step)
{
  return hl_gaussian_get_radius (hl_step_get_real (step, SIGMA));
}

/* An earlier stage is the whole bloom with a pass or two left out, added to black. */
static HlFusion
get_fusion (const HlJob *job)
{
  return (HlFusion){
    .across = hl_gaussian_new (job->stage >= HORIZONTAL ? hl_step_get_real (job->step, SIGMA) : 0),
    .down = hl_gaussian_new (job->stage >= VERTICAL ? hl_step_get_real (job->step, SIGMA) : 0),
    .is_bloom = TRUE,
    .threshold = hl_step_get_integer (job->step, THRESHOLD),
    .intensity = job->stage == RESULT ? (float) hl_step_get_real (job->step, INTENSITY) : 1,
    .onto_black = job->stage != RESULT,
  };
}

static void
read_bright (gconstpointer data, int y, HlColour *row)
{
  const Bloom *self = data;

  hl_loop_bright ((const HlPixel *) hl_image_pixel (self->input, 0, y), row, self->input->width,
                  self->fusion.threshold);
}

static void
add_glow (gpointer data, int y, const HlColour *glow)
{
  const Bloom *self = data;
  const HlPixel *base = (const HlPixel *) hl_image_pixel (self->input, 0, y);
  HlPixel *row = (HlPixel *) hl_image_pixel (self->output, 0, y);

  for (int x = 0; self->fusion.onto_black && x < self->input->width; x++)
    row[x] = (HlPixel){ .a = 255 };
  hl_loop_add (self->fusion.onto_black ? row : base, glow, row, self->input->width,
               self->fusion.intensity);
}

static void
read_deep_bright (gconstpointer data, int y, HlColour *row)
{
  const Bloom *self = data;

  for (int x = 0; x < self->input->width; x++)
    {
      const float *c = hl_image_float_pixel (self->input, x, y);
      const float luminance = 255 * (299 * c[0] + 587 * c[1] + 114 * c[2]);

      row[x] = luminance > hl_fusion_get_limit (&self->fusion) ? hl_colour_read (self->input, x, y)
                                                               : (HlColour){ { 0 } };
    }
}

/* The glow lifts a channel up to white at most, and leaves one that is brighter as it is. */
static void
add_deep_glow (gpointer data, int y, const HlColour *glow)
{
  const Bloom *self = data;

  for (int x = 0; x < self->input->width; x++)
    {
      const float *base = hl_image_float_pixel (self->input, x, y);
      float *pixel = hl_image_float_pixel (self->output, x, y);

      for (int c = 0; c < 3; c++)
        {
          const float light = self->fusion.intensity * glow[x].c[c] / 255;

          pixel[c] = self->fusion.onto_black ? light : MAX (base[c], MIN (base[c] + light, 1));
        }
      pixel[3] = self->fusion.onto_black ? 1 : base[3];
    }
}

static gboolean
reference (const HlJob *job, const HlImage *input, HlImage *output, GError **error)
{
  Bloom self = { get_fusion (job), input, output };

  hl_gaussian_filter (&self.fusion.across, &self.fusion.down, hl_image_get_size (input),
                      hl_job_is_deep (job)
                          ? (HlRows){ read_deep_bright, &self, add_deep_glow, &self }
                          : (HlRows){ read_bright, &self, add_glow, &self });
  return TRUE;
}

static gboolean
launch_stages (const HlJob *job, HlPassFunc launch_pass, GError **error)
{
  const HlGaussian taps = hl_gaussian_new (hl_step_get_real (job->step, SIGMA));
  /* The stages take turns in two images, so that the wanted one ends up in the output. */
  g_autoptr (HlSurface) scratch = hl_job_new_scratch (job);
  HlSurface *even = job->stage % 2 == 0 ? job->output : scratch;
  HlSurface *odd = job->stage % 2 == 0 ? scratch : job->output;
  const gboolean deep = hl_job_is_deep (job);
  const HlLaunch bright = {
    .program = deep ? "textbook/deep.cl" : "textbook/bloom.cl",
    .kernel = deep ? "bloom_bright_deep" : "bloom_bright",
    .stage = "bright",
    .args = { HL_READ_IMAGE (job->input), HL_WRITE_IMAGE (even),
              HL_INT (hl_step_get_integer (job->step, THRESHOLD)) },
  };
  const HlLaunch add = {
    .program = deep ? "textbook/deep.cl" : "textbook/bloom.cl",
    .kernel = deep ? "bloom_add_deep" : "bloom_add",
    .args = { HL_READ_IMAGE (job->input), HL_READ_IMAGE (even), HL_WRITE_IMAGE (odd),
              HL_FLOAT (hl_step_get_real (job->step, INTENSITY)) },
  };

  return hl_job_launch_pixels (job, bright, error)
         && (job->stage < HORIZONTAL
             || launch_pass (job, (HlGaussianPass){ &taps, FALSE, "horizontal", even, odd }, error))
         && (job->stage < VERTICAL
             || launch_pass (job, (HlGaussianPass){ &taps, TRUE, "vertical", odd, even }, error))
         && (job->stage < RESULT || hl_job_launch_pixels (job, add, error));
}

static gboolean
textbook (const HlJob *job, GError **error)
{
  return launch_stages (job, hl_gaussian_launch_textbook_pass, error);
}

static HlStageCode
get_stage_code (const HlStep *step, guint stage)
{
  static const HlStageCode code[] = {
    [BRIGHT] = { "textbook/bloom.cl", "bloom_bright", HL_LOOPS, "hl_loop_bright" },
    [HORIZONTAL] = { "textbook/blur.cl", "blur_pass", HL_LOOPS, "hl_loop_across" },
    [VERTICAL] = { "textbook/blur.cl", "blur_pass", HL_LOOPS, "hl_loop_down" },
    [RESULT] = { "textbook/bloom.cl", "bloom_add", HL_LOOPS, "hl_loop_add" },
  };

  return code[stage];
}

static gboolean
on_buffers (const HlJob *job, GError **error)
{
  return hl_gaussian_launch_on_buffers (job, get_fusion (job), error);
}

static gboolean
on_images (const HlJob *job, GError **error)
{
  return hl_gaussian_launch_on_images (job, get_fusion (job), launch_stages, error);
}

static void
explain_threshold (const HlPixelQuestion *question, GArray *lines)
{
  static const int weights[] = { 299, 587, 114 };
  const int threshold = hl_step_get_integer (question->step, THRESHOLD);
  const gboolean passes = hl_pixel_value_get_luminance (&question->input) > 1000 * threshold;
  g_autofree char *outcome = g_strdup_printf ("%s %d", passes ? ">" : "≤", threshold);

  hl_explanation_add_heading (lines, passes ? _ ("Luminance above the threshold: kept")
                                            : _ ("Luminance not above the threshold: black"));
  hl_explanation_add_luminance (lines, &question->input, weights, outcome);
}

static void
explain_addition (const HlPixelQuestion *question, HlMix glow, GArray *lines)
{
  const double intensity = hl_step_get_real (question->step, INTENSITY);
  const double *source = question->input.levels;
  double sum[3];

  hl_explanation_add_heading (lines, _ ("Source + glow × intensity, up to 255"));
  hl_explanation_add_term (lines, "\u00a0\u00a0", source, 1, 0);
  hl_explanation_add_term (lines, "\u00a0+", glow.c, intensity, 4);
  for (int i = 0; i < 3; i++)
    sum[i] = MAX (source[i], MIN (source[i] + intensity * glow.c[i], 255));
  hl_explanation_add_total (lines, "\u00a0=", sum);
}

static void
explain (const HlPixelQuestion *question, GArray *lines)
{
  const double sigma = hl_step_get_real (question->step, SIGMA);

  if (question->stage == BRIGHT)
    explain_threshold (question, lines);
  else if (question->stage == HORIZONTAL)
    hl_gaussian_explain (question, sigma, HL_MIXING_ACROSS, lines);
  else if (question->stage == VERTICAL)
    hl_gaussian_explain (question, sigma, HL_MIXING_DOWN, lines);
  else
    explain_addition (question, hl_gaussian_explain (question, sigma, HL_MIXING_DOWN, lines),
                      lines);
}

static const HlParam params[] = {
  {
      .name = "threshold",
      .label = N_ ("Threshold"),
      .description = N_ ("Bloom threshold"),
      .kind = HL_PARAM_INTEGER,
      .flags = HL_PARAM_MAIN | HL_PARAM_LUMINANCE,
      .min = 0,
      .max = 255,
      .initial = 180,
  },
  {
      .name = "intensity",
      .label = N_ ("Intensity"),
      .description = N_ ("Bloom intensity"),
      .min = 0,
      .max = 4,
      .initial = 1,
      .digits = 2,
  },
  {
      .name = "sigma",
      .label = N_ ("Sigma"),
      .description = N_ ("Bloom sigma"),
      .unit = N_ ("px"),
      .flags = HL_PARAM_LENGTH | HL_PARAM_LOGARITHMIC,
      .min = 0.3,
      .max = 50,
      .initial = 1,
      .digits = 1,
  },
  { NULL },
};

static const HlStage stages[] = {
  { "bright", N_ ("Bright"), .is_mixed = TRUE },
  { "horizontal", N_ ("Horizontal") },
  { "vertical", N_ ("Vertical") },
  { NULL },
};

static const HlPreset presets[] = {
  /* Translators: the settings that the course's assignment asks for. */
  { N_ ("Course"), "threshold=180 sigma=1 intensity=1" },
  { N_ ("Glowing"), "threshold=200 sigma=8 intensity=1.5" },
  { NULL },
};

static const HlExample examples[] = {
  { "threshold=128", 1 },
  { "threshold=255", 0 },
  { "threshold=100 intensity=2.5 sigma=3", 3 },
  { NULL },
};

const HlStepType hl_step_bloom = {
  .name = "bloom",
  .title = N_ ("Bloom"),
  .summary = N_ ("Blur the bright pixels and add them back"),
  .sibling = "soft-bloom",
  .flags = HL_STEP_PLAIN_CARD,
  .params = params,
  .stages = stages,
  .presets = presets,
  .examples = examples,
  .is_neutral = is_neutral,
  .get_margin = get_margin,
  .explain = explain,
  .is_opaque = hl_job_opaque_before_result,
  .get_stage_code = get_stage_code,
  .reference = reference,
  .textbook = textbook,
  .on_buffers = on_buffers,
  .on_images = on_images,
};
