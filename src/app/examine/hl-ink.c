/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/examine/hl-ink.h"

#include "app/examine/hl-footprint.h"
#include "app/widgets/hl-widgets.h"

#include <math.h>

#define ARROW_HEAD 6 /* line widths */

/* The alpha is the fill's. */
static const GdkRGBA inks[] = {
  [HL_INK_GRID] = { 1, 1, 1, 0 },
  [HL_INK_GROUP] = { 1, 1, 1, 0.2f },
  [HL_INK_PIXEL] = { 0.84f, 0.37f, 0, 1 },
  [HL_INK_ITEM_READS] = { 0.94f, 0.89f, 0.26f, 0.72f },
  [HL_INK_GROUP_READS] = { 0.34f, 0.71f, 0.91f, 0.6f },
  [HL_INK_FINDING] = { 1, 0.6f, 0.86f, 0.45f },
  [HL_INK_RUNNING] = { 0.94f, 0.89f, 0.26f, 0.85f },
  [HL_INK_WAITING] = { 0.13f, 0.14f, 0.18f, 0.94f },
  [HL_INK_VEIL] = { 0.07f, 0.08f, 0.11f, 0.5f },
};
static const GdkRGBA shadow = { 0, 0, 0, 0.7f };

GdkRGBA
hl_ink_get_colour (HlInk ink)
{
  return (GdkRGBA){ inks[ink].red, inks[ink].green, inks[ink].blue, 1 };
}

GdkRGBA
hl_ink_get_fill (HlInk ink)
{
  return inks[ink];
}

static void
fill_region (GtkSnapshot *snapshot, const cairo_region_t *region, GdkRGBA colour)
{
  for (int i = 0; i < cairo_region_num_rectangles (region); i++)
    {
      cairo_rectangle_int_t part;
      graphene_rect_t bounds;

      cairo_region_get_rectangle (region, i, &part);
      bounds = hl_rect_to_graphene ((HlRect){ part.x, part.y, part.width, part.height });
      gtk_snapshot_append_color (snapshot, &colour, &bounds);
    }
}

void
hl_ink_fill (HlInk ink, GtkSnapshot *snapshot, const cairo_region_t *region)
{
  fill_region (snapshot, region, inks[ink]);
}

/* What lies outside @region, within @width of it. */
static cairo_region_t *
make_rim (const cairo_region_t *region, int width)
{
  const int count = cairo_region_num_rectangles (region);
  g_autofree GdkRectangle *parts = g_new (GdkRectangle, count);
  cairo_region_t *rim;

  for (int i = 0; i < count; i++)
    {
      GdkRectangle part;

      cairo_region_get_rectangle (region, i, &part);
      parts[i] = (GdkRectangle){ part.x - width, part.y - width, part.width + 2 * width,
                                 part.height + 2 * width };
    }
  rim = cairo_region_create_rectangles (parts, count);
  cairo_region_subtract (rim, region);
  return rim;
}

void
hl_ink_outline (HlInk ink, GtkSnapshot *snapshot, const cairo_region_t *region, int width)
{
  g_autoptr (cairo_region_t) edge = make_rim (region, width + (width + 1) / 2);
  g_autoptr (cairo_region_t) line = make_rim (region, width);

  fill_region (snapshot, edge, shadow);
  fill_region (snapshot, line, hl_ink_get_colour (ink));
}

void
hl_ink_draw_line (HlInk ink,
                  GtkSnapshot *snapshot,
                  graphene_point_t from,
                  graphene_point_t to,
                  int width,
                  gboolean is_arrow)
{
  const GdkRGBA colour = hl_ink_get_colour (ink);
  const float head = (float) (ARROW_HEAD * width);
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (from.x, from.y, to.x - from.x, to.y - from.y);
  cairo_t *cr;

  graphene_rect_inset (&bounds, -head, -head);
  cr = gtk_snapshot_append_cairo (snapshot, &bounds);
  cairo_move_to (cr, from.x, from.y);
  cairo_line_to (cr, to.x, to.y);
  if (is_arrow)
    {
      cairo_translate (cr, to.x, to.y);
      cairo_rotate (cr, atan2f (to.y - from.y, to.x - from.x));
      cairo_move_to (cr, -head, -head / 2);
      cairo_line_to (cr, 0, 0);
      cairo_line_to (cr, -head, head / 2);
    }
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  gdk_cairo_set_source_rgba (cr, &shadow);
  cairo_set_line_width (cr, 2 * width);
  cairo_stroke_preserve (cr);
  gdk_cairo_set_source_rgba (cr, &colour);
  cairo_set_line_width (cr, width);
  cairo_stroke (cr);
  cairo_destroy (cr);
}

void
hl_ink_draw_label (HlInk ink,
                   GtkSnapshot *snapshot,
                   GtkWidget *canvas,
                   const char *text,
                   HlRect subject)
{
  static const GdkRGBA plate_colour = { 0.07f, 0.08f, 0.11f, 0.9f };
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (canvas, text);
  const GdkRGBA colour = hl_ink_get_colour (ink);
  const float scale = hl_widget_get_screen_scale (canvas);
  const float room_x = (float) gtk_widget_get_width (canvas);
  const float room_y = (float) gtk_widget_get_height (canvas);
  graphene_rect_t near = hl_rect_to_graphene (subject);
  graphene_size_t size;
  graphene_point_t at;
  GskRoundedRect plate;
  int width, height;
  float pad;

  graphene_rect_scale (&near, 1 / scale, 1 / scale, &near);
  pango_layout_get_pixel_size (layout, &width, &height);
  pad = roundf ((float) height / 5);
  size = GRAPHENE_SIZE_INIT ((float) width + 4 * pad, (float) height + 2 * pad);
  at = GRAPHENE_POINT_INIT (near.origin.x + (near.size.width - size.width) / 2,
                            near.origin.y - size.height - 2 * pad);
  if (at.y < pad)
    at.y = near.origin.y + near.size.height + 2 * pad;
  at.x = roundf (CLAMP (at.x, pad, room_x - size.width - pad));
  at.y = roundf (CLAMP (at.y, pad, room_y - size.height - pad));

  gtk_snapshot_save (snapshot);
  gtk_snapshot_scale (snapshot, scale, scale);
  gtk_snapshot_translate (snapshot, &at);
  gsk_rounded_rect_init_from_rect (&plate, &(graphene_rect_t){ .size = size }, 2 * pad);
  gtk_snapshot_push_rounded_clip (snapshot, &plate);
  gtk_snapshot_append_color (snapshot, &plate_colour, &plate.bounds);
  gtk_snapshot_pop (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (2 * pad, pad));
  gtk_snapshot_append_layout (snapshot, layout, &colour);
  gtk_snapshot_restore (snapshot);
}

void
hl_ink_draw_swatch (HlInk ink, cairo_t *cr, int width, int height)
{
  const GdkRGBA colour = hl_ink_get_colour (ink);
  const double line = MAX (1, round (height / 12.0));

  cairo_set_source_rgb (cr, 0.27, 0.28, 0.31);
  cairo_paint (cr);
  cairo_set_line_width (cr, line);
  if (ink == HL_INK_GRID)
    {
      cairo_rectangle (cr, -line, -line, floor (width / 2.0) + line / 2, height + 2 * line);
      cairo_rectangle (cr, -line, -line, width + 2 * line, floor (height / 2.0) + line / 2);
    }
  else
    {
      cairo_rectangle (cr, 1.5 * line, 1.5 * line, width - 3 * line, height - 3 * line);
      gdk_cairo_set_source_rgba (cr, &inks[ink]);
      cairo_fill_preserve (cr);
    }
  if (ink == HL_INK_FINDING)
    {
      cairo_move_to (cr, 1.5 * line, height - 1.5 * line);
      cairo_line_to (cr, width - 1.5 * line, 1.5 * line);
    }
  gdk_cairo_set_source_rgba (cr, &colour);
  cairo_stroke (cr);
}
