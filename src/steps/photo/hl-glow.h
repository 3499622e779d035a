/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/course/hl-taps.h"

/* Soft bloom: what its three paths share, and the paths themselves. */

/* The light is gathered on a grid, which is octave 0. Each further octave is half as wide and high.
 */
#define HL_GLOW_OCTAVES 7

/* Among the job's inputs: the whole picture, whose light reaches any pixel. */
#define HL_GLOW_OVERVIEW 1

typedef enum
{
  HL_GLOW_BRIGHT,
  HL_GLOW_GLOW,
  HL_GLOW_RESULT,
} HlGlowStage;

/* How the picture lies on the grid, along one axis. */
typedef struct
{
  int texels;
  int overview_pixels, output_pixels;
  double overview_start, overview_step; /* the overview's position of texel 0, and a texel's size */
  double output_start, output_step;     /* the grid's position of output pixel 0, and its size */
} HlGlowAxis;

typedef struct
{
  HlGlowStage stage;
  float ramp[2]; /* u = ramp[0] + ramp[1] · the largest channel, in 0..1 */
  float strength;
  float weights[HL_GLOW_OCTAVES + 1]; /* of each octave; the grid's is 0 */
  float dither[16];                   /* in levels, for the output's pixel (x, y) at 4(y%4) + x%4 */
  HlGlowAxis x, y;
} HlGlow;

HlSize hl_glow_get_octave_size (const HlGlow *self, int octave);

/* From the overview onto the grid, and from the grid to the output. */
HlTaps hl_glow_taps_onto (const HlGlowAxis *axis);
HlTaps hl_glow_taps_back (const HlGlowAxis *axis);

void hl_glow_compute (const HlGlow *self,
                      const HlImage *overview,
                      const HlImage *input,
                      HlImage *output);
gboolean hl_glow_launch_textbook (const HlGlow *self, const HlJob *job, GError **error);
gboolean hl_glow_launch_on_buffers (const HlGlow *self, const HlJob *job, GError **error);
