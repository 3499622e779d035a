/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

typedef struct
{
  int width, height;
} HlSize;

/* Whole pixels: x … x + width − 1 by y … y + height − 1, row 0 on top. */
typedef struct
{
  int x, y, width, height;
} HlRect;

static inline gboolean
hl_size_equal (HlSize a, HlSize b)
{
  return a.width == b.width && a.height == b.height;
}

static inline gsize
hl_size_area (HlSize size)
{
  return (gsize) size.width * (gsize) size.height;
}

static inline gboolean
hl_size_fits (HlSize size, HlSize limit)
{
  return size.width <= limit.width && size.height <= limit.height;
}

/* How many parts of @part cover @total. */
static inline int
hl_count_parts (int total, int part)
{
  return (total + part - 1) / part;
}

static inline HlRect
hl_rect_of_size (HlSize size)
{
  return (HlRect){ 0, 0, size.width, size.height };
}

static inline HlSize
hl_rect_size (HlRect rect)
{
  return (HlSize){ rect.width, rect.height };
}

static inline gboolean
hl_rect_contains (HlRect outer, HlRect inner)
{
  return inner.x >= outer.x && inner.x + inner.width <= outer.x + outer.width && inner.y >= outer.y
         && inner.y + inner.height <= outer.y + outer.height;
}

static inline HlRect
hl_rect_grow (HlRect rect, int margin)
{
  return (HlRect){ rect.x - margin, rect.y - margin, rect.width + 2 * margin,
                   rect.height + 2 * margin };
}

/* The part of @rect inside an image of @size or, where they do not meet, the nearest edge pixels:
 * never empty. */
static inline HlRect
hl_rect_clamp (HlRect rect, HlSize size)
{
  int left = CLAMP (rect.x, 0, size.width - 1);
  int top = CLAMP (rect.y, 0, size.height - 1);
  int right = CLAMP (rect.x + rect.width, left + 1, size.width);
  int bottom = CLAMP (rect.y + rect.height, top + 1, size.height);

  return (HlRect){ left, top, right - left, bottom - top };
}
