/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-explanation.h"

/* Colour × alpha, then alpha, in levels. */
typedef struct
{
  double c[4];
} HlMix;

typedef enum
{
  HL_MIXING_ACROSS,
  HL_MIXING_DOWN,   /* over the sums across */
  HL_MIXING_WINDOW, /* all taps at once */
} HlMixing;

/* Adds to @lines the neighbours × the weights of a Gaussian, and returns their sum. */
HlMix
hl_gaussian_explain (const HlPixelQuestion *question, double sigma, HlMixing mixing, GArray *lines);

/* Adds the division of @sum by its alpha, unless that is 0 or 255. */
void hl_gaussian_explain_division (HlMix sum, HlMixing mixing, GArray *lines);
