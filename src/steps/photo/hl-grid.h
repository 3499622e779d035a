/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/course/hl-taps.h"

/* Where a glow's light is gathered: a grid on which the picture's longer side is HL_GRID_SIDE
 * texels, whatever its resolution. That is octave 0, and each further one is half as wide and
 * high. */
#define HL_GRID_SIDE 1024
#define HL_GRID_OCTAVES 7

typedef struct
{
  HlSize size;
  double step;      /* a texel's side, in pixels */
  double left, top; /* the grid's corner, in the picture */
} HlGrid;

HlGrid hl_grid_for_picture (HlSize picture);

/* The grid that @texels, its @octave, belong to. They may have come from a reduced copy of the
 * @picture. */
HlGrid hl_grid_for_octave (const HlSurface *texels, int octave, HlSize picture);

HlSize hl_grid_get_size (const HlGrid *self, int octave);

/* The pixels whose light reaches @texels of @octave, which is 0 or 1. Some may lie outside. */
HlRect hl_grid_get_source (const HlGrid *self, int octave, HlRect texels);

typedef struct
{
  HlTaps across, down;
} HlGridTaps;

/* From @pixels onto @texels of @octave, and from all of that octave back to @pixels. */
HlGridTaps hl_grid_taps_onto (const HlGrid *self, int octave, HlRect pixels, HlRect texels);
HlGridTaps hl_grid_taps_back (const HlGrid *self, int octave, HlRect pixels);

void hl_grid_taps_clear (HlGridTaps *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HlGridTaps, hl_grid_taps_clear)
