/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-evaluator.h"

#include "engine/hl-dispatch.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A kept output is not replaced by one this many times smaller: the inspector's few pixels must not
 * push out what the canvas needs. */
#define WORTH_REPLACING 16

typedef struct
{
  HlSize size; /* of the step's whole result */
  HlCache *cache;
  HlCacheEntry entry; /* holds `rect` of it */
  HlRect rect;
  double share; /* of it that was last computed */
  gboolean approximate;
  gboolean awaits_timings; /* the run that made the surface has not finished */
  GArray *timings;         /* or NULL. They stay when the cache drops the surface */
  HlNotes *notes;          /* or NULL. So do these */
  gboolean is_named;       /* a later step takes it as a further input */
  HlSurface *pinned;       /* all of it, if it is named, for as long as one evaluation lasts */
} Output;

struct _HlEvaluator
{
  HlSurface *source;
  double scale;
  HlCache *cache;
  HlRecipe *recipe;
  GPtrArray *outputs; /* one a step */
  guint depth;        /* of the calls to hl_evaluator_evaluate() that are under way */
};

static void
clear_output (Output *output)
{
  hl_cache_drop (output->cache, &output->entry);
  g_clear_pointer (&output->timings, g_array_unref);
  output->awaits_timings = FALSE;
}

static void
free_output (gpointer output)
{
  clear_output (output);
  g_clear_pointer (&((Output *) output)->notes, hl_notes_unref);
  g_free (output);
}

HlEvaluator *
hl_evaluator_new (HlSurface *source, double scale, HlCache *cache)
{
  HlEvaluator *self = g_new0 (HlEvaluator, 1);

  *self = (HlEvaluator){ source, scale, cache, hl_recipe_new (),
                         g_ptr_array_new_with_free_func (free_output) };
  return self;
}

void
hl_evaluator_free (HlEvaluator *self)
{
  g_ptr_array_unref (self->outputs);
  hl_recipe_free (self->recipe);
  hl_surface_unref (self->source);
  g_free (self);
}

HlSurface *
hl_evaluator_get_source (const HlEvaluator *self)
{
  return self->source;
}

double
hl_evaluator_get_scale (const HlEvaluator *self)
{
  return self->scale;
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

static HlStageId
get_result (const HlEvaluator *self, int step)
{
  return hl_recipe_resolve (self->recipe, (HlStageId){ step, G_MAXUINT });
}

/* Under a slider the same step changes again and again, so the cache drops its input last. */
static void
favour_input (HlEvaluator *self, guint changed)
{
  int input = get_result (self, (int) changed - 1).step;

  for (guint i = 0; i < self->outputs->len; i++)
    ((Output *) self->outputs->pdata[i])->entry.favoured = (int) i == input;
}

/* The result that @input stands for, where @before is that of the step before. */
static HlStageId
find_input (const HlEvaluator *self, const HlInput *input, HlStageId before)
{
  return input->step == 0 ? before : get_result (self, MAX (input->step - 1, -1));
}

static void
mark_named_inputs (HlEvaluator *self, guint index)
{
  for (const HlInput *input = hl_step_get_inputs (hl_recipe_get (self->recipe, index));
       input->extent != HL_EXTENT_END; input++)
    if (input->step > 0 && input->step <= (int) index
        && find_input (self, input, HL_STAGE_SOURCE).step >= 0)
      ((Output *) self->outputs->pdata[find_input (self, input, HL_STAGE_SOURCE).step])->is_named =
          TRUE;
}

void
hl_evaluator_set_recipe (HlEvaluator *self, const HlRecipe *recipe)
{
  g_autoptr (HlRecipe) before = self->recipe;
  const guint length = hl_recipe_get_length (recipe);
  guint common;

  self->recipe = hl_recipe_copy (recipe);
  for (guint i = 0; i < length; i++)
    scale_lengths (hl_recipe_edit (self->recipe, i), self->scale);
  common = hl_recipe_count_common (before, self->recipe);
  g_ptr_array_set_size (self->outputs, (int) common);

  /* What a failed or cancelled run left behind has no timings to show. */
  for (guint i = 0; i < common; i++)
    if (((Output *) self->outputs->pdata[i])->awaits_timings)
      clear_output (self->outputs->pdata[i]);

  if (common < length)
    favour_input (self, common);
  for (guint i = common; i < length; i++)
    {
      Output *output = g_new0 (Output, 1);

      output->cache = self->cache;
      output->size = hl_step_get_size (hl_recipe_get (self->recipe, i),
                                       hl_evaluator_get_size (self, (int) i - 1));
      g_ptr_array_add (self->outputs, output);
      mark_named_inputs (self, i);
    }
}

HlSize
hl_evaluator_get_size (const HlEvaluator *self, int step)
{
  return step < 0 ? hl_surface_get_size (self->source)
                  : ((const Output *) self->outputs->pdata[step])->size;
}

/* Only a step's result is kept, not its earlier stages. */
static Output *
get_output (const HlEvaluator *self, HlStageId id)
{
  return id.step >= 0 && id.stage == get_result (self, id.step).stage
             ? self->outputs->pdata[id.step]
             : NULL;
}

static gboolean
covers (const Output *output, HlRect rect, gboolean allow_approximate)
{
  return output != NULL && output->entry.surface != NULL && hl_rect_contains (output->rect, rect)
         && (allow_approximate || !output->approximate);
}

gboolean
hl_evaluator_has (const HlEvaluator *self, HlStageId id, HlRect rect)
{
  return covers (get_output (self, id), rect, FALSE);
}

/* @wanted out of a surface that holds @held. */
static HlSurface *
cut (HlSurface *surface, HlRun *run, HlRect held, HlRect wanted, GError **error)
{
  wanted.x -= held.x;
  wanted.y -= held.y;
  return hl_surface_crop (surface, run, wanted, error);
}

/* Sets the job's rectangles. Returns the valid part of the output, which leaves out the margin:
 * those pixels lack neighbours of their own. */
static HlRect
plan (HlJob *job, HlRect wanted)
{
  const HlStepType *type = job->step->type;

  job->input_rect = job->output_rect = wanted;
  if (hl_step_get_inputs (job->step)[0].extent == HL_EXTENT_WHOLE)
    {
      job->input_rect = hl_rect_of_size (job->input_size);
      job->output_rect = hl_rect_of_size (job->output_size);
    }
  else if (type->get_source != NULL)
    job->input_rect = hl_rect_clamp (type->get_source (job), job->input_size);
  else if (type->get_margin != NULL)
    {

      job->input_rect = job->output_rect =
          hl_rect_clamp (hl_rect_grow (wanted, type->get_margin (job->step)), job->input_size);
      return wanted;
    }
  /* Cutting out most of the input would cost a copy, and save little. */
  if (2 * hl_size_area (hl_rect_size (job->input_rect)) > hl_size_area (job->input_size)
      && (type->flags & HL_STEP_ANY_INPUT))
    job->input_rect = hl_rect_of_size (job->input_size);
  return job->output_rect;
}

static HlSurface *
evaluate_whole (HlEvaluator *self, HlPass *pass, HlStageId id, GError **error)
{
  return hl_evaluator_evaluate (self, pass, id,
                                hl_rect_of_size (hl_evaluator_get_size (self, id.step)), error);
}

/* A surface for each of the inputs that the job's step names, out of the picture at @id. */
static GPtrArray *
get_inputs (HlEvaluator *self, HlPass *pass, HlStageId id, const HlJob *job, GError **error)
{
  const HlRect all = hl_rect_of_size (job->input_size);
  const gboolean exact = pass->overviews == NULL || hl_rect_contains (job->input_rect, all);
  g_autoptr (GPtrArray) surfaces =
      g_ptr_array_new_with_free_func ((GDestroyNotify) hl_surface_unref);
  g_autoptr (HlSurface) whole = NULL;

  /* An exact overview holds the other inputs too. Cutting them from it saves running the earlier
   * steps twice when the cache has no room. */
  if (exact && hl_step_has_input (job->step, HL_EXTENT_OVERVIEW)
      && (whole = evaluate_whole (self, pass, id, error)) == NULL)
    return NULL;

  for (const HlInput *input = hl_step_get_inputs (job->step); input->extent != HL_EXTENT_END;
       input++)
    {
      const HlRect rect = input->extent == HL_EXTENT_REGION ? job->input_rect : all;
      HlSurface *surface;

      if (input->step != 0)
        surface = evaluate_whole (self, pass, find_input (self, input, id), error);
      else if (whole != NULL)
        surface = cut (whole, pass->run, all, rect, error);
      else if (input->extent != HL_EXTENT_OVERVIEW)
        surface = hl_evaluator_evaluate (self, pass, id, rect, error);
      else
        {
          pass->approximate = TRUE;
          surface = evaluate_whole (pass->overviews, pass, id, error);
        }
      if (surface == NULL)
        return NULL;
      g_ptr_array_add (surfaces, surface);
    }
  return g_steal_pointer (&surfaces);
}

static void
remark_on_inputs (const HlEvaluator *self, const HlStep *step, HlNotes *notes)
{
  for (const HlInput *input = hl_step_get_inputs (step); input->extent != HL_EXTENT_END; input++)
    if (input->step > 0 && !hl_recipe_get (self->recipe, (guint) input->step - 1)->enabled)
      hl_notes_add_remark (notes, _ ("Step %d is switched off, so @%d is the picture before it."),
                           input->step, input->step);
}

static HlSurface *
compute (HlEvaluator *self, HlPass *pass, HlStageId id, HlRect *rect, GError **error)
{
  const HlStep *step = hl_recipe_get (self->recipe, (guint) id.step);
  const HlStageId before = get_result (self, id.step - 1);
  g_autoptr (GPtrArray) inputs = NULL;
  g_autoptr (HlSurface) output = NULL;
  g_autoptr (GPtrArray) earlier_notes = NULL;
  g_autoptr (HlNotes) notes = NULL;
  Output *own = self->outputs->pdata[id.step];
  HlJob job = {
    .run = pass->run,
    .step = step,
    .stage = id.stage,
    .input_size = hl_evaluator_get_size (self, before.step),
    .output_size = hl_evaluator_get_size (self, id.step),
  };

  *rect = plan (&job, *rect);
  inputs = get_inputs (self, pass, before, &job, error);
  if (inputs == NULL)
    return NULL;
  job.inputs = (HlSurface **) inputs->pdata;
  job.input = job.inputs[0];
  if (step->type->flags & HL_STEP_USER_CODE)
    {
      job.earlier_notes = earlier_notes =
          g_ptr_array_new_with_free_func ((GDestroyNotify) hl_notes_unref);
      job.notes = notes = hl_notes_new (id.step);
      hl_evaluator_collect_notes (self, id.step - 1, earlier_notes);
      remark_on_inputs (self, step, notes);
    }

  if (hl_size_area (hl_rect_size (job.output_rect)) > hl_size_area (pass->largest))
    pass->largest = hl_rect_size (*rect);
  /* An overview costs the same for any part. */
  own->share =
      hl_step_has_input (step, HL_EXTENT_OVERVIEW)
          ? 0
          : (double) hl_size_area (hl_rect_size (*rect)) / (double) hl_size_area (job.output_size);
  hl_run_set_step (pass->run, id.step);
  output = hl_dispatch (pass->target, &job, &pass->storage, error);
  if (output == NULL)
    {
      pass->failed_step = id.step;
      return NULL;
    }
  if (own->notes == NULL || get_output (self, id) != NULL)
    {
      g_clear_pointer (&own->notes, hl_notes_unref);
      own->notes = g_steal_pointer (&notes);
    }
  return cut (output, pass->run, job.output_rect, *rect, error);
}

static HlSurface *
find_or_compute (HlEvaluator *self, HlPass *pass, HlStageId id, HlRect rect, GError **error)
{
  Output *kept = get_output (self, id);
  g_autoptr (HlSurface) surface = NULL;
  HlRect computed = rect;

  if (id.step < 0)
    return hl_surface_crop (self->source, pass->run, rect, error);
  if (pass->reuse && covers (kept, rect, pass->overviews != NULL || self->scale < 1))
    {
      pass->approximate |= kept->approximate;
      hl_cache_touch (self->cache, &kept->entry);
      return cut (kept->entry.surface, pass->run, kept->rect, rect, error);
    }

  if (!pass->keep
      || (kept != NULL && kept->entry.surface != NULL
          && WORTH_REPLACING * hl_size_area (hl_rect_size (rect))
                 < hl_size_area (hl_rect_size (kept->rect))))
    kept = NULL;
  if (kept != NULL)
    clear_output (kept);
  surface = compute (self, pass, id, &computed, error);
  if (surface == NULL)
    return NULL;
  if (kept != NULL)
    {
      kept->rect = computed;
      kept->approximate = pass->approximate;
      kept->awaits_timings = TRUE;
      hl_cache_add (self->cache, &kept->entry, surface);
    }
  return cut (surface, pass->run, computed, rect, error);
}

/* Without the pins, each step that names an earlier one would double the work where nothing is
 * kept. */
HlSurface *
hl_evaluator_evaluate (HlEvaluator *self, HlPass *pass, HlStageId id, HlRect rect, GError **error)
{
  Output *output = get_output (self, id);
  HlSurface *surface;

  self->depth++;
  if (output == NULL || !output->is_named || self->depth == 1)
    surface = find_or_compute (self, pass, id, rect, error);
  else
    {
      if (output->pinned == NULL)
        output->pinned = find_or_compute (self, pass, id, hl_rect_of_size (output->size), error);
      surface =
          output->pinned != NULL ? hl_surface_crop (output->pinned, pass->run, rect, error) : NULL;
    }
  if (--self->depth == 0)
    for (guint i = 0; i < self->outputs->len; i++)
      g_clear_pointer (&((Output *) self->outputs->pdata[i])->pinned, hl_surface_unref);
  return surface;
}

void
hl_evaluator_collect_notes (const HlEvaluator *self, int last_step, GPtrArray *notes)
{
  for (int step = 0; step <= last_step; step++)
    {
      const Output *output = self->outputs->pdata[step];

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

void
hl_evaluator_merge_timings (HlEvaluator *self, int last_step, GArray *timings)
{
  g_autoptr (GPtrArray) fresh = sort_by_step (timings, last_step);
  const GArray *shrinks = fresh->pdata[0];

  g_array_set_size (timings, 0);
  for (int step = 0; step <= last_step; step++)
    {
      Output *kept = self->outputs->pdata[step];
      GArray *own = fresh->pdata[step + 1];
      const GArray *shown = own->len == 0 && kept->timings != NULL ? kept->timings : own;

      for (guint i = 0; i < own->len; i++)
        g_array_index (own, HlTiming, i).share = kept->share;
      g_array_append_vals (timings, shown->data, shown->len);
      if (kept->awaits_timings)
        {
          for (guint i = 0; i < own->len; i++)
            g_array_index (own, HlTiming, i).cached = TRUE;
          kept->timings = g_array_ref (own);
          kept->awaits_timings = FALSE;
        }
    }
  g_array_append_vals (timings, shrinks->data, shrinks->len);
}
