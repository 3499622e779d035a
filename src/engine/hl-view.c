/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-view.h"

#include <math.h>

/* A placement along one axis. */
typedef struct
{
  int offset;
  int first, count;  /* the picture's pixels that are visible */
  int start, length; /* the view's pixels that they cover */
} Span;

static Span
place (int view, int picture, double zoom, double centre)
{
  int extent = MAX ((int) lround (picture * zoom), 1);
  Span span = { (view - extent) / 2, 0, picture, (view - extent) / 2, extent };

  if (extent > view)
    {
      span.offset = (int) CLAMP (lround (view / 2.0 - centre * extent), view - extent, 0);
      span.first = MIN ((int) (-span.offset / zoom), picture - 1);
      span.count = MIN ((int) ceil ((view - span.offset) / zoom), picture) - span.first;
      span.start = 0;
      span.length = view;
    }
  return span;
}

HlPlacement
hl_view_place (const HlView *self, HlSize picture)
{
  HlSize view = { MAX (self->size.width, 1), MAX (self->size.height, 1) };
  double fit = MIN ((double) view.width / picture.width, (double) view.height / picture.height);
  double zoom = self->zoom > 0 ? self->zoom : MIN (fit, MAX (self->max_fit_zoom, 1));
  Span x = place (view.width, picture.width, zoom, self->centre_x);
  Span y = place (view.height, picture.height, zoom, self->centre_y);

  return (HlPlacement){
    .picture = picture,
    .zoom = zoom,
    .left = x.offset,
    .top = y.offset,
    .region = { x.first, y.first, x.count, y.count },
    .area = { x.start, y.start, x.length, y.length },
  };
}

/* Maps each view pixel along the span to the index of the pixel that it shows, out of @given. */
static int *
map_span (Span span, double zoom, int given)
{
  int *map = g_new (int, span.length);

  for (int i = 0; i < span.length; i++)
    {
      double position = zoom >= 1 ? (span.start + i + 0.5 - span.offset) / zoom - span.first
                                  : (i + 0.5) * given / span.length;

      map[i] = CLAMP ((int) position, 0, given - 1);
    }
  return map;
}

static void
pack_opaque (const guint8 *row, const int *columns, int count, guint8 *rgb)
{
  /* Four bytes move faster than three, and the next pixel overwrites the fourth. */
  for (int x = 0; x < count; x++, rgb += 3)
    memcpy (rgb, row + 4 * (gsize) columns[x], 4);
}

static void
pack_over_checks (const HlView *self,
                  const guint8 *row,
                  const int *columns,
                  HlRect line,
                  guint8 *rgb)
{
  const int side = MAX (self->checker_size, 1);

  for (int x = 0; x < line.width;)
    {
      int square = (line.x + x) / side;
      int grey = self->checker_greys[(square + line.y / side) & 1];

      for (int end = MIN ((square + 1) * side - line.x, line.width); x < end; x++, rgb += 3)
        {
          const guint8 *pixel = row + 4 * (gsize) columns[x];

          if (pixel[3] == 255)
            memcpy (rgb, pixel, 4);
          else if (pixel[3] == 0)
            memset (rgb, grey, 4);
          else
            for (int c = 0; c < 3; c++)
              rgb[c] = (guint8) ((pixel[c] * pixel[3] + grey * (255 - pixel[3]) + 127) / 255);
        }
    }
}

/* Row @y as the screen takes it: the image's own, or else made in @room, which holds two rows. */
static const guint8 *
get_row (const HlImage *pixels, int y, HlColourTransform *colours, guint8 *room)
{
  const gsize width = (gsize) pixels->width;
  const guint8 *row = hl_image_address (pixels, 0, y);

  if (pixels->type == HL_PIXELS_FLOATS)
    {
      hl_image_read_bytes (pixels, 0, y, pixels->width, room + 4 * width);
      row = room + 4 * width;
    }
  if (colours == NULL)
    return row;
  hl_colour_transform_apply (colours, row, room, width);
  return room;
}

GBytes *
hl_view_compose (const HlView *self,
                 const HlPlacement *placement,
                 const HlImage *pixels,
                 HlColourTransform *colours)
{
  const HlRect area = placement->area;
  const HlRect region = placement->region;
  const gsize stride = 3 * (gsize) area.width;
  g_autofree int *columns =
      map_span ((Span){ placement->left, region.x, region.width, area.x, area.width },
                placement->zoom, pixels->width);
  g_autofree int *rows =
      map_span ((Span){ placement->top, region.y, region.height, area.y, area.height },
                placement->zoom, pixels->height);
  g_autofree guint8 *two_rows = g_malloc_n (2 * (gsize) pixels->width, 4);
  const guint8 *row = NULL;
  guint8 *rgb = g_malloc (stride * (gsize) area.height + 1);

  for (int y = 0; y < area.height; y++)
    {
      if (y == 0 || rows[y] != rows[y - 1])
        row = get_row (pixels, rows[y], colours, two_rows);
      if (pixels->opaque)
        pack_opaque (row, columns, area.width, rgb + stride * (gsize) y);
      else
        pack_over_checks (self, row, columns, (HlRect){ area.x, area.y + y, area.width, 1 },
                          rgb + stride * (gsize) y);
    }
  return g_bytes_new_take (rgb, stride * (gsize) area.height);
}
