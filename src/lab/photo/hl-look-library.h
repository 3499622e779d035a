/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-recipe.h"

/* The looks that have names: recipes that come with Halation, and those in the user's folder. */

typedef struct
{
  char *name;          /* for hl_look_library_load() */
  char *title;         /* translated, or a file's name in UTF-8 */
  const char *summary; /* translated; NULL for the user's */
} HlNamedLook;

/* An array of HlNamedLook: Halation's, then the user's by name. No recipe is read. */
GArray *hl_look_library_list (void);

/* Reads the user's look called @name or else Halation's. It runs no kernel. */
HlRecipe *hl_look_library_load (const char *name, GError **error);

/* The folder of the user's looks, and the file of one. Neither need exist. */
char *hl_look_library_get_folder (void);
char *hl_look_library_get_path (const char *name);

/* Whether the file at @path, in that folder, is a look. */
gboolean hl_look_library_accepts (const char *path);
