/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/canvas/hl-guides.h"

#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

#define GRID_SPACING 56
#define KNOB_RADIUS 15
#define TAG_MARGIN 12

static const GdkRGBA white = { 1, 1, 1, 1 };
static const GdkRGBA light = { 1, 1, 1, 0.55F };
static const GdkRGBA shade = { 0, 0, 0, 0.25F };
static const GdkRGBA dark = { 0, 0, 0, 0.7F };

static void
fill (GtkSnapshot *snapshot, const GdkRGBA *colour, float x, float y, float width, float height)
{
  gtk_snapshot_append_color (snapshot, colour, &GRAPHENE_RECT_INIT (x, y, width, height));
}

static void
fill_pill (GtkSnapshot *snapshot, const GdkRGBA *colour, graphene_rect_t rect)
{
  GskRoundedRect outline;

  gsk_rounded_rect_init_from_rect (&outline, &rect, rect.size.height / 2);
  gtk_snapshot_push_rounded_clip (snapshot, &outline);
  gtk_snapshot_append_color (snapshot, colour, &rect);
  gtk_snapshot_pop (snapshot);
}

/* A dark picture would merge with the surround. The line lies outside it, and hides no pixel. */
void
hl_guides_draw_edge (GtkWidget *widget, GtkSnapshot *snapshot, const graphene_rect_t *area)
{
  const GdkRGBA colour = { 1, 1, 1, 0.3F };
  float scale = hl_widget_get_screen_scale (widget);
  float width = MAX (floorf (scale), 1) / scale;
  GskRoundedRect outline;

  gsk_rounded_rect_init_from_rect (&outline, area, 0);
  graphene_rect_inset (&outline.bounds, -width, -width);
  gtk_snapshot_append_border (snapshot, &outline, (float[]){ width, width, width, width },
                              (GdkRGBA[]){ colour, colour, colour, colour });
}

void
hl_guides_draw_grid (GtkWidget *widget, GtkSnapshot *snapshot, const graphene_rect_t *area)
{
  int width = gtk_widget_get_width (widget);
  int height = gtk_widget_get_height (widget);

  gtk_snapshot_push_clip (snapshot, area);
  for (int x = width / 2 % GRID_SPACING; x < width; x += GRID_SPACING)
    {
      fill (snapshot, &light, (float) x, 0, 1, (float) height);
      fill (snapshot, &shade, (float) x + 1, 0, 1, (float) height);
    }
  for (int y = height / 2 % GRID_SPACING; y < height; y += GRID_SPACING)
    {
      fill (snapshot, &light, 0, (float) y, (float) width, 1);
      fill (snapshot, &shade, 0, (float) y + 1, (float) width, 1);
    }
  gtk_snapshot_pop (snapshot);
}

/* Puts @text beside the divider at @x: to its left if @side is negative, else to its right. */
static void
draw_tag (GtkWidget *widget, GtkSnapshot *snapshot, const char *text, float x, int side)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, text);
  int width, height;
  graphene_rect_t pill;

  pango_layout_get_pixel_size (layout, &width, &height);
  pill = GRAPHENE_RECT_INIT (-TAG_MARGIN, -4, (float) width + 2 * TAG_MARGIN, (float) height + 8);
  x += side < 0 ? -(float) width - 2 * TAG_MARGIN : 2 * TAG_MARGIN;

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (x, TAG_MARGIN + 4));
  fill_pill (snapshot, &dark, pill);
  gtk_snapshot_append_layout (snapshot, layout, &white);
  gtk_snapshot_restore (snapshot);
}

void
hl_guides_draw_divider (GtkWidget *widget, GtkSnapshot *snapshot, float x)
{
  float height = (float) gtk_widget_get_height (widget);
  float y = roundf (height / 2);
  graphene_rect_t knob =
      GRAPHENE_RECT_INIT (x - KNOB_RADIUS, y - KNOB_RADIUS, 2 * KNOB_RADIUS, 2 * KNOB_RADIUS);

  fill (snapshot, &shade, x - 2, 0, 4, height);
  fill (snapshot, &white, x - 1, 0, 2, height);
  fill_pill (snapshot, &shade, knob);
  fill_pill (snapshot, &white, *graphene_rect_inset (&knob, 1, 1));
  fill (snapshot, &dark, x - 4, y - 6, 2, 12);
  fill (snapshot, &dark, x + 2, y - 6, 2, 12);

  draw_tag (widget, snapshot, _ ("Before"), x, -1);
  draw_tag (widget, snapshot, _ ("After"), x, 1);
}
