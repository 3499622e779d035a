/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"

/* Where a picture lies on the canvas or in a loupe, in device pixels. A picture of another size is
 * stretched to the same place. */
typedef struct
{
  double left, top, width, height;
  HlRect clip; /* the part that shows */
  int line;    /* the width of a thin line, which grows with the font */
  int em;
} HlProjection;

/* FALSE if none of a picture shows. */
gboolean hl_projection_init (HlProjection *self, HlCanvas *canvas);

gboolean hl_projection_equal (const HlProjection *self, const HlProjection *other);

/* The side of one pixel of a picture of @size. */
double hl_projection_get_zoom (const HlProjection *self, HlSize size);

/* Where @pixels of a picture of @size lie; at least one device pixel. */
HlRect hl_projection_place (const HlProjection *self, HlSize size, HlRect pixels);

/* The same for a region, of which only the part near the clip is kept. */
cairo_region_t *
hl_projection_place_region (const HlProjection *self, HlSize size, const cairo_region_t *pixels);

/* The column or the row under a device pixel, or the nearest. */
int hl_projection_find_column (const HlProjection *self, HlSize size, int x);
int hl_projection_find_row (const HlProjection *self, HlSize size, int y);

HlRect hl_region_get_bounds (const cairo_region_t *region);

static inline graphene_rect_t
hl_rect_to_graphene (HlRect rect)
{
  return GRAPHENE_RECT_INIT ((float) rect.x, (float) rect.y, (float) rect.width,
                             (float) rect.height);
}
