/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-recipe.h"
#include "lab/examine/hl-examined-launch.h"

/* A square picture hides swapped axes, and a sample of a large one hides unwritten pixels. A small,
 * oblong cut shows both. It must not be held against a kernel that was never meant for its size. */

/* @launches are those on the whole picture. */
gboolean hl_cut_is_needed (HlSize source, const GPtrArray *launches);

/* Why the steps cannot be tried on another size, as the end of a sentence; or NULL. */
char *hl_cut_find_obstacle (HlSize source, const HlRecipe *recipe);

HlImage *hl_cut_make (const HlImage *source, GError **error);

/* FALSE if a user's kernel that fitted its picture in whole groups does not fit the cut. */
gboolean hl_cut_is_fair (const HlExaminedLaunch *on_cut, const GPtrArray *launches);

/* A CUDA host rounds its range up to whole groups, and leaves the bounds to the kernel. A picture
 * that needs no rounding hides a check that is missing or off by one. */
gboolean hl_cut_needs_odd_sides (const HlExaminedLaunch *launch, const HlStep *step);

/* A small cut that no group divides. */
HlImage *hl_cut_make_odd (const HlImage *source, GError **error);
