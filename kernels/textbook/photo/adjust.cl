/* SPDX-License-Identifier: GPL-3.0-or-later */

typedef struct
{
  float gain[3];
  float shoulder, sparkle, shadows, contrast;
  float toe, fog, saturation;
} Adjust;

/* A tone is the root of the light, which is about
 * how bright it looks. Each line is a rising curve,
 * so no two tones change places. */
FUNCTION Real
bend_tone (Real tone, global const Adjust *v)
{
  Real high = GREATER (tone - 0.4f, (Real) 0);
  Real room = 1.0f - saturate (tone);

  tone += high * high * (v->sparkle * room
    - v->shoulder / (1.0f + v->shoulder * high));
  room = 1.0f - saturate (tone);
  tone += v->shadows * tone * room * room * room;
  room = 1.0f - saturate (tone);
  return tone + v->contrast * tone * room
                * (tone - 0.42f);
}

/* Sinks the darkest light, or fogs it. */
FUNCTION Real
bend_black (Real light, global const Adjust *v)
{
  Real size = GREATER (light, -light) + 1e-9f;

  light *= (1.0f + v->toe) * size / (size + v->toe);
  return light + v->fog * (1.0f - saturate (light));
}

/* The three channels share one gain for the tones,
 * which keeps the hue. */
FUNCTION void
adjust (Pixel *p, global const Adjust *v)
{
  EACH_CHANNEL (p->c[i] *= v->gain[i])

  Real light = 0.5f * (get_luminance (p, p->c)
                       + get_peak (p->c));
  Real tone = ROOT (GREATER (light, (Real) 1e-12f));
  Real gain = bend_tone (tone, v) / tone;

  EACH_CHANNEL (p->c[i] *= gain * gain)
  if (v->toe != 0.0f || v->fog != 0.0f)
    EACH_CHANNEL (p->c[i] = bend_black (p->c[i], v))

  Real grey = get_luminance (p, p->c);

  EACH_CHANNEL (
    p->c[i] = grey + v->saturation * (p->c[i] - grey))
}

KERNEL (adjust)
