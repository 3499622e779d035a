/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Two passes along one axis, each through a linear sampler, are the widest that is simulated. */
#define HL_MAX_TAPS 81

/* The weights with which an output pixel mixes its neighbours: weights[y · width + x] belongs to
 * the one at (left + x, top + y) from it. */
typedef struct
{
  int left, top, width, height;
  float weights[HL_MAX_TAPS];
} HlTaps;

/* So many passes of the course's Gaussian along each axis, two at most in all. None is the pixel
 * itself. */
HlTaps hl_taps_of_passes (int across, int down);

/* @self, read through a sampler that averages each pixel with its neighbours towards (@dx, @dy),
 * each of which is 1 or −1. */
HlTaps hl_taps_add_linear_sampler (const HlTaps *self, int dx, int dy);

double hl_taps_sum (const HlTaps *self);

static inline int
hl_taps_count (const HlTaps *self)
{
  return self->width * self->height;
}
