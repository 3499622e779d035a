/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>
#include <math.h>

/* From a stored value to light: slope · value below the knee, and above it
 * ((1 − offset) · value + offset) ^ gamma. It goes on below 0 and above 1, which is white. */
typedef struct
{
  float gamma, offset, knee, slope;
} HlToneCurve;

/* What a picture's values mean, in the few numbers that a kernel needs to reach linear light.
 * Spaces are never freed, and equal ones are the same pointer. */
typedef struct
{
  HlToneCurve curve;
  float to_srgb[3][3], from_srgb[3][3]; /* between its linear light and sRGB's; a row per channel */
  float luminance[3];                   /* each channel's share */
} HlColourSpace;

extern const HlColourSpace hl_colour_space_srgb;

/* The nearest space to an ICC @profile for RGB; sRGB for NULL or one that cannot be used. */
const HlColourSpace *hl_colour_space_for_profile (GBytes *profile);

static inline float
hl_tone_curve_decode (const HlToneCurve *self, float value)
{
  return value <= self->knee ? self->slope * value
                             : powf ((1 - self->offset) * value + self->offset, self->gamma);
}

static inline float
hl_tone_curve_encode (const HlToneCurve *self, float light)
{
  return light <= self->slope * self->knee
             ? light / self->slope
             : (powf (light, 1 / self->gamma) - self->offset) / (1 - self->offset);
}
