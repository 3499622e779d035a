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

/* One pass, across or down, on image objects. */
typedef struct
{
  const HlGaussian *taps;
  gboolean vertical;
  const char *stage;
  HlSurface *input, *output;
} HlGaussianPass;

typedef gboolean (*HlPassFunc) (const HlJob *job, HlGaussianPass pass, GError **error);

gboolean hl_gaussian_launch_textbook_pass (const HlJob *job, HlGaussianPass pass, GError **error);
gboolean hl_gaussian_launch_tuned_pass (const HlJob *job, HlGaussianPass pass, GError **error);

/* The single kernel on image objects takes only narrow filters, and needs some local memory. */
gboolean hl_gaussian_can_tile (const HlJob *job, const HlFusion *fusion);
gboolean hl_gaussian_launch_tiled (const HlJob *job, const HlFusion *fusion, GError **error);

gboolean hl_gaussian_launch_on_buffers (const HlJob *job, const HlFusion *fusion, GError **error);
