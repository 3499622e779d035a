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
