/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/course/hl-gaussian.h"

/* The kernels on image objects that blur and bloom share. */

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
gboolean hl_gaussian_launch_on_images (const HlJob *job,
                                       HlFusion fusion,
                                       HlPassesFunc launch_passes,
                                       GError **error);
