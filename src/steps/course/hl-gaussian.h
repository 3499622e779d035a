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
