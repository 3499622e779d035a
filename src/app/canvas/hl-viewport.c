/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/canvas/hl-viewport.h"

#include <math.h>

#define MAX_ZOOM 128
#define MAX_FIT_ZOOM 32

static HlPlacement
place (const HlViewport *self)
{
  if (hl_size_area (self->picture) == 0 || hl_size_area (self->view.size) == 0)
    return (HlPlacement){ .picture = { 1, 1 }, .zoom = 1 };
  return hl_view_place (&self->view, self->picture);
}

/* Shows the picture at @zoom, with its @point under the widget's @anchor. */
static void
pin (HlViewport *self, double zoom, graphene_point_t point, graphene_point_t anchor)
{
  HlSize size = place (self).picture;
  graphene_point_t middle = hl_viewport_get_middle (self);

  self->view.zoom = zoom;
  self->view.centre_x = (point.x + (middle.x - anchor.x) * self->scale / zoom) / size.width;
  self->view.centre_y = (point.y + (middle.y - anchor.y) * self->scale / zoom) / size.height;
}

void
hl_viewport_resize (HlViewport *self, HlSize size, float scale, HlSize source)
{
  int whole_scale = MAX ((int) scale, 1);

  self->view.size = size;
  self->scale = scale;
  /* Only a whole factor keeps a small picture's pixels all of one size. */
  if (self->fills)
    self->view.max_fit_zoom = MAX_ZOOM;
  else if (hl_size_area (source) > 0)
    self->view.max_fit_zoom = CLAMP (MIN (size.width / source.width, size.height / source.height),
                                     whole_scale, MAX_FIT_ZOOM * whole_scale);
}

double
hl_viewport_get_zoom (const HlViewport *self)
{
  return place (self).zoom;
}

double
hl_viewport_get_next_zoom (const HlViewport *self, int direction)
{
  double exponent = log2 (hl_viewport_get_zoom (self));

  /* The 0.1 skips a power of two that is too near to be worth a step. */
  return exp2 (direction > 0 ? floor (exponent + 0.1) + 1 : ceil (exponent - 0.1) - 1);
}

graphene_point_t
hl_viewport_get_middle (const HlViewport *self)
{
  return GRAPHENE_POINT_INIT ((float) self->view.size.width / self->scale / 2,
                              (float) self->view.size.height / self->scale / 2);
}

gboolean
hl_viewport_to_picture (const HlViewport *self, graphene_point_t point, graphene_point_t *result)
{
  HlPlacement at = place (self);

  result->x = (float) ((point.x * self->scale - (float) at.left) / at.zoom);
  result->y = (float) ((point.y * self->scale - (float) at.top) / at.zoom);
  return result->x >= 0 && result->x < (float) self->picture.width && result->y >= 0
         && result->y < (float) self->picture.height;
}

graphene_point_t
hl_viewport_from_picture (const HlViewport *self, graphene_point_t point)
{
  HlPlacement at = place (self);

  return GRAPHENE_POINT_INIT ((float) (at.left + at.zoom * point.x) / self->scale,
                              (float) (at.top + at.zoom * point.y) / self->scale);
}

graphene_rect_t
hl_viewport_locate (const HlViewport *self, const HlPlacement *old, const HlPlacement *result)
{
  /* The original is stretched as much as the result is, though a step may have resized that. */
  float stretch = (float) (hl_view_place (&self->view, result->picture).zoom / result->zoom);
  HlView view = self->view;
  HlPlacement now;
  graphene_rect_t rect;

  view.zoom = old->zoom * stretch;
  now = hl_view_place (&view, old->picture);

  rect = GRAPHENE_RECT_INIT (now.left + stretch * (old->area.x - old->left),
                             now.top + stretch * (old->area.y - old->top),
                             stretch * old->area.width, stretch * old->area.height);
  graphene_rect_scale (&rect, 1 / self->scale, 1 / self->scale, &rect);
  return rect;
}

void
hl_viewport_fit (HlViewport *self)
{
  self->view.zoom = 0;
  self->view.centre_x = self->view.centre_y = 0.5;
}

gboolean
hl_viewport_zoom_at (HlViewport *self, double zoom, graphene_point_t anchor)
{
  HlViewport fitted = *self;
  graphene_point_t point;

  if (hl_size_area (self->picture) == 0)
    return FALSE;

  hl_viewport_fit (&fitted);
  hl_viewport_to_picture (self, anchor, &point);
  /* Zooming out ends at the fit, or at 100 % for a picture that fitting enlarges. */
  if (zoom < 1 && hl_viewport_get_zoom (&fitted) > 1)
    pin (self, 1, point, anchor);
  else if (zoom < 1 && zoom <= hl_viewport_get_zoom (&fitted))
    *self = fitted;
  else
    pin (self, MIN (zoom, MAX_ZOOM * self->scale), point, anchor);
  return TRUE;
}

gboolean
hl_viewport_pan (HlViewport *self, double dx, double dy)
{
  graphene_point_t corner;

  if (self->view.zoom == 0)
    return FALSE;
  hl_viewport_to_picture (self, GRAPHENE_POINT_INIT (0, 0), &corner);
  pin (self, self->view.zoom, corner, GRAPHENE_POINT_INIT ((float) dx, (float) dy));
  return TRUE;
}

gboolean
hl_viewport_reveal (HlViewport *self, graphene_point_t point)
{
  graphene_point_t at = hl_viewport_from_picture (self, point);
  graphene_point_t middle = hl_viewport_get_middle (self);
  float dx = CLAMP (at.x, middle.x / 4, middle.x * 7 / 4) - at.x;
  float dy = CLAMP (at.y, middle.y / 4, middle.y * 7 / 4) - at.y;

  return (dx != 0 || dy != 0) && hl_viewport_pan (self, dx, dy);
}
