/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/photo/hl-glow.h"
#include "steps/photo/hl-pyramid.h"

#include <glib/gi18n-lib.h>

enum
{
  THRESHOLD,
  SIZE,
  STRENGTH,
  HUE
};

#define SOFTNESS 0.15

typedef struct
{
  float gain[3];
} Values;

static void
prepare (const HlStep *step, const HlShaderFrame *frame, void *values)
{
  const double srgb[3] = { 1, 0.02 + 0.3 * hl_step_get_real (step, HUE), 0.01 };
  Values *v = values;

  for (int i = 0; i < 3; i++)
    {
      const float *row = frame->space.from_srgb[i];
      const double tint = row[0] * srgb[0] + row[1] * srgb[1] + row[2] * srgb[2];

      v->gain[i] = (float) (hl_step_get_real (step, STRENGTH) * MAX (tint, 0));
    }
}

/* Light that passes through film is reflected back into its red layer. Only what a pixel gets
 * beyond its own light counts, so a flat area is left as it is. */
static void
halation (HlShadedPixel *p, const void *values)
{
  static const float shares[3] = { 0.5f, 0.4f, 0.1f };
  const Values *v = values;
  float beyond[3], sum = 0;

  hl_shaded_pixel_find_beyond (p, beyond);
  for (int i = 0; i < 3; i++)
    sum += shares[i] * beyond[i];
  for (int i = 0; i < 3; i++)
    p->c[i] = hl_lighten (p->c[i], v->gain[i] * MAX (sum, 0));
}

static HlBrightness
get_brightness (const HlStep *step)
{
  return (HlBrightness){ hl_step_get_real (step, THRESHOLD) / 255, SOFTNESS };
}

static HlSurface *
spread (const HlJob *job, HlSurface *bright, GError **error)
{
  return hl_pyramid_blur (job, bright, hl_step_get_real (job->step, SIZE) / 2, error);
}

static gboolean
is_neutral (const HlStep *step, HlSize input)
{
  return hl_step_get_real (step, STRENGTH) == 0;
}

static const HlShader shader = {
  .function = "halation",
  .prepare = prepare,
  .shade = halation,
  .get_brightness = get_brightness,
  .spread = spread,
};

static const HlParam params[] = {
  {
      .name = "threshold",
      .label = N_ ("Threshold"),
      .description = N_ ("Halation threshold"),
      .flags = HL_PARAM_PEAK,
      .min = 0,
      .max = 255,
      .initial = 220,
  },
  {
      .name = "size",
      .label = N_ ("Size"),
      .description = N_ ("Halation size"),
      .min = 0,
      .max = 1,
      .initial = 0.5,
      .digits = 2,
  },
  {
      .name = "strength",
      .label = N_ ("Strength"),
      .description = N_ ("Halation strength"),
      .min = 0,
      .max = 16,
      .initial = 4,
      .digits = 1,
  },
  {
      .name = "hue",
      .label = N_ ("Hue"),
      .description = N_ ("Halation hue, from red to orange"),
      .min = 0,
      .max = 1,
      .initial = 0.3,
      .digits = 2,
  },
  { NULL },
};

static const HlPreset presets[] = {
  { N_ ("Subtle"), "threshold=235 size=0.3 strength=1.5 hue=0.35" },
  { N_ ("Cinema Film"), "threshold=225 size=0.45 strength=3 hue=0.45" },
  { N_ ("No Backing"), "threshold=210 size=0.8 strength=8 hue=0.1" },
  { NULL },
};

static const HlExample examples[] = {
  { "threshold=180 size=0.7 hue=1", 2 },
  { NULL },
};

const HlStepType hl_step_halation = {
  .name = "halation",
  /* Translators: the red fringe around bright lights on film, not the name of the program. */
  .title = NC_ ("step", "Halation"),
  .title_context = "step",
  .summary = N_ ("Film’s red fringe around bright lights"),
  .group = HL_GROUP_PHOTO,
  .flags = HL_STEP_UNROUNDED | HL_STEP_FADES,
  .params = params,
  .presets = presets,
  .examples = examples,
  .is_neutral = is_neutral,
  HL_GLOWS_BY (shader),
};
