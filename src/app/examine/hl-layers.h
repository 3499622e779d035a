/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/examine/hl-group-map.h"
#include "app/examine/hl-projection.h"

/* Translucent textures for the clip of a projection, to be drawn 1:1. */

/* The borders between groups or, where those are too close, between cells of several. */
GdkTexture *hl_layer_new_grid (const HlProjection *projection, const HlGroupMap *map, float alpha);
HlSize hl_layer_get_grid_cell (const HlProjection *projection, const HlGroupMap *map);

/* Covers the groups that have not finished at @progress. */
GdkTexture *hl_layer_new_replay (const HlProjection *projection,
                                 const HlGroupMap *map,
                                 double progress,
                                 guint32 seed);

/* In these two, no pixel vanishes however far the picture is shrunk. */

/* Hatches the pixels of @findings. If one is @chosen, the others are faint. */
GdkTexture *hl_layer_new_findings (const HlProjection *projection,
                                   const GPtrArray *findings,
                                   const HlFinding *chosen);

/* Veils a picture of @size, but colours each pixel whose error is not 0. The largest is 255. */
GdkTexture *hl_layer_new_errors (const HlProjection *projection, HlSize size, const guint8 *errors);

/* The colour of an error that is this @share of the largest. It grows lighter all the way. */
GdkRGBA hl_layer_get_error_colour (double share);

/* Part of what the canvas shows, enlarged crisply. It is opaque. */
GdkTexture *hl_layer_new_enlargement (const HlProjection *projection, const HlRendering *picture);

void hl_layer_draw (GdkTexture *layer, GtkSnapshot *snapshot, const HlProjection *projection);
