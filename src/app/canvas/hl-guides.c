/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/canvas/hl-guides.h"

#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

#define GRID_SPACING 56
#define KNOB_RADIUS 15
#define TAG_MARGIN 12
#define HANDLE_LENGTH 24.0F
#define HANDLE_WIDTH 4.0F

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

  gsk_rounded_rect_init_from_rect (&outline, &rect, fminf (rect.size.width, rect.size.height) / 2);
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

/* Hangs @text under (@x, @y): to the left if @side is negative, to the right if it is positive. */
static void
draw_tag (GtkWidget *widget, GtkSnapshot *snapshot, const char *text, float x, float y, int side)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, text);
  int width, height;
  graphene_rect_t pill;

  pango_layout_get_pixel_size (layout, &width, &height);
  pill = GRAPHENE_RECT_INIT (-TAG_MARGIN, -4, (float) width + 2 * TAG_MARGIN, (float) height + 8);
  x += roundf ((float) (side - 1) * (float) width / 2) + (float) (side * 2 * TAG_MARGIN);

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (x, y + TAG_MARGIN + 4));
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

  draw_tag (widget, snapshot, _ ("Before"), x, 0, -1);
  draw_tag (widget, snapshot, _ ("After"), x, 0, 1);
}

/* Paints @colour over what is in @outer and not in @inner. */
static void
fill_around (GtkSnapshot *snapshot,
             const GdkRGBA *colour,
             graphene_rect_t outer,
             graphene_rect_t inner)
{
  const float top = inner.origin.y, bottom = top + inner.size.height;
  const float left = inner.origin.x, right = left + inner.size.width;
  const float x = outer.origin.x, y = outer.origin.y;

  fill (snapshot, colour, x, y, outer.size.width, top - y);
  fill (snapshot, colour, x, bottom, outer.size.width, y + outer.size.height - bottom);
  fill (snapshot, colour, x, top, left - x, bottom - top);
  fill (snapshot, colour, right, top, x + outer.size.width - right, bottom - top);
}

static graphene_rect_t
grow (graphene_rect_t rect, float margin)
{
  return *graphene_rect_inset (&rect, -margin, -margin);
}

static void
draw_thirds (GtkSnapshot *snapshot, graphene_rect_t frame)
{
  for (int i = 1; i <= 2; i++)
    {
      const float x = frame.origin.x + roundf ((float) i * frame.size.width / 3);
      const float y = frame.origin.y + roundf ((float) i * frame.size.height / 3);

      fill (snapshot, &light, x, frame.origin.y, 1, frame.size.height);
      fill (snapshot, &shade, x + 1, frame.origin.y, 1, frame.size.height);
      fill (snapshot, &light, frame.origin.x, y, frame.size.width, 1);
      fill (snapshot, &shade, frame.origin.x, y + 1, frame.size.width, 1);
    }
}

/* They lie just outside the frame, and hide nothing that is kept. Each side has one at both ends,
 * which meet their neighbours in a corner, and one in the middle if there is room. */
static void
draw_handles (GtkSnapshot *snapshot, graphene_rect_t frame)
{
  const graphene_rect_t rim = grow (frame, HANDLE_WIDTH);
  const float x = rim.origin.x, y = rim.origin.y, width = rim.size.width, height = rim.size.height;
  const float length = fminf (HANDLE_LENGTH, floorf (fminf (width, height) / 2));

  for (int place = 0; place <= 2; place++)
    for (int side = 0; side <= 1; side++)
      {
        if (place != 1 || width > 4 * length)
          fill_pill (snapshot, &white,
                     GRAPHENE_RECT_INIT (x + roundf ((float) place * (width - length) / 2),
                                         y + (float) side * (height - HANDLE_WIDTH), length,
                                         HANDLE_WIDTH));
        if (place != 1 || height > 4 * length)
          fill_pill (snapshot, &white,
                     GRAPHENE_RECT_INIT (x + (float) side * (width - HANDLE_WIDTH),
                                         y + roundf ((float) place * (height - length) / 2),
                                         HANDLE_WIDTH, length));
      }
}

void
hl_guides_draw_frame (GtkWidget *widget,
                      GtkSnapshot *snapshot,
                      const graphene_rect_t *area,
                      const graphene_rect_t *frame,
                      gboolean with_thirds,
                      const char *label)
{
  const GdkRGBA veil = { 0.106F, 0.106F, 0.106F, with_thirds ? 0.55F : 0.72F };
  const graphene_rect_t view = GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                                   (float) gtk_widget_get_height (widget));
  const float x = roundf (frame->origin.x), y = roundf (frame->origin.y);
  const graphene_rect_t sharp =
      GRAPHENE_RECT_INIT (x, y, roundf (frame->origin.x + frame->size.width) - x,
                          roundf (frame->origin.y + frame->size.height) - y);
  const graphene_rect_t reach = grow (view, HANDLE_WIDTH);
  graphene_rect_t seen;

  fill_around (snapshot, &veil, grow (*area, 2), sharp);
  gtk_snapshot_push_clip (snapshot, &reach);
  fill_around (snapshot, &light, grow (sharp, 1), sharp);
  if (with_thirds)
    draw_thirds (snapshot, sharp);
  draw_handles (snapshot, sharp);
  gtk_snapshot_pop (snapshot);
  if (graphene_rect_intersection (&sharp, &view, &seen))
    draw_tag (widget, snapshot, label, roundf (seen.origin.x + seen.size.width / 2),
              seen.origin.y - (seen.origin.y > 4 * TAG_MARGIN ? 4.5F * TAG_MARGIN : 0), 0);
}
