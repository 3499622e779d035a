/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-colour-row.h"
#include "steps/hl-step.h"

#define HL_GAUSSIAN_MAX_RADIUS 150

/* Tap k, for k = −radius … radius, is weights[radius + k]. They sum to 1. */
typedef struct
{
  int radius;
  float weights[2 * HL_GAUSSIAN_MAX_RADIUS + 1];
} HlGaussian;

/* Radius ⌈3σ⌉; each tap is the area under the bell over its pixel. A sigma of 0 changes nothing. */
HlGaussian hl_gaussian_new (double sigma);
int hl_gaussian_get_radius (double sigma);

/* Sequential C: a pass across, then one down. Edges repeat the border pixel. */
void
hl_gaussian_filter (const HlGaussian *across, const HlGaussian *down, HlSize size, HlRows rows);

/* Up to this radius, the tuned kernels have their taps written out. */
#define HL_GAUSSIAN_NARROW_RADIUS 3

/* What a fused kernel computes: the filter alone, or with a bloom around it. */
typedef struct
{
  HlGaussian across, down;
  gboolean is_bloom;
  int threshold;
  float intensity;
  gboolean onto_black; /* the glow alone, not added to the source */
} HlFusion;

/* The luminance, in thousandths of a level, above which a pixel of floats is bright. That of an
 * 8-bit colour is a whole number, so halfway between two, no rounding can tip it over. */
static inline float
hl_fusion_get_limit (const HlFusion *self)
{
  return 1000 * (float) self->threshold + 0.5f;
}
