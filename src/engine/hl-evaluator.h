/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-outputs.h"
#include "engine/hl-schedule.h"

/* A recipe on the source at one scale, and what its steps have made there. Each step's last output
 * and its summary stay in the cache while there is room. An HlEvaluation makes them. */
typedef struct
{
  HlSurface *source;
  double scale;
  HlRecipe *recipe; /* with its lengths scaled */
  GArray *schedule;

  /* Private */
  HlCache *cache;
  GPtrArray *outputs; /* an HlOutputs for each step */
} HlEvaluator;

/* Takes @source, which is the full-size one times @scale. Outputs are kept in @cache. */
HlEvaluator *hl_evaluator_new (HlSurface *source, double scale, HlCache *cache);
void hl_evaluator_free (HlEvaluator *self);

/* Outputs from the first changed step on are dropped. */
void hl_evaluator_set_recipe (HlEvaluator *self, const HlRecipe *recipe);

/* The resolved stage that is @step's result, and whether @id is such a stage. */
HlStageId hl_evaluator_get_result (const HlEvaluator *self, int step);
gboolean hl_evaluator_is_result (const HlEvaluator *self, HlStageId id);

/* The stage whose pixels @id has: a neutral step's result is its input. */
HlStageId hl_evaluator_skip_idle (const HlEvaluator *self, HlStageId id);

/* The size of @step's output; of the source for -1. */
HlSize hl_evaluator_get_size (const HlEvaluator *self, int step);

/* Whether no step changes anything. */
gboolean hl_evaluator_is_idle (const HlEvaluator *self);

/* Whether @rect of the resolved stage @id is at hand, and exact. */
gboolean hl_evaluator_has (const HlEvaluator *self, HlStageId id, HlRect rect);

static inline HlOutputs *
hl_evaluator_get_outputs (const HlEvaluator *self, int step)
{
  return self->outputs->pdata[step];
}

/* Lets go of what an evaluation has pinned. */
void hl_evaluator_unpin (HlEvaluator *self);

/* Appends the HlNotes of the steps up to @last_step that have any, from when each last ran. */
void hl_evaluator_collect_notes (const HlEvaluator *self, int last_step, GPtrArray *notes);

/* The @fresh timings of an evaluation and, as cached, those of the other steps up to @last_step, in
 * the order of the recipe. @fuses is whether it ran several steps in one kernel where it could. */
GArray *hl_evaluator_list_timings (const HlEvaluator *self,
                                   const GArray *fresh,
                                   int last_step,
                                   gboolean fuses);

/* Ends an evaluation that has succeeded, and remembers its @fresh timings. Without this, what it
 * has made is dropped when the recipe is next set. */
void hl_evaluator_finish (HlEvaluator *self, const GArray *fresh, int last_step);
