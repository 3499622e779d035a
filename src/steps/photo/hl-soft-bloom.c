/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/hl-job.h"
#include "steps/photo/hl-glow.h"

#include <glib/gi18n-lib.h>

#define GRID_SIDE 1024
#define GRID_UNIT (1 << HL_GLOW_OCTAVES)

enum
{
  THRESHOLD,
  SOFTNESS,
  SIZE,
  STRENGTH
};

/* @first and @count are the output's pixels among the picture's @side. */
static HlGlowAxis
place_axis (int side, int longest, int overview, int first, int count)
{
  int texels = GRID_UNIT * hl_count_parts (GRID_SIDE / GRID_UNIT * side, longest);
  double scale = (double) GRID_SIDE / longest;
  double texel = overview / (scale * side);

  return (HlGlowAxis){
    .texels = texels,
    .overview_pixels = overview,
    .overview_start = (overview - texels * texel) / 2,
    .overview_step = texel,
    .output_pixels = count,
    .output_start = texels / 2.0 + (first - side / 2.0) * scale,
    .output_step = scale,
  };
}

static HlGlow
plan (const HlJob *job)
{
  static const int bayer[4][4] = {
    { 0, 8, 2, 10 }, { 12, 4, 14, 6 }, { 3, 11, 1, 9 }, { 15, 7, 13, 5 }
  };
  const HlSize size = job->input_size;
  const HlSize overview = hl_surface_get_size (job->inputs[HL_GLOW_OVERVIEW]);
  const HlRect rect = job->output_rect;
  const int longest = MAX (size.width, size.height);
  const double softness = hl_step_get_real (job->step, SOFTNESS);
  const double start = hl_step_get_real (job->step, THRESHOLD) / 255 * (1 + softness) - softness;
  float total = 0;
  HlGlow glow = {
    .stage = (HlGlowStage) job->stage,
    .ramp = { (float) (-start / softness), (float) (1 / softness) },
    .strength = (float) hl_step_get_real (job->step, STRENGTH),
    .x = place_axis (size.width, longest, overview.width, rect.x, rect.width),
    .y = place_axis (size.height, longest, overview.height, rect.y, rect.height),
  };

  for (int i = 1; i <= HL_GLOW_OCTAVES; i++)
    total += glow.weights[i] = (float) CLAMP (6 * hl_step_get_real (job->step, SIZE) + 2 - i, 0, 1);
  for (int i = 1; i <= HL_GLOW_OCTAVES; i++)
    glow.weights[i] /= total;
  for (int i = 0; job->stage == HL_GLOW_RESULT && i < 16; i++)
    glow.dither[i] = ((float) bayer[(rect.y + i / 4) % 4][(rect.x + i) % 4] - 7.5f) / 16;
  return glow;
}

static gboolean
reference (const HlJob *job, const HlImage *input, HlImage *output, GError **error)
{
  const HlImage *overview = hl_surface_read (job->inputs[HL_GLOW_OVERVIEW], job->run, error);
  const HlGlow glow = plan (job);

  if (overview != NULL)
    hl_glow_compute (&glow, overview, input, output);
  return overview != NULL;
}

static gboolean
textbook (const HlJob *job, GError **error)
{
  const HlGlow glow = plan (job);

  return hl_glow_launch_textbook (&glow, job, error);
}

static HlStageCode
get_stage_code (const HlStep *step, guint stage)
{
  return (HlStageCode){ "textbook/soft-bloom.cl",
                        stage == 0 ? "soft_bloom_bright" : "soft_bloom_apply",
                        "sequential/hl-glow.c", "hl_glow_compute" };
}

static gboolean
on_buffers (const HlJob *job, GError **error)
{
  const HlGlow glow = plan (job);

  return hl_glow_launch_on_buffers (&glow, job, error);
}

static const HlParam params[] = {
  {
      .name = "threshold",
      .label = N_ ("Threshold"),
      .description = N_ ("Bloom threshold"),
      .flags = HL_PARAM_MAIN | HL_PARAM_PEAK,
      .min = 0,
      .max = 255,
      .initial = 180,
  },
  {
      .name = "softness",
      .label = N_ ("Softness"),
      .description = N_ ("Bloom softness"),
      .min = 0.01,
      .max = 1,
      .initial = 0.25,
      .digits = 2,
  },
  {
      .name = "size",
      .label = N_ ("Size"),
      .description = N_ ("Bloom size"),
      .min = 0,
      .max = 1,
      .initial = 0.8,
      .digits = 2,
  },
  {
      .name = "strength",
      .label = N_ ("Strength"),
      .description = N_ ("Bloom strength"),
      .min = 0,
      .max = 8,
      .initial = 1.5,
      .digits = 2,
  },
  { NULL },
};

static const HlInput inputs[] = {
  { HL_EXTENT_REGION },
  [HL_GLOW_OVERVIEW] = { HL_EXTENT_OVERVIEW },
  { HL_EXTENT_END },
};

static const HlStage stages[] = {
  { "bright", N_ ("Bright") },
  { "glow", N_ ("Glow") },
  { NULL },
};

static const HlPreset presets[] = {
  { N_ ("Subtle"), "threshold=210 softness=0.25 size=0.6 strength=0.7" },
  { N_ ("Night Lights"), "threshold=170 softness=0.3 size=0.65 strength=3.5" },
  { N_ ("Dreamy"), "threshold=110 softness=0.7 size=0.7 strength=1.1" },
  { N_ ("Haze"), "threshold=190 softness=0.5 size=1 strength=1.6" },
  { NULL },
};

static const HlExample examples[] = {
  { "threshold=200 softness=0.1 size=0.4 strength=3", 2 },
  { "threshold=255", 0 },
  { NULL },
};

const HlStepType hl_step_soft_bloom = {
  .name = "soft-bloom",
  .title = N_ ("Soft Bloom"),
  .summary = N_ ("A wide glow for photos, the same at any resolution"),
  .group = HL_GROUP_PHOTO,
  .sibling = "bloom",
  .params = params,
  .inputs = inputs,
  .stages = stages,
  .presets = presets,
  .examples = examples,
  .is_opaque = hl_job_opaque_before_result,
  .get_stage_code = get_stage_code,
  .reference = reference,
  .textbook = textbook,
  .on_buffers = on_buffers,
};
