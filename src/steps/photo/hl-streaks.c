/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/photo/hl-glow.h"
#include "steps/photo/hl-rays.h"

#include <glib/gi18n-lib.h>

enum
{
  THRESHOLD,
  COUNT,
  ANGLE,
  LENGTH,
  STRENGTH,
  WARMTH
};

#define SOFTNESS 0.1

/* In texels of the grid's octave 1, which has 512 along the picture. */
#define MIN_REACH 1
#define MAX_REACH 80

/* At full warmth a streak is as orange, or as blue, as three times that of `adjust` makes white. */
#define WARMTH_GAIN 3

typedef struct
{
  float gain[3];
} Values;

/* More lines and longer ones share the same light, so they get some more. */
static void
prepare (const HlStep *step, const HlShaderFrame *frame, void *values)
{
  const double spread = hl_step_get_integer (step, COUNT) * hl_step_get_real (step, LENGTH);
  Values *v = values;

  hl_shader_get_gains (frame, WARMTH_GAIN * hl_step_get_real (step, WARMTH), 0, v->gain);
  for (int i = 0; i < 3; i++)
    v->gain[i] *= (float) (hl_step_get_real (step, STRENGTH) * sqrt (spread));
}

/* The glow is the bright light, smeared along lines. Only what a pixel gets beyond its own light
 * counts, so a bright sky is left as it is. */
static void
streaks (HlShadedPixel *p, const void *values)
{
  const Values *v = values;
  float beyond[3];

  hl_shaded_pixel_find_beyond (p, beyond);
  for (int i = 0; i < 3; i++)
    p->c[i] = hl_lighten (p->c[i], v->gain[i] * MAX (beyond[i], 0));
}

static HlBrightness
get_brightness (const HlStep *step)
{
  return (HlBrightness){ hl_step_get_real (step, THRESHOLD) / 255, SOFTNESS };
}

static HlSurface *
spread (const HlJob *job, HlSurface *bright, GError **error)
{
  const HlRays rays = {
    hl_step_get_integer (job->step, COUNT),
    hl_step_get_real (job->step, ANGLE),
    MIN_REACH + (MAX_REACH - MIN_REACH) * hl_step_get_real (job->step, LENGTH),
  };

  return hl_rays_cast (&rays, job, bright, error);
}

static gboolean
is_neutral (const HlStep *step, HlSize input)
{
  return hl_step_get_real (step, STRENGTH) == 0 || hl_step_get_real (step, LENGTH) == 0;
}

static const HlShader shader = {
  .function = "streaks",
  .prepare = prepare,
  .shade = streaks,
  .get_brightness = get_brightness,
  .spread = spread,
};

static const HlParam params[] = {
  {
      .name = "threshold",
      .label = N_ ("Threshold"),
      .description = N_ ("Streak threshold"),
      .flags = HL_PARAM_PEAK,
      .min = 0,
      .max = 255,
      .initial = 240,
  },
  {
      .name = "count",
      .label = N_ ("Lines"),
      .description = N_ ("Lines through each light"),
      .kind = HL_PARAM_INTEGER,
      .min = 1,
      .max = 8,
      .initial = 1,
  },
  {
      .name = "angle",
      .label = N_ ("Angle"),
      .description = N_ ("Streak angle"),
      .unit = N_ ("°"),
      .flags = HL_PARAM_UNBOUNDED,
      .min = -90,
      .max = 90,
      .digits = 1,
  },
  {
      .name = "length",
      .label = N_ ("Length"),
      .description = N_ ("Streak length"),
      .min = 0,
      .max = 1,
      .initial = 0.4,
      .digits = 2,
  },
  {
      .name = "strength",
      .label = N_ ("Strength"),
      .description = N_ ("Streak strength"),
      .min = 0,
      .max = 16,
      .initial = 3,
      .digits = 1,
  },
  {
      .name = "warmth",
      .label = N_ ("Warmth"),
      .description = N_ ("Streak warmth"),
      .min = -1,
      .max = 1,
      .digits = 2,
  },
  { NULL },
};

static const HlPreset presets[] = {
  { N_ ("Anamorphic"), "count=1 length=0.8 strength=3 warmth=-0.8" },
  { N_ ("Star"), "count=2 angle=45 length=0.15 strength=4" },
  { N_ ("Six-Point Star"), "count=3 angle=15 length=0.12 strength=4" },
  { NULL },
};

static const HlExample examples[] = {
  { "threshold=200 count=3 angle=-20 length=0.2 warmth=-0.5", 2 },
  { NULL },
};

const HlStepType hl_step_streaks = {
  .name = "streaks",
  .title = N_ ("Streaks"),
  .summary = N_ ("Lines of light, as from an anamorphic lens or a star filter"),
  .group = HL_GROUP_PHOTO,
  .flags = HL_STEP_UNROUNDED | HL_STEP_FADES,
  .params = params,
  .presets = presets,
  .examples = examples,
  .is_neutral = is_neutral,
  HL_GLOWS_BY (shader),
};
