/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-evaluator.h"

#include <math.h>

HlEvaluator *
hl_evaluator_new (HlSurface *source, double scale, HlCache *cache)
{
  HlEvaluator *self = g_new0 (HlEvaluator, 1);

  *self = (HlEvaluator){
    .source = source,
    .scale = scale,
    .recipe = hl_recipe_new (),
    .schedule = g_array_new (FALSE, FALSE, sizeof (HlScheduled)),
    .cache = cache,
    .outputs = g_ptr_array_new_with_free_func ((GDestroyNotify) hl_outputs_free),
  };
  return self;
}

void
hl_evaluator_free (HlEvaluator *self)
{
  g_ptr_array_unref (self->outputs);
  g_array_unref (self->schedule);
  hl_recipe_free (self->recipe);
  hl_surface_unref (self->source);
  g_free (self);
}

static void
scale_lengths (HlStep *step, double scale)
{
  guint count;
  const HlParam *params = hl_step_get_params (step, &count);

  for (guint i = 0; i < count; i++)
    if ((params[i].flags & HL_PARAM_LENGTH) && hl_step_get_number (step, i) > 0)
      {
        double length = scale * hl_step_get_number (step, i);

        hl_step_set_number (step, i,
                            params[i].kind == HL_PARAM_INTEGER ? MAX (round (length), 1) : length);
      }
}

HlStageId
hl_evaluator_get_result (const HlEvaluator *self, int step)
{
  return hl_recipe_resolve (self->recipe, (HlStageId){ step, G_MAXUINT });
}

gboolean
hl_evaluator_is_result (const HlEvaluator *self, HlStageId id)
{
  return id.step >= 0 && id.stage == hl_evaluator_get_result (self, id.step).stage;
}

HlStageId
hl_evaluator_skip_idle (const HlEvaluator *self, HlStageId id)
{
  int step = id.step;

  if (!hl_evaluator_is_result (self, id))
    return id;
  while (step >= 0 && hl_schedule_get (self->schedule, step)->is_idle)
    step--;
  return hl_evaluator_get_result (self, step);
}

/* Under a slider the same step changes again and again, so the cache drops its input last. */
static void
favour_input (HlEvaluator *self, int changed)
{
  const int first = hl_schedule_get (self->schedule, changed)->first_fused;
  const int input = hl_evaluator_skip_idle (self, hl_evaluator_get_result (self, first - 1)).step;

  for (int i = 0; i < (int) self->outputs->len; i++)
    hl_evaluator_get_outputs (self, i)->result.entry.favoured = i == input;
}

void
hl_evaluator_set_recipe (HlEvaluator *self, const HlRecipe *recipe)
{
  g_autoptr (HlRecipe) before = self->recipe;
  g_autoptr (GArray) planned = self->schedule;
  const int length = (int) hl_recipe_get_length (recipe);
  int common, valid = 0;

  self->recipe = hl_recipe_copy (recipe);
  for (int i = 0; i < length; i++)
    scale_lengths (hl_recipe_edit (self->recipe, (guint) i), self->scale);
  self->schedule = hl_schedule_new (self->recipe, hl_surface_get_size (self->source),
                                    hl_surface_get_pixel_type (self->source));

  /* Whether a step's result is rounded depends on the steps after it. */
  common = (int) hl_recipe_count_common (before, self->recipe);
  while (valid < common
         && hl_schedule_get (planned, valid)->type == hl_schedule_get (self->schedule, valid)->type)
    hl_outputs_drop_unfinished (hl_evaluator_get_outputs (self, valid++));
  g_ptr_array_set_size (self->outputs, valid);

  if (valid < length)
    favour_input (self, valid);
  for (int i = valid; i < length; i++)
    g_ptr_array_add (self->outputs, hl_outputs_new (self->cache));
}

HlSize
hl_evaluator_get_size (const HlEvaluator *self, int step)
{
  return step < 0 ? hl_surface_get_size (self->source)
                  : hl_schedule_get (self->schedule, step)->size;
}

gboolean
hl_evaluator_is_idle (const HlEvaluator *self)
{
  return hl_evaluator_skip_idle (self, hl_recipe_resolve (self->recipe, HL_STAGE_FINAL)).step < 0;
}

gboolean
hl_evaluator_has (const HlEvaluator *self, HlStageId id, HlRect rect)
{
  id = hl_evaluator_skip_idle (self, id);
  return hl_evaluator_is_result (self, id)
         && hl_outputs_cover (hl_evaluator_get_outputs (self, id.step), rect, FALSE);
}

void
hl_evaluator_unpin (HlEvaluator *self)
{
  for (int i = 0; i < (int) self->outputs->len; i++)
    hl_outputs_unpin (hl_evaluator_get_outputs (self, i));
}

void
hl_evaluator_collect_notes (const HlEvaluator *self, int last_step, GPtrArray *notes)
{
  for (int step = 0; step <= last_step; step++)
    {
      const HlOutputs *output = hl_evaluator_get_outputs (self, step);

      if (output->notes != NULL)
        g_ptr_array_add (notes, hl_notes_ref (output->notes));
    }
}

/* An array of timings for each step from -1 to @last_step. */
static GPtrArray *
sort_by_step (const GArray *timings, int last_step)
{
  GPtrArray *steps = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (int step = -1; step <= last_step; step++)
    g_ptr_array_add (steps, g_array_new (FALSE, FALSE, sizeof (HlTiming)));
  for (guint i = 0; i < timings->len; i++)
    {
      const HlTiming *timing = &g_array_index (timings, HlTiming, i);

      g_array_append_vals (steps->pdata[timing->step + 1], timing, 1);
    }
  return steps;
}

/* For each step up to @last_step, whether the kernel of a later one has run it. */
static gboolean *
find_fused (const HlEvaluator *self, int last_step, gboolean fuses)
{
  gboolean *is_fused = g_new0 (gboolean, last_step + 1);

  for (int step = 0; step <= last_step && fuses; step++)
    for (int i = hl_schedule_get (self->schedule, step)->first_fused; i < step; i++)
      is_fused[i] = TRUE;
  return is_fused;
}

GArray *
hl_evaluator_list_timings (const HlEvaluator *self,
                           const GArray *fresh,
                           int last_step,
                           gboolean fuses)
{
  g_autoptr (GPtrArray) steps = sort_by_step (fresh, last_step);
  g_autofree gboolean *is_fused = find_fused (self, last_step, fuses);
  const GArray *shrinks = steps->pdata[0];
  GArray *timings = g_array_new (FALSE, FALSE, sizeof (HlTiming));

  for (int step = 0; step <= last_step; step++)
    hl_step_times_list (&hl_evaluator_get_outputs (self, step)->times, steps->pdata[step + 1],
                        is_fused[step], timings);
  return g_array_append_vals (timings, shrinks->data, shrinks->len);
}

void
hl_evaluator_finish (HlEvaluator *self, const GArray *fresh, int last_step)
{
  g_autoptr (GPtrArray) steps = sort_by_step (fresh, last_step);

  for (int step = 0; step <= last_step; step++)
    hl_step_times_keep (&hl_evaluator_get_outputs (self, step)->times, steps->pdata[step + 1]);
}
