/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/canvas/hl-pixel-grid.h"

#include "app/widgets/hl-widgets.h"
#include "core/hl-pixel-value.h"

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
lay_out_level (GtkWidget *canvas, const char *text, float side)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (canvas, text);
  PangoFontDescription *font = pango_font_description_from_string ("Monospace");

  pango_font_description_set_absolute_size (font, MIN (side / 4.2, 22) * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  return layout;
}

/* Red, green, blue and any alpha, one above the other. @layouts has one for each text so far. */
static void
draw_pixel (GtkWidget *canvas,
            GtkSnapshot *snapshot,
            HlPixelValue value,
            graphene_point_t corner,
            float side,
            GHashTable *layouts)
{
  const double alpha = value.levels[3] / 255;
  /* The checkerboard is taken for middle grey. */
  double luminance =
      MIN (hl_pixel_value_get_luminance (&value) / 1000, 255) * alpha + 128 * (1 - alpha);
  GdkRGBA ink = luminance >= 120 ? (GdkRGBA){ 0, 0, 0, 1 } : (GdkRGBA){ 1, 1, 1, 1 };
  int lines = alpha < 1 ? 4 : 3;

  for (int i = 0; i < lines; i++)
    {
      g_autofree char *text =
          g_strdup_printf ("%.*f", hl_pixel_value_count_decimals (&value, i), value.levels[i]);
      PangoLayout *layout = g_hash_table_lookup (layouts, text);
      int width, height;

      if (layout == NULL)
        {
          layout = lay_out_level (canvas, text, side);
          g_hash_table_insert (layouts, g_steal_pointer (&text), layout);
        }
      pango_layout_get_pixel_size (layout, &width, &height);
      gtk_snapshot_save (snapshot);
      gtk_snapshot_translate (
          snapshot,
          &GRAPHENE_POINT_INIT (roundf (corner.x + (side - width) / 2),
                                roundf (corner.y + side * (i + 1) / (lines + 1) - height / 2.0f)));
      gtk_snapshot_append_layout (snapshot, layout, &ink);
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
  g_autoptr (GHashTable) layouts =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);

  for (int y = 0; y < values->height; y++)
    for (int x = 0; x < values->width; x++)
      draw_pixel (canvas, snapshot, hl_pixel_value_at (values, x, y),
                  GRAPHENE_POINT_INIT (origin.x + x * side, origin.y + y * side), side, layouts);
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
