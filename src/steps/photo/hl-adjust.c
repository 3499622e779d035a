/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/photo/hl-shading.h"

#include <glib/gi18n-lib.h>

enum
{
  EXPOSURE,
  WARMTH,
  TINT,
  CONTRAST,
  HIGHLIGHTS,
  SHADOWS,
  BLACKS,
  SATURATION
};

/* The most that keeps each curve of bend_tone() rising. */
#define MAX_SPARKLE 2.7
#define MAX_CONTRAST 1.6

/* What the other sliders do at their ends. */
#define MAX_LIFT 1.2
#define MAX_SINK 0.7
#define MAX_TOE 0.03
#define MAX_FOG 0.04

typedef struct
{
  float gain[3];
  float shoulder, sparkle, shadows, contrast;
  float toe, fog, saturation;
} Values;

static void
prepare (const HlStep *step, const HlShaderFrame *frame, void *values)
{
  const double highlights = hl_step_get_real (step, HIGHLIGHTS);
  const double shadows = hl_step_get_real (step, SHADOWS);
  const double blacks = hl_step_get_real (step, BLACKS);
  Values *v = values;

  *v = (Values){
    .shoulder = (float) MAX (-highlights, 0),
    .sparkle = (float) (MAX_SPARKLE * MAX (highlights, 0)),
    .shadows = (float) (shadows * (shadows > 0 ? MAX_LIFT : MAX_SINK)),
    .contrast = (float) (MAX_CONTRAST * hl_step_get_real (step, CONTRAST)),
    .toe = (float) (MAX_TOE * pow (MAX (-blacks, 0), 1.5)),
    .fog = (float) (MAX_FOG * pow (MAX (blacks, 0), 1.5)),
    .saturation = (float) (1 + hl_step_get_real (step, SATURATION)),
  };
  hl_shader_get_gains (frame, hl_step_get_real (step, WARMTH), hl_step_get_real (step, TINT),
                       v->gain);
  for (int i = 0; i < 3; i++)
    v->gain[i] *= (float) exp2 (hl_step_get_real (step, EXPOSURE));
}

/* A tone is the root of the light, which is about how bright it looks. Each line is a rising curve,
 * so no two tones change places. */
static float
bend_tone (float tone, const Values *v)
{
  const float high = MAX (tone - 0.4f, 0);
  float room = 1 - hl_saturate (tone);

  tone += high * high * (v->sparkle * room - v->shoulder / (1 + v->shoulder * high));
  room = 1 - hl_saturate (tone);
  tone += v->shadows * tone * room * room * room;
  room = 1 - hl_saturate (tone);
  return tone + v->contrast * tone * room * (tone - 0.42f);
}

/* Sinks the darkest light, or fogs it. */
static float
bend_black (float light, const Values *v)
{
  const float size = fabsf (light) + 1e-9f;

  light *= (1 + v->toe) * size / (size + v->toe);
  return light + v->fog * (1 - hl_saturate (light));
}

/* The three channels share one gain for the tones, which keeps the hue. */
static void
adjust (HlShadedPixel *p, const void *values)
{
  const Values *v = values;
  float tone, gain, grey;

  for (int i = 0; i < 3; i++)
    p->c[i] *= v->gain[i];
  tone = sqrtf (MAX ((hl_shaded_pixel_get_luminance (p, p->c) + hl_get_peak (p->c)) / 2, 1e-12f));
  gain = bend_tone (tone, v) / tone;
  for (int i = 0; i < 3; i++)
    p->c[i] = bend_black (gain * gain * p->c[i], v);
  grey = hl_shaded_pixel_get_luminance (p, p->c);
  for (int i = 0; i < 3; i++)
    p->c[i] = grey + v->saturation * (p->c[i] - grey);
}

static gboolean
is_neutral (const HlStep *step, HlSize input)
{
  for (guint i = EXPOSURE; i <= SATURATION; i++)
    if (hl_step_get_real (step, i) != 0)
      return FALSE;
  return TRUE;
}

static const HlShader shader = {
  .function = "adjust",
  .prepare = prepare,
  .shade = adjust,
};

static const HlParam params[] = {
  {
      .name = "exposure",
      .label = N_ ("Exposure"),
      .description = N_ ("Exposure, in stops"),
      .min = -5,
      .max = 5,
      .digits = 2,
  },
  {
      .name = "warmth",
      .label = N_ ("Warmth"),
      .description = N_ ("Warmth, from blue to orange"),
      .min = -1,
      .max = 1,
      .digits = 2,
  },
  {
      .name = "tint",
      .label = N_ ("Tint"),
      .description = N_ ("Tint, from green to magenta"),
      .min = -1,
      .max = 1,
      .digits = 2,
  },
  {
      .name = "contrast",
      .label = N_ ("Contrast"),
      .description = N_ ("Contrast"),
      .min = -1,
      .max = 1,
      .digits = 2,
  },
  {
      .name = "highlights",
      .label = N_ ("Highlights"),
      .description = N_ ("Highlights"),
      .min = -1,
      .max = 1,
      .digits = 2,
  },
  {
      .name = "shadows",
      .label = N_ ("Shadows"),
      .description = N_ ("Shadows"),
      .min = -1,
      .max = 1,
      .digits = 2,
  },
  {
      .name = "blacks",
      .label = N_ ("Blacks"),
      .description = N_ ("Blacks"),
      .min = -1,
      .max = 1,
      .digits = 2,
  },
  {
      .name = "saturation",
      .label = N_ ("Saturation"),
      .description = N_ ("Saturation"),
      .min = -1,
      .max = 1,
      .digits = 2,
  },
  { NULL },
};

static const HlExample examples[] = {
  { "exposure=0.7 warmth=0.4 tint=-0.2 contrast=0.5 highlights=-0.8 shadows=0.6 blacks=-0.5 "
    "saturation=0.3",
    1 },
  { "exposure=-1 contrast=-1 highlights=1 shadows=-1 blacks=1 saturation=-1", 1 },
  { NULL },
};

const HlStepType hl_step_adjust = {
  .name = "adjust",
  .title = N_ ("Adjust"),
  .summary = N_ ("Exposure, colour and tones"),
  .group = HL_GROUP_PHOTO,
  .flags = HL_STEP_UNROUNDED,
  .params = params,
  .examples = examples,
  .is_neutral = is_neutral,
  HL_SHADED_BY (shader),
};
