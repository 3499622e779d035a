/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-gaussian.h"

/* The kernels that blur and bloom share. */

/* What a fused kernel computes: the filter alone, or with a bloom around it. */
typedef struct
{
  HlGaussian across, down;
  gboolean is_bloom;
  int threshold;
  float intensity;
  gboolean onto_black; /* the glow alone, not added to the source */
} HlFusion;

/* One textbook pass, across or down. */
gboolean hl_gaussian_launch_pass (const HlJob *job,
                                  const HlGaussian *taps,
                                  gboolean vertical,
                                  const char *stage,
                                  HlSurface *input,
                                  HlSurface *output,
                                  GError **error);

gboolean hl_gaussian_launch_on_buffers (const HlJob *job, const HlFusion *fusion, GError **error);
