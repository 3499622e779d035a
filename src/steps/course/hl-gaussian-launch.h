/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/course/hl-gaussian.h"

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

/* The luminance, in thousandths of a level, above which a pixel of floats is bright. That of an
 * 8-bit colour is a whole number, so halfway between two, no rounding can tip it over. */
static inline float
hl_fusion_get_limit (const HlFusion *self)
{
  return 1000 * (float) self->threshold + 0.5f;
}

/* One pass, across or down, on image objects. */
typedef struct
{
  const HlGaussian *taps;
  gboolean vertical;
  const char *stage;
  HlSurface *input, *output;
} HlGaussianPass;

typedef gboolean (*HlPassFunc) (const HlJob *job, HlGaussianPass pass, GError **error);

/* A whole step, of which @launch_pass makes each pass. */
typedef gboolean (*HlPassesFunc) (const HlJob *job, HlPassFunc launch_pass, GError **error);

gboolean hl_gaussian_launch_textbook_pass (const HlJob *job, HlGaussianPass pass, GError **error);

/* The tuned path: one fused kernel or, where image objects allow none, @launch_passes. */
gboolean hl_gaussian_launch_on_buffers (const HlJob *job, HlFusion fusion, GError **error);
gboolean hl_gaussian_launch_on_images (const HlJob *job,
                                       HlFusion fusion,
                                       HlPassesFunc launch_passes,
                                       GError **error);
