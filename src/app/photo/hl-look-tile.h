/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-recipe.h"

#include <gtk/gtk.h>

#define HL_LOOK_TILE_SIDE 62 /* of its thumbnail */

typedef enum
{
  HL_LOOK_NONE,
  HL_LOOK_AUTO, /* what a photo starts with */
  HL_LOOK_NAMED,
} HlLookKind;

/* A look's button, with its thumbnail and its title. */
#define HL_TYPE_LOOK_TILE (hl_look_tile_get_type ())
G_DECLARE_FINAL_TYPE (HlLookTile, hl_look_tile, HL, LOOK_TILE, GtkToggleButton)

/* Only a named look has a @name. @summary is nullable. */
HlLookTile *
hl_look_tile_new (HlLookKind kind, const char *name, const char *title, const char *summary);

/* Reads the look, for the picture @source. It is safe on any thread. */
HlRecipe *hl_look_tile_load (HlLookTile *self, const HlImage *source, GError **error);

/* The look as it was last read, or NULL. Setting takes @look over. */
const HlRecipe *hl_look_tile_get_look (HlLookTile *self);
void hl_look_tile_set_look (HlLookTile *self, HlRecipe *look);

/* Both are nullable. With an @error, or a look that has a kernel, the tile warns and says why. */
void hl_look_tile_show (HlLookTile *self, GdkTexture *thumbnail, const GError *error);
