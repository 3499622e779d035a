/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/examine/hl-projection.h"

#include "app/widgets/hl-widgets.h"

#include <math.h>

#define LINES_PER_EM 15.0

static double
get_font_pixels (GtkWidget *widget)
{
  const PangoFontDescription *font =
      pango_context_get_font_description (gtk_widget_get_pango_context (widget));
  const double size = pango_units_to_double (pango_font_description_get_size (font));

  return pango_font_description_get_size_is_absolute (font) ? size : size * 96 / 72;
}

gboolean
hl_projection_init (HlProjection *self, HlCanvas *canvas)
{
  GtkWidget *widget = GTK_WIDGET (canvas);
  const HlRendering *picture = hl_canvas_get_picture (canvas);
  const float scale = hl_widget_get_screen_scale (widget);
  const graphene_point_t corner = hl_canvas_from_picture (canvas, *graphene_point_zero ());
  const double em = scale * get_font_pixels (widget);
  GdkRectangle whole, clip = { 0, 0, (int) (scale * (float) gtk_widget_get_width (widget)),
                               (int) (scale * (float) gtk_widget_get_height (widget)) };

  if (picture == NULL)
    return FALSE;
  *self = (HlProjection){
    .left = roundf (scale * corner.x),
    .top = roundf (scale * corner.y),
    .width = hl_canvas_get_zoom (canvas) * picture->placement.picture.width,
    .height = hl_canvas_get_zoom (canvas) * picture->placement.picture.height,
    .line = MAX (1, (int) lround (em / LINES_PER_EM)),
    .em = (int) lround (em),
  };
  whole = (GdkRectangle){ (int) self->left, (int) self->top, (int) lround (self->width),
                          (int) lround (self->height) };
  if (!gdk_rectangle_intersect (&whole, &clip, &clip))
    return FALSE;
  self->clip = (HlRect){ clip.x, clip.y, clip.width, clip.height };
  return TRUE;
}

gboolean
hl_projection_equal (const HlProjection *self, const HlProjection *other)
{
  return self->left == other->left && self->top == other->top && self->width == other->width
         && self->height == other->height && self->em == other->em
         && hl_rect_contains (self->clip, other->clip)
         && hl_rect_contains (other->clip, self->clip);
}

double
hl_projection_get_zoom (const HlProjection *self, HlSize size)
{
  return MIN (self->width / size.width, self->height / size.height);
}

HlRect
hl_projection_place (const HlProjection *self, HlSize size, HlRect pixels)
{
  const double across = self->width / size.width, down = self->height / size.height;
  const int left = (int) lround (self->left + across * pixels.x);
  const int top = (int) lround (self->top + down * pixels.y);
  const int right = (int) lround (self->left + across * (pixels.x + pixels.width));
  const int bottom = (int) lround (self->top + down * (pixels.y + pixels.height));

  return (HlRect){ left, top, MAX (right - left, 1), MAX (bottom - top, 1) };
}

cairo_region_t *
hl_projection_place_region (const HlProjection *self, HlSize size, const cairo_region_t *pixels)
{
  const HlRect near = hl_rect_grow (self->clip, self->em);
  const GdkRectangle kept = { near.x, near.y, near.width, near.height };
  g_autofree GdkRectangle *parts = g_new (GdkRectangle, cairo_region_num_rectangles (pixels));
  int count = 0;

  for (int i = 0; i < cairo_region_num_rectangles (pixels); i++)
    {
      GdkRectangle part;
      HlRect at;

      cairo_region_get_rectangle (pixels, i, &part);
      at = hl_projection_place (self, size, (HlRect){ part.x, part.y, part.width, part.height });
      count += gdk_rectangle_intersect (&(GdkRectangle){ at.x, at.y, at.width, at.height }, &kept,
                                        &parts[count]);
    }
  return cairo_region_create_rectangles (parts, count);
}

int
hl_projection_find_column (const HlProjection *self, HlSize size, int x)
{
  return (int) CLAMP ((x + 0.5 - self->left) * size.width / self->width, 0, size.width - 1);
}

int
hl_projection_find_row (const HlProjection *self, HlSize size, int y)
{
  return (int) CLAMP ((y + 0.5 - self->top) * size.height / self->height, 0, size.height - 1);
}

HlRect
hl_region_get_bounds (const cairo_region_t *region)
{
  cairo_rectangle_int_t bounds;

  cairo_region_get_extents (region, &bounds);
  return (HlRect){ bounds.x, bounds.y, bounds.width, bounds.height };
}
