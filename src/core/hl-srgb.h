/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <math.h>

/* sRGB's tone curve, between a stored value and an amount of light. Both are 1 for white. */

static inline float
hl_srgb_decode (float value)
{
  return value <= 0.04045f ? value / 12.92f : powf ((value + 0.055f) / 1.055f, 2.4f);
}

static inline float
hl_srgb_encode (float light)
{
  return light <= 0.0031308f ? light * 12.92f : 1.055f * powf (light, 1 / 2.4f) - 0.055f;
}
