/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-geometry.h"

#define HL_FILTER_MAX_RADIUS 24
#define HL_FILTER_MAX_SIDE (2 * HL_FILTER_MAX_RADIUS + 3)

/* The weights with which a pixel mixes its neighbours, row by row. `window` holds their offsets. */
typedef struct
{
  HlRect window;
  float weights[HL_FILTER_MAX_SIDE * HL_FILTER_MAX_SIDE];
} HlFilter;

/* The pixel itself. */
void hl_filter_init (HlFilter *self);

/* A sigma of 0 leaves that axis alone. The radius must be within the limit. */
void hl_filter_init_gaussian (HlFilter *self, double across, double down);

/* The one pass, along x or along y, that @other amounts to on that axis. */
void hl_filter_init_pass (HlFilter *self, const HlFilter *other, gboolean across);

/* Makes it do @other as well. FALSE, and nothing changes, if that would be too large. */
gboolean hl_filter_convolve (HlFilter *self, const HlFilter *other);

/* The same for the mean of each pixel with its neighbours above and to the left, which is what a
 * linear sampler reads at whole coordinates. */
gboolean hl_filter_add_linear_sampler (HlFilter *self);

/* The weight at an offset; 0 outside the window. */
float hl_filter_get (const HlFilter *self, int dx, int dy);

double hl_filter_sum (const HlFilter *self);

/* The mean offset along one axis, by the sizes of the weights. */
double hl_filter_get_centre (const HlFilter *self, gboolean across);

static inline int
hl_filter_count (const HlFilter *self)
{
  return self->window.width * self->window.height;
}
