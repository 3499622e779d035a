/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-view.h"

#include <graphene.h>

/* Where a picture lies on a canvas: the arithmetic of fitting, zooming and panning. Points and
 * distances are in the widget's coordinates, unless they are the picture's. */
typedef struct
{
  HlView view;
  float scale;    /* device pixels for each of the widget's */
  gboolean fills; /* fitting enlarges by any factor, and not only by a whole one */
  HlSize picture; /* empty until there is one */
} HlViewport;

/* Sets the size in device pixels, and how far fitting may enlarge a picture made from @source. */
void hl_viewport_resize (HlViewport *self, HlSize size, float scale, HlSize source);

/* In device pixels per picture pixel, also while the picture is fitted. */
double hl_viewport_get_zoom (const HlViewport *self);

/* The next power of two: further in if @direction is positive, else further out. */
double hl_viewport_get_next_zoom (const HlViewport *self, int direction);

graphene_point_t hl_viewport_get_middle (const HlViewport *self);

/* See hl_canvas_to_picture(). */
gboolean
hl_viewport_to_picture (const HlViewport *self, graphene_point_t point, graphene_point_t *result);
graphene_point_t hl_viewport_from_picture (const HlViewport *self, graphene_point_t point);

/* Where to draw pixels that were rendered for @old, when the result of the same frame was rendered
 * for @result. That is 1:1 in device pixels, unless the view has been zoomed since. */
graphene_rect_t
hl_viewport_locate (const HlViewport *self, const HlPlacement *old, const HlPlacement *result);

void hl_viewport_fit (HlViewport *self);

/* These return FALSE if there is nothing to move. */

/* What is under @anchor stays there. */
gboolean hl_viewport_zoom_at (HlViewport *self, double zoom, graphene_point_t anchor);
gboolean hl_viewport_pan (HlViewport *self, double dx, double dy);

/* Pans no further than it takes to bring the picture's @point well inside the edges. */
gboolean hl_viewport_reveal (HlViewport *self, graphene_point_t point);
