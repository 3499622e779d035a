/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where the picture lies on the canvas: fitting, zooming and panning. */

#include "config.h"

#include "app/canvas/hl-canvas-private.h"

#include "app/widgets/hl-widgets.h"

#include <math.h>

#define MAX_ZOOM 128
#define MAX_FIT_ZOOM 32
#define CHECKER_SIZE 8

float
hl_canvas_get_scale (HlCanvas *self)
{
  return hl_widget_get_screen_scale (GTK_WIDGET (self));
}

HlSize
hl_canvas_get_device_size (HlCanvas *self)
{
  float scale = hl_canvas_get_scale (self);

  return (HlSize){ (int) (scale * (float) gtk_widget_get_width (GTK_WIDGET (self))),
                   (int) (scale * (float) gtk_widget_get_height (GTK_WIDGET (self))) };
}

static graphene_point_t
get_middle (HlCanvas *self)
{
  return GRAPHENE_POINT_INIT ((float) self->view.size.width / hl_canvas_get_scale (self) / 2,
                              (float) self->view.size.height / hl_canvas_get_scale (self) / 2);
}

/* Where the picture belongs now. A frame that is still on its way will lie there. */
static HlPlacement
place (HlCanvas *self)
{
  const HlRendering *picture = hl_canvas_get_picture (self);

  if (picture == NULL || hl_size_area (self->view.size) == 0)
    return (HlPlacement){ .picture = { 1, 1 }, .zoom = 1 };
  return hl_view_place (&self->view, picture->placement.picture);
}

void
hl_canvas_update_zoom (HlCanvas *self)
{
  if (self->shown_zoom == place (self).zoom)
    return;
  self->shown_zoom = place (self).zoom;
  g_signal_emit_by_name (self, "zoom-changed");
}

void
hl_canvas_update_view (HlCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  HlImage *source = hl_document_get_source (hl_preview_get_document (self->preview));
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  float scale = hl_canvas_get_scale (self);
  int whole_scale = MAX ((int) scale, 1);
  HlView *view = &self->view;

  view->size = hl_canvas_get_device_size (self);
  view->checker_size = (int) lroundf (scale * CHECKER_SIZE);
  view->checker_greys[0] = dark ? 0x38 : 0xff;
  view->checker_greys[1] = dark ? 0x4c : 0xd8;
  /* Only a whole factor keeps a small picture's pixels all of one size. */
  if (source != NULL)
    view->max_fit_zoom =
        CLAMP (MIN (view->size.width / source->width, view->size.height / source->height),
               whole_scale, MAX_FIT_ZOOM * whole_scale);

  hl_preview_set_view (self->preview, view, self->split);
  gtk_widget_queue_draw (widget);
}

/* Shows the picture at @zoom, with its @point under the widget's @anchor. */
static void
pin (HlCanvas *self, double zoom, graphene_point_t point, graphene_point_t anchor)
{
  HlSize size = place (self).picture;
  graphene_point_t middle = get_middle (self);

  self->view.zoom = zoom;
  self->view.centre_x =
      (point.x + (middle.x - anchor.x) * hl_canvas_get_scale (self) / zoom) / size.width;
  self->view.centre_y =
      (point.y + (middle.y - anchor.y) * hl_canvas_get_scale (self) / zoom) / size.height;
  hl_canvas_update_view (self);
  hl_canvas_update_zoom (self);
}

gboolean
hl_canvas_to_picture (HlCanvas *self, graphene_point_t point, graphene_point_t *result)
{
  HlPlacement at = place (self);

  result->x = (float) ((point.x * hl_canvas_get_scale (self) - (float) at.left) / at.zoom);
  result->y = (float) ((point.y * hl_canvas_get_scale (self) - (float) at.top) / at.zoom);
  return self->picture != NULL && result->x >= 0 && result->x < (float) at.picture.width
         && result->y >= 0 && result->y < (float) at.picture.height;
}

graphene_point_t
hl_canvas_from_picture (HlCanvas *self, graphene_point_t point)
{
  HlPlacement at = place (self);

  return GRAPHENE_POINT_INIT ((float) (at.left + at.zoom * point.x) / hl_canvas_get_scale (self),
                              (float) (at.top + at.zoom * point.y) / hl_canvas_get_scale (self));
}

double
hl_canvas_get_zoom (HlCanvas *self)
{
  return place (self).zoom;
}

void
hl_canvas_set_zoom (HlCanvas *self, double zoom)
{
  if (zoom > 0)
    {
      hl_canvas_zoom_at (self, zoom, get_middle (self));
      return;
    }
  self->view.zoom = 0;
  self->view.centre_x = self->view.centre_y = 0.5;
  hl_canvas_update_view (self);
  hl_canvas_update_zoom (self);
}

void
hl_canvas_zoom_at (HlCanvas *self, double zoom, graphene_point_t anchor)
{
  HlView fitted = self->view;
  graphene_point_t point;
  double fit;

  if (self->picture == NULL)
    return;

  /* Zooming out ends at the fit, or at 100 % for a picture that fitting enlarges. */
  fitted.zoom = 0;
  fit = hl_view_place (&fitted, place (self).picture).zoom;
  if (zoom < 1 && fit > 1)
    zoom = 1;
  else if (zoom < 1 && zoom <= fit)
    {
      hl_canvas_set_zoom (self, 0);
      return;
    }
  hl_canvas_to_picture (self, anchor, &point);
  pin (self, MIN (zoom, MAX_ZOOM * hl_canvas_get_scale (self)), point, anchor);
}

void
hl_canvas_step_zoom (HlCanvas *self, int direction)
{
  double level = log2 (hl_canvas_get_zoom (self));

  /* The margin passes over a power of two that is too near to be worth a step. */
  hl_canvas_set_zoom (self,
                      exp2 (direction > 0 ? floor (level + 0.1) + 1 : ceil (level - 0.1) - 1));
}

void
hl_canvas_pan (HlCanvas *self, double dx, double dy)
{
  graphene_point_t corner;

  if (self->view.zoom == 0)
    return;
  hl_canvas_to_picture (self, GRAPHENE_POINT_INIT (0, 0), &corner);
  pin (self, self->view.zoom, corner, GRAPHENE_POINT_INIT ((float) dx, (float) dy));
}

void
hl_canvas_reveal (HlCanvas *self, graphene_point_t point)
{
  graphene_point_t at = hl_canvas_from_picture (self, point);
  graphene_point_t middle = get_middle (self);
  float dx = CLAMP (at.x, middle.x / 4, middle.x * 7 / 4) - at.x;
  float dy = CLAMP (at.y, middle.y / 4, middle.y * 7 / 4) - at.y;

  if (dx != 0 || dy != 0)
    hl_canvas_pan (self, dx, dy);
}
