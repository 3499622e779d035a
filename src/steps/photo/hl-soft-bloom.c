/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/photo/hl-glow.h"
#include "steps/photo/hl-pyramid.h"

#include <glib/gi18n-lib.h>

enum
{
  THRESHOLD,
  SOFTNESS,
  SIZE,
  STRENGTH,
  WARMTH,
  SATURATION,
  BLACKS
};

/* At full warmth a glow is as orange as twice that of `adjust` makes white. */
#define WARMTH_GAIN 2

typedef struct
{
  float gain[3], saturation, blacks;
} Values;

static void
prepare (const HlStep *step, const HlShaderFrame *frame, void *values)
{
  Values *v = values;

  hl_shader_get_gains (frame, WARMTH_GAIN * hl_step_get_real (step, WARMTH), 0, v->gain);
  for (int i = 0; i < 3; i++)
    v->gain[i] *= (float) hl_step_get_real (step, STRENGTH);
  v->saturation = 1 + (float) hl_step_get_real (step, SATURATION);
  v->blacks = (float) hl_step_get_real (step, BLACKS);
}

/* Lays the blurred light over the picture, tinted, and less of it where the picture is dark. */
static void
soft_bloom (HlShadedPixel *p, const void *values)
{
  const Values *v = values;
  const float grey = hl_shaded_pixel_get_luminance (p, p->glow);
  const float share = 1 - v->blacks / (1 + 10 * MAX (hl_get_peak (p->c), 0));

  for (int i = 0; i < 3; i++)
    {
      const float glow = MAX (grey + v->saturation * (p->glow[i] - grey), 0);

      p->c[i] = hl_lighten (p->c[i], v->gain[i] * share * glow);
    }
}

static HlBrightness
get_brightness (const HlStep *step)
{
  return (HlBrightness){ hl_step_get_real (step, THRESHOLD) / 255,
                         hl_step_get_real (step, SOFTNESS) };
}

static HlSurface *
spread (const HlJob *job, HlSurface *bright, GError **error)
{
  return hl_pyramid_blur (job, bright, hl_step_get_real (job->step, SIZE), error);
}

static gboolean
is_neutral (const HlStep *step, HlSize input)
{
  return hl_step_get_real (step, STRENGTH) == 0;
}

static const HlShader shader = {
  .function = "soft_bloom",
  .prepare = prepare,
  .shade = soft_bloom,
  .get_brightness = get_brightness,
  .spread = spread,
};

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
  {
      .name = "warmth",
      .label = N_ ("Warmth"),
      .description = N_ ("Bloom warmth"),
      .min = -1,
      .max = 1,
      .digits = 2,
  },
  {
      .name = "saturation",
      .label = N_ ("Saturation"),
      .description = N_ ("Bloom saturation"),
      .min = -1,
      .max = 1,
      .digits = 2,
  },
  {
      .name = "blacks",
      .label = N_ ("Keep Blacks"),
      .description = N_ ("Bloom kept out of the shadows"),
      .min = 0,
      .max = 1,
      .digits = 2,
  },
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
  { "size=1 warmth=0.5 saturation=0.8 blacks=0.7", 2 },
  { NULL },
};

const HlStepType hl_step_soft_bloom = {
  .name = "soft-bloom",
  .title = N_ ("Soft Bloom"),
  .summary = N_ ("A wide glow for photos, the same at any resolution"),
  .sibling = "bloom",
  .group = HL_GROUP_PHOTO,
  .flags = HL_STEP_UNROUNDED | HL_STEP_FADES,
  .params = params,
  .presets = presets,
  .examples = examples,
  .is_neutral = is_neutral,
  HL_GLOWS_BY (shader),
};
