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
} HlStencil;

/* So many passes of the course's Gaussian along each axis, two at most in all. None is the pixel
 * itself. */
HlStencil hl_stencil_of_passes (int across, int down);

/* @self, read through a sampler that averages each pixel with its neighbours towards (@dx, @dy),
 * each of which is 1 or −1. */
HlStencil hl_stencil_add_linear_sampler (const HlStencil *self, int dx, int dy);

double hl_stencil_sum (const HlStencil *self);

static inline int
hl_stencil_count (const HlStencil *self)
{
  return self->width * self->height;
}
