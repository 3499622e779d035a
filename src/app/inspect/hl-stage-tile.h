/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* One stage in the strip: a thumbnail, a title and a time. */
#define HL_TYPE_STAGE_TILE (hl_stage_tile_get_type ())
G_DECLARE_FINAL_TYPE (HlStageTile, hl_stage_tile, HL, STAGE_TILE, GtkToggleButton)

void hl_stage_tile_set_title (HlStageTile *self, const char *title);
void hl_stage_tile_set_time (HlStageTile *self, const char *time);

gboolean hl_stage_tile_has_thumbnail (HlStageTile *self);
void hl_stage_tile_set_thumbnail (HlStageTile *self, GdkPaintable *thumbnail);
