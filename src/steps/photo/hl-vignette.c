/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/photo/hl-shading.h"

#include <glib/gi18n-lib.h>

enum
{
  AMOUNT,
  SIZE,
  SOFTNESS
};

/* At full amount, the corners keep this share of how bright they look. */
#define DARKEST 0.15

typedef struct
{
  float depth, inner, steepness;
} Values;

static void
prepare (const HlStep *step, const HlShaderFrame *frame, void *values)
{
  const double middle = 0.35 + 0.6 * hl_step_get_real (step, SIZE);
  const double half = middle * (0.05 + 0.85 * hl_step_get_real (step, SOFTNESS));

  *(Values *) values = (Values){ (float) ((1 - DARKEST) * hl_step_get_real (step, AMOUNT)),
                                 (float) (middle - half), (float) (0.5 / half) };
}

/* The radius is 0 in the middle and 1 in a corner. Squaring the gain makes the fade look even. */
static void
vignette (HlShadedPixel *p, const void *values)
{
  const Values *v = values;
  const float x = 2 * p->x / p->frame->width - 1;
  const float y = 2 * p->y / p->frame->height - 1;
  const float radius = sqrtf ((x * x + y * y) / 2);
  const float gain = 1 - v->depth * hl_ease ((radius - v->inner) * v->steepness);

  for (int i = 0; i < 3; i++)
    p->c[i] *= gain * gain;
}

static gboolean
is_neutral (const HlStep *step, HlSize input)
{
  return hl_step_get_real (step, AMOUNT) == 0;
}

static const HlShader shader = {
  .function = "vignette",
  .prepare = prepare,
  .shade = vignette,
};

static const HlParam params[] = {
  {
      .name = "amount",
      .label = N_ ("Amount"),
      .description = N_ ("Vignette amount"),
      .min = -1,
      .max = 1,
      .initial = 0.3,
      .digits = 2,
  },
  {
      .name = "size",
      .label = N_ ("Size"),
      .description = N_ ("Vignette size"),
      .min = 0,
      .max = 1,
      .initial = 0.6,
      .digits = 2,
  },
  {
      .name = "softness",
      .label = N_ ("Softness"),
      .description = N_ ("Vignette softness"),
      .min = 0,
      .max = 1,
      .initial = 0.6,
      .digits = 2,
  },
  { NULL },
};

static const HlExample examples[] = {
  { "amount=0.8", 1 },
  { "amount=-1 size=0 softness=0", 1 },
  { NULL },
};

const HlStepType hl_step_vignette = {
  .name = "vignette",
  .title = N_ ("Vignette"),
  .summary = N_ ("Darker or lighter corners"),
  .group = HL_GROUP_PHOTO,
  .flags = HL_STEP_UNROUNDED | HL_STEP_FADES,
  .params = params,
  .examples = examples,
  .is_neutral = is_neutral,
  HL_SHADED_BY (shader),
};
