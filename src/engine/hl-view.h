/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-colour.h"
#include "core/hl-image.h"

/* How a canvas looks at a picture. Lengths are in device pixels. */
typedef struct
{
  HlSize size;
  double zoom;               /* device pixels per picture pixel, or 0 to fit */
  double max_fit_zoom;       /* how far fitting may enlarge a small picture; 0 means 1 */
  double centre_x, centre_y; /* the point in the middle of the view, as 0..1 of the picture */
  int checker_size;          /* a square of the checkerboard behind transparency */
  guint8 checker_greys[2];
} HlView;

/* Where a picture lies in a view: its pixel (x, y) starts at (left + zoom · x, top + zoom · y). A
 * picture smaller than the view is centred; a larger one cannot be panned past its edges. */
typedef struct
{
  HlSize picture;
  double zoom;
  int left, top;
  HlRect region; /* the picture's pixels that are visible */
  HlRect area;   /* the view's pixels that they cover */
} HlPlacement;

HlPlacement hl_view_place (const HlView *self, HlSize picture);

/* Makes the area's pixels as packed R8G8B8, to be drawn 1:1. @pixels is the region: at full size
 * when zoomed in, where it is enlarged crisply, or else best shrunk to the area: any other size is
 * only sampled. Light above white is clipped. @colours is nullable. */
GBytes *hl_view_compose (const HlView *self,
                         const HlPlacement *placement,
                         const HlImage *pixels,
                         HlColourTransform *colours);
