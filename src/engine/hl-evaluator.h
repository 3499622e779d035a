/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-cache.h"
#include "engine/hl-recipe.h"
#include "engine/hl-target.h"

/* Runs a recipe on the source at one scale. To compute a rectangle of a stage, it asks the steps
 * before for just the rectangles that this needs. Each step's last output and its summary stay in
 * the cache while there is room. */
typedef struct _HlEvaluator HlEvaluator;

/* One evaluation: what it may do, and then what it did. */
typedef struct
{
  const HlTarget *target;
  HlRun *run;
  gboolean reuse;        /* kept outputs may be used */
  gboolean keep;         /* new outputs are kept */
  gboolean literal;      /* each step that is switched on runs, by itself, though it be neutral */
  gboolean as_bytes;     /* the result may come rounded, where floats would take much room */
  HlEvaluator *overview; /* the one that supplies summaries; NULL to be exact */

  gboolean approximate;
  HlSize largest;
  HlStorage storage;
  int failed_step; /* or -1 */

  /* Private */
  gboolean in_tiles;
} HlPass;

/* Takes @source, which is the full-size one times @scale. Outputs are kept in @cache. */
HlEvaluator *hl_evaluator_new (HlSurface *source, double scale, HlCache *cache);
void hl_evaluator_free (HlEvaluator *self);

HlSurface *hl_evaluator_get_source (const HlEvaluator *self);
double hl_evaluator_get_scale (const HlEvaluator *self);

/* Lengths in @recipe are multiplied by the evaluator's scale. Outputs from its first changed step
 * on are dropped. */
void hl_evaluator_set_recipe (HlEvaluator *self, const HlRecipe *recipe);

/* The size of @step's output; of the source for -1. */
HlSize hl_evaluator_get_size (const HlEvaluator *self, int step);

/* Whether no step changes anything. */
gboolean hl_evaluator_is_idle (const HlEvaluator *self);

/* Whether @rect of the resolved stage @id is at hand, and exact. */
gboolean hl_evaluator_has (const HlEvaluator *self, HlStageId id, HlRect rect);

/* Exactly @rect of the resolved stage @id. */
HlSurface *
hl_evaluator_evaluate (HlEvaluator *self, HlPass *pass, HlStageId id, HlRect rect, GError **error);

/* Remembers the timings of steps that ran, and adds, as cached, those of the other steps up to
 * @last_step. They end up in the order of the recipe. */
void
hl_evaluator_merge_timings (HlEvaluator *self, const HlPass *pass, int last_step, GArray *timings);

/* Appends the HlNotes of the steps up to @last_step that have any, from when each last ran. */
void hl_evaluator_collect_notes (const HlEvaluator *self, int last_step, GPtrArray *notes);
