/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-recipe.h"

/* A recipe has a frame and a look. The frame is the steps that cut, turn, mirror or size the
 * picture, which suit one picture only. The look is the rest, with any `resize fit=N`. */

/* @recipe for another picture, which starts with @starting: the frame goes, except for steps that a
 * kernel reads. The first rotation is one of the starting steps, so it is reset and kept. */
HlRecipe *hl_look_carry (const HlRecipe *recipe, const HlRecipe *starting);

/* The look of @look with the frame of @framed. That stands where @look had its own frame or else
 * first, so that a vignette is centred on the crop and grain is not resampled. */
HlRecipe *hl_look_apply (const HlRecipe *look, const HlRecipe *framed);

/* Whether two recipes differ in no more than their frames. */
gboolean hl_look_equal (const HlRecipe *a, const HlRecipe *b);
