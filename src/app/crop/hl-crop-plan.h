/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/crop/hl-framing.h"
#include "engine/hl-recipe.h"

/* How a framing, as the user sees it, becomes a `rotate` and a `crop` among a recipe's steps.
 *
 * They come as early as they can, so that a vignette or a glow belongs to the cropped picture. The
 * recipe's last crop, and a rotation of up to HL_MAX_STRAIGHTENING, are taken over. */
typedef struct _HlCropPlan HlCropPlan;

#define HL_MAX_STRAIGHTENING 45

/* Fails if @recipe has no room for two more steps, or those before the crop are at fault. */
HlCropPlan *hl_crop_plan_new (const HlRecipe *recipe, HlSize source, GError **error);
void hl_crop_plan_free (HlCropPlan *self);

/* The recipe that it was made from, and what that does already. */
const HlRecipe *hl_crop_plan_get_recipe (const HlCropPlan *self);
HlFraming hl_crop_plan_get_framing (const HlCropPlan *self);

/* The recipe with @framing. */
HlRecipe *hl_crop_plan_apply (const HlCropPlan *self, const HlFraming *framing);

/* The steps that show the whole canvas, for the frame to be drawn on. Only the angle changes them.
 */
HlRecipe *hl_crop_plan_show (const HlCropPlan *self, const HlFraming *framing);

/* The size of what @framing keeps, as the user sees it. */
HlSize hl_crop_plan_measure (const HlCropPlan *self, const HlFraming *framing);

/* The step that it writes. */
gboolean hl_step_is_crop (const HlStep *step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlCropPlan, hl_crop_plan_free)
