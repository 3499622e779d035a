/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "steps/photo/hl-grid.h"

#include <math.h>

#define UNIT (1 << HL_GRID_OCTAVES)

static HlGrid
centre (HlSize size, HlSize picture)
{
  const double step = (double) MAX (picture.width, picture.height) / HL_GRID_SIDE;

  return (HlGrid){ size, step, (picture.width - size.width * step) / 2,
                   (picture.height - size.height * step) / 2 };
}

HlGrid
hl_grid_for_picture (HlSize picture)
{
  const int longest = MAX (picture.width, picture.height);

  return centre ((HlSize){ UNIT * hl_count_parts (HL_GRID_SIDE / UNIT * picture.width, longest),
                           UNIT * hl_count_parts (HL_GRID_SIDE / UNIT * picture.height, longest) },
                 picture);
}

HlGrid
hl_grid_for_octave (const HlSurface *texels, int octave, HlSize picture)
{
  const HlSize size = hl_surface_get_size (texels);

  return centre ((HlSize){ size.width << octave, size.height << octave }, picture);
}

HlSize
hl_grid_get_size (const HlGrid *self, int octave)
{
  return (HlSize){ self->size.width >> octave, self->size.height >> octave };
}

/* Halving reaches two texels of the grid beyond those under its own. */
static HlRect
get_texels_below (int octave, HlRect texels)
{
  return octave == 0 ? texels
                     : (HlRect){ 2 * texels.x - 2, 2 * texels.y - 2, 2 * texels.width + 4,
                                 2 * texels.height + 4 };
}

HlRect
hl_grid_get_source (const HlGrid *self, int octave, HlRect texels)
{
  const HlRect below = get_texels_below (octave, texels);

  return (HlRect){ (int) floor (self->left + below.x * self->step),
                   (int) floor (self->top + below.y * self->step),
                   (int) ceil (below.width * self->step) + 1,
                   (int) ceil (below.height * self->step) + 1 };
}

/* Takes @area, and leaves out the texel at each end, which lacks neighbours. */
static HlTaps
halve_inner (HlTaps area)
{
  HlTaps taps = hl_taps_chain (area, hl_taps_halve (area.outputs));
  const gsize entry = (gsize) taps.width + 1;

  taps.outputs -= 2;
  memmove (taps.table, taps.table + entry, (gsize) taps.outputs * entry * sizeof *taps.table);
  return taps;
}

HlGridTaps
hl_grid_taps_onto (const HlGrid *self, int octave, HlRect pixels, HlRect texels)
{
  const HlRect below = get_texels_below (octave, texels);
  const HlGridTaps area = {
    hl_taps_area (pixels.width, below.width, self->left + below.x * self->step - pixels.x,
                  self->step),
    hl_taps_area (pixels.height, below.height, self->top + below.y * self->step - pixels.y,
                  self->step),
  };

  return octave == 0 ? area : (HlGridTaps){ halve_inner (area.across), halve_inner (area.down) };
}

HlGridTaps
hl_grid_taps_back (const HlGrid *self, int octave, HlRect pixels)
{
  const HlSize size = self->size;
  const HlGridTaps linear = {
    hl_taps_linear (size.width, pixels.width, (pixels.x - self->left) / self->step, 1 / self->step),
    hl_taps_linear (size.height, pixels.height, (pixels.y - self->top) / self->step,
                    1 / self->step),
  };

  return octave == 0
             ? linear
             : (HlGridTaps){ hl_taps_chain (hl_taps_double (size.width / 2), linear.across),
                             hl_taps_chain (hl_taps_double (size.height / 2), linear.down) };
}

void
hl_grid_taps_clear (HlGridTaps *self)
{
  hl_taps_clear (&self->across);
  hl_taps_clear (&self->down);
}
