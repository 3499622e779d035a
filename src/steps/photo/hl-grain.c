/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/photo/hl-shading.h"

#include <glib/gi18n-lib.h>

enum
{
  AMOUNT,
  SIZE,
  SEED
};

/* A grain's width, as a share of the longer side. */
#define FINEST (1.0 / 5000)
#define COARSEST (1.0 / 500)

#define MAX_DEPTH 0.45

typedef struct
{
  float depth, per_pixel, seed_high, seed_low;
} Values;

static guint32
mix_bits (guint32 key)
{
  key = (key ^ key >> 15) * 0x2c1b3c6dU;
  return (key ^ key >> 13) * 0x297a2d39U;
}

/* A pixel averages the grains that it covers. So those finer than a pixel come out as wide as one
 * and weaker, as they would in a reduced copy of a larger picture. */
static void
prepare (const HlStep *step, const HlShaderFrame *frame, void *values)
{
  const double width = MAX (frame->width, frame->height) * FINEST
                       * pow (COARSEST / FINEST, hl_step_get_real (step, SIZE));
  const double blurred = hypot (width, 0.85);
  const guint32 seed = mix_bits ((guint32) hl_step_get_integer (step, SEED) + 1);

  *(Values *) values = (Values){
    (float) (MAX_DEPTH * hl_step_get_real (step, AMOUNT) * width / blurred),
    (float) (1 / blurred),
    (float) (seed >> 16),
    (float) (seed & 0xffff),
  };
}

/* A number in -1..1 for each point of a lattice, mixed between the points so that the noise is as
 * strong everywhere. */
static float
noise (float x, float y, guint32 seed)
{
  const float a = hl_ease (x - floorf (x)), b = hl_ease (y - floorf (y));
  float sum = 0, power = 0;

  for (guint32 i = 0; i < 4; i++)
    {
      const float weight = (i % 2 ? a : 1 - a) * (i / 2 ? b : 1 - b);
      const guint32 key = ((guint32) x + i % 2) * 0x9e3779b1U + ((guint32) y + i / 2) * 0x85ebca77U;

      sum += weight * (float) (gint32) mix_bits (key + seed) / 2147483648.0f;
      power += weight * weight;
    }
  return sum / sqrtf (power);
}

/* Two lattices at an angle hide each other's rows. The gain is 1 on average, and at white. */
static void
grain (HlShadedPixel *p, const void *values)
{
  const Values *v = values;
  const guint32 seed = (guint32) v->seed_high << 16 | (guint32) v->seed_low;
  const float x = p->x * v->per_pixel, y = p->y * v->per_pixel;
  const float up = p->frame->height * v->per_pixel - y;
  const float sum = noise (x, y, seed) + noise (0.8f * x + 0.6f * y, 0.6f * x + 0.8f * up, ~seed);
  const float room = 1 - sqrtf (hl_saturate (hl_get_peak (p->c)));

  for (int i = 0; i < 3; i++)
    p->c[i] *= 1 + v->depth * room * sum;
}

static gboolean
is_neutral (const HlStep *step, HlSize input)
{
  return hl_step_get_real (step, AMOUNT) == 0;
}

static const HlShader shader = {
  .function = "grain",
  .prepare = prepare,
  .shade = grain,
};

static const HlParam params[] = {
  {
      .name = "amount",
      .label = N_ ("Amount"),
      .description = N_ ("Grain amount"),
      .min = 0,
      .max = 1,
      .initial = 0.3,
      .digits = 2,
  },
  {
      .name = "size",
      .label = N_ ("Size"),
      .description = N_ ("Grain size"),
      .min = 0,
      .max = 1,
      .initial = 0.4,
      .digits = 2,
  },
  {
      .name = "seed",
      .label = N_ ("Seed"),
      .description = N_ ("Grain seed"),
      .kind = HL_PARAM_INTEGER,
      .flags = HL_PARAM_UNBOUNDED,
      .min = 0,
      .max = 99,
  },
  { NULL },
};

static const HlExample examples[] = {
  { "amount=1 size=1 seed=7", 1 },
  { NULL },
};

const HlStepType hl_step_grain = {
  .name = "grain",
  .title = N_ ("Grain"),
  .summary = N_ ("Film grain, the same at any resolution"),
  .group = HL_GROUP_PHOTO,
  .flags = HL_STEP_UNROUNDED,
  .params = params,
  .examples = examples,
  .is_neutral = is_neutral,
  HL_SHADED_BY (shader),
};
