/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-recipe.h"

/* Every picture along a recipe's way, as an array of HlStageId: the source, then each stage of each
 * step that is on. */
GArray *hl_stage_list_new (const HlRecipe *recipe);

/* The place in @list of the stage that @id really shows. */
guint hl_stage_list_find (const GArray *list, const HlRecipe *recipe, HlStageId id);

/* Translated. A step's result goes by the step's title, and a user's kernel by its file. */
char *hl_stage_list_get_title (const HlRecipe *recipe, HlStageId id);

/* For a file: "1-bloom-bright", or "source". */
char *hl_stage_list_get_name (const HlRecipe *recipe, HlStageId id);

/* Whether this launch helped to make @id. One that makes several stages counts for the result. */
gboolean hl_stage_list_is_made_by (const HlRecipe *recipe, HlStageId id, const HlTiming *timing);
