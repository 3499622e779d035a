/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/examine/hl-sector-chart.h"

#include "app/examine/hl-ink.h"

#include <math.h>

#define MIN_COLUMNS 4

static void
draw_sector (cairo_t *cr, const HlSector *sector, double width, double height)
{
  const GdkRGBA used = hl_ink_get_colour (HL_INK_ITEM_READS);
  const GdkRGBA unused = hl_ink_get_fill (HL_INK_GROUP_READS);

  gdk_cairo_set_source_rgba (cr, &unused);
  cairo_rectangle (cr, 0, 0, width, height);
  cairo_fill (cr);
  gdk_cairo_set_source_rgba (cr, &used);
  for (guint byte = 0; byte < HL_SECTOR_BYTES; byte++)
    if (sector->used >> byte & 1)
      cairo_rectangle (cr, byte * width / HL_SECTOR_BYTES, 0, width / HL_SECTOR_BYTES, height);
  cairo_fill (cr);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const HlWarpAccess *access = ((const HlSpotlightState *) data)->access;
  const GdkRGBA ground = hl_ink_get_colour (HL_INK_WAITING);
  const int count = access != NULL ? (int) access->sectors->len : 0;
  const int columns = MAX (MIN_COLUMNS, (int) ceil (sqrt (2.0 * count)));
  const int rows = MAX (hl_count_parts (count, columns), 1);
  const double gap = MAX (2, round (height / 14.0));
  const double across = (width - gap) / columns, down = (height - gap) / rows;

  gdk_cairo_set_source_rgba (cr, &ground);
  cairo_paint (cr);
  for (int i = 0; i < count; i++)
    {
      const int column = i % columns, row = i / columns;

      cairo_save (cr);
      cairo_translate (cr, round (gap + column * across), round (gap + row * down));
      draw_sector (cr, &g_array_index (access->sectors, HlSector, i), floor (across - gap),
                   floor (down - gap));
      cairo_restore (cr);
    }
}

void
hl_sector_chart_prepare (GtkDrawingArea *area, const HlSpotlightState *state)
{
  gtk_drawing_area_set_draw_func (area, draw, (gpointer) state, NULL);
}
