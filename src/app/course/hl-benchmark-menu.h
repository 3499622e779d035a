/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-recipe.h"

/* What can be benchmarked. A choice is the state of the action "win.race": HL_BENCHMARK_BLURS,
 * HL_BENCHMARK_SWEEP, a place in the recipe counted from 1, or the name of a step that the recipe
 * does not have. */
#define HL_BENCHMARK_BLURS "blurs"
#define HL_BENCHMARK_SWEEP "sweep"

GMenuModel *hl_benchmark_menu_new (const HlRecipe *recipe);

/* The label of @choice, or NULL if @menu does not offer it. */
char *hl_benchmark_menu_get_label (GMenuModel *menu, const char *choice);

/* For a choice other than those two: the steps up to it, on a picture of @size. */
HlRecipe *hl_benchmark_menu_make_steps (const char *choice, const HlRecipe *recipe, HlSize size);
