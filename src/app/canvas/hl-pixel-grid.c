/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/canvas/hl-pixel-grid.h"

#include "app/widgets/hl-widgets.h"

#include <math.h>

/* A pixel's side, in the widget's coordinates. */
#define GRID_FROM 16
#define VALUES_FROM 40
#define COMFORTABLE 48

static void
draw_lines (GtkSnapshot *snapshot, graphene_point_t origin, float side, HlSize count, float width)
{
  static const GdkRGBA grey = { 0.5f, 0.5f, 0.5f, 0.5f };

  for (int x = 1; x < count.width; x++)
    gtk_snapshot_append_color (
        snapshot, &grey,
        &GRAPHENE_RECT_INIT (origin.x + x * side, origin.y, width, count.height * side));
  for (int y = 1; y < count.height; y++)
    gtk_snapshot_append_color (
        snapshot, &grey,
        &GRAPHENE_RECT_INIT (origin.x, origin.y + y * side, count.width * side, width));
}

static PangoLayout *
lay_out_level (GtkWidget *canvas, int level, float side)
{
  g_autofree char *text = g_strdup_printf ("%d", level);
  PangoLayout *layout = gtk_widget_create_pango_layout (canvas, text);
  PangoFontDescription *font = pango_font_description_from_string ("Monospace");

  pango_font_description_set_absolute_size (font, MIN (side / 4.2, 22) * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  return layout;
}

/* Red, green, blue and any alpha, one above the other. @layouts has one for each level. */
static void
draw_pixel (GtkWidget *canvas,
            GtkSnapshot *snapshot,
            const guint8 *rgba,
            graphene_point_t corner,
            float side,
            PangoLayout **layouts)
{
  /* The checkerboard is taken for middle grey. */
  int luminance = (hl_pixel_get_luminance (rgba) / 1000 * rgba[3] + 128 * (255 - rgba[3])) / 255;
  GdkRGBA ink = luminance >= 120 ? (GdkRGBA){ 0, 0, 0, 1 } : (GdkRGBA){ 1, 1, 1, 1 };
  int lines = rgba[3] < 255 ? 4 : 3;

  for (int i = 0; i < lines; i++)
    {
      int width, height;

      if (layouts[rgba[i]] == NULL)
        layouts[rgba[i]] = lay_out_level (canvas, rgba[i], side);
      pango_layout_get_pixel_size (layouts[rgba[i]], &width, &height);
      gtk_snapshot_save (snapshot);
      gtk_snapshot_translate (
          snapshot,
          &GRAPHENE_POINT_INIT (roundf (corner.x + (side - width) / 2),
                                roundf (corner.y + side * (i + 1) / (lines + 1) - height / 2.0f)));
      gtk_snapshot_append_layout (snapshot, layouts[rgba[i]], &ink);
      gtk_snapshot_restore (snapshot);
    }
}

static void
draw_values (GtkWidget *canvas,
             GtkSnapshot *snapshot,
             const HlImage *values,
             graphene_point_t origin,
             float side)
{
  PangoLayout *layouts[256] = { NULL };

  for (int y = 0; y < values->height; y++)
    for (int x = 0; x < values->width; x++)
      draw_pixel (canvas, snapshot, hl_image_pixel (values, x, y),
                  GRAPHENE_POINT_INIT (origin.x + x * side, origin.y + y * side), side, layouts);
  for (gsize i = 0; i < G_N_ELEMENTS (layouts); i++)
    g_clear_object (&layouts[i]);
}

static void
draw (HlCanvas *canvas, GtkSnapshot *snapshot)
{
  const HlRendering *picture = hl_canvas_get_picture (canvas);
  float scale = hl_widget_get_screen_scale (GTK_WIDGET (canvas));
  graphene_point_t origin;
  HlRect region;
  float side;

  if (picture == NULL || picture->values == NULL)
    return;
  region = picture->placement.region;
  origin = hl_canvas_from_picture (canvas, GRAPHENE_POINT_INIT (region.x, region.y));
  side = (float) hl_canvas_get_zoom (canvas) / scale;
  /* Just after a zoom, the picture at hand may still be a wide view. */
  if (MIN (side, picture->placement.zoom / scale) >= GRID_FROM)
    draw_lines (snapshot, origin, side, hl_rect_size (region), 1 / scale);
  if (MIN (side, picture->placement.zoom / scale) >= VALUES_FROM)
    draw_values (GTK_WIDGET (canvas), snapshot, picture->values, origin, side);
}

void
hl_pixel_grid_add_to (HlCanvas *canvas)
{
  g_signal_connect (canvas, "draw", G_CALLBACK (draw), NULL);
}

void
hl_pixel_grid_zoom_to (HlCanvas *canvas, int x, int y)
{
  GtkWidget *widget = GTK_WIDGET (canvas);
  float reach_x = (float) gtk_widget_get_width (widget) / (3 * COMFORTABLE);
  float reach_y = (float) gtk_widget_get_height (widget) / (3 * COMFORTABLE);

  hl_canvas_set_zoom (canvas, roundf (COMFORTABLE * hl_widget_get_screen_scale (widget)));
  /* Its neighbours on both sides should show too. */
  hl_canvas_reveal (canvas, GRAPHENE_POINT_INIT (x + 0.5f - reach_x, y + 0.5f - reach_y));
  hl_canvas_reveal (canvas, GRAPHENE_POINT_INIT (x + 0.5f + reach_x, y + 0.5f + reach_y));
}
