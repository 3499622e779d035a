/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-step.h"

#define HL_MAX_STEPS 2000

/* A list of steps. A recipe is a value: copy it to keep it or to hand it to another thread. */
typedef struct _HlRecipe HlRecipe;

/* A picture along the way: one stage of one step. */
typedef struct
{
  int step;    /* -1 for the source; past the last step for the final result */
  guint stage; /* past the last stage for the step's result */
} HlStageId;

#define HL_STAGE_SOURCE ((HlStageId){ -1, 0 })
#define HL_STAGE_FINAL ((HlStageId){ G_MAXINT, G_MAXUINT })

static inline gboolean
hl_stage_id_equal (HlStageId a, HlStageId b)
{
  return a.step == b.step && a.stage == b.stage;
}

HlRecipe *hl_recipe_new (void);
HlRecipe *hl_recipe_copy (const HlRecipe *self);
void hl_recipe_free (HlRecipe *self);
gboolean hl_recipe_equal (const HlRecipe *self, const HlRecipe *other);

/* How many steps are the same in both, from the first on. */
guint hl_recipe_count_common (const HlRecipe *self, const HlRecipe *other);

guint hl_recipe_get_length (const HlRecipe *self);

/* Fails with HL_ERROR_USAGE if @length steps are more than a recipe may have. */
gboolean hl_recipe_check_length (guint length, GError **error);

/* The results are valid until a step is inserted, removed or moved. */
const HlStep *hl_recipe_get (const HlRecipe *self, guint index);
HlStep *hl_recipe_edit (HlRecipe *self, guint index);

/* Inserts a copy of @step. */
void hl_recipe_insert (HlRecipe *self, guint index, const HlStep *step);

/* Words such as "@2" follow their steps. The step that is removed must have no reader. */
void hl_recipe_remove (HlRecipe *self, guint index);
void hl_recipe_move (HlRecipe *self, guint from, guint to);

/* The first other step that names the result of the one at @index, or -1. */
int hl_recipe_find_reader (const HlRecipe *self, guint index);

/* Forgets the values that no recipe file holds, such as a built-in step's local size. */
void hl_recipe_reset_transient (HlRecipe *self);

/* Whether an enabled step has any of these HlStepFlags. */
gboolean hl_recipe_has_flags (const HlRecipe *self, guint flags);

/* Whether the steps up to @id exchange x and y, as a quarter turn does. */
gboolean hl_recipe_swaps_axes (const HlRecipe *self, HlStageId id);

/* The stage that @id really shows: indices in range, and a step that is off replaced by the
 * result before it. */
HlStageId hl_recipe_resolve (const HlRecipe *self, HlStageId id);

/* The size of the picture at @id. Fails if there are too many steps, or one up to there has values
 * that do not go together (HL_ERROR_USAGE) or an output past the limits (HL_ERROR_TOO_LARGE). */
gboolean hl_recipe_get_size (const HlRecipe *self,
                             HlStageId id,
                             HlSize source,
                             HlSize *size,
                             GError **error);

/* The first step for which that fails, or -1. */
int hl_recipe_find_fault (const HlRecipe *self, HlSize source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlRecipe, hl_recipe_free)
