/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-level.h"

#include "engine/hl-dispatch.h"
#include "steps/hl-gaussian.h"

#include <math.h>

/* A look at a few pixels should not push out what the canvas needs. */
#define WORTH_REPLACING 16

typedef struct
{
  HlSurface *surface; /* or NULL */
  HlRect rect;
  gboolean approximate;
  GArray *timings; /* NULL until the run that made the surface has finished */
} Output;

struct _HlLevel
{
  HlSurface *source;
  double scale;
  HlRecipe *recipe;
  GArray *outputs; /* one a step */
};

static void
clear_output (gpointer data)
{
  Output *output = data;

  g_clear_pointer (&output->surface, hl_surface_unref);
  g_clear_pointer (&output->timings, g_array_unref);
}

HlLevel *
hl_level_new (HlSurface *source, double scale)
{
  HlLevel *self = g_new0 (HlLevel, 1);

  *self = (HlLevel){ source, scale, hl_recipe_new (), g_array_new (FALSE, TRUE, sizeof (Output)) };
  g_array_set_clear_func (self->outputs, clear_output);
  return self;
}

void
hl_level_free (HlLevel *self)
{
  g_array_unref (self->outputs);
  hl_recipe_free (self->recipe);
  hl_surface_unref (self->source);
  g_free (self);
}

HlSurface *
hl_level_get_source (const HlLevel *self)
{
  return self->source;
}

double
hl_level_get_scale (const HlLevel *self)
{
  return self->scale;
}

static void
scale_lengths (HlStep *step, double scale)
{
  guint count;
  const HlParam *params = hl_step_get_params (step, &count);

  for (guint i = 0; i < count; i++)
    if ((params[i].flags & HL_PARAM_LENGTH) && step->values[i] > 0)
      {
        step->values[i] *= scale;
        if (params[i].kind == HL_PARAM_INTEGER)
          step->values[i] = MAX (round (step->values[i]), 1);
      }
}

void
hl_level_set_recipe (HlLevel *self, const HlRecipe *recipe)
{
  g_autoptr (HlRecipe) before = self->recipe;

  self->recipe = hl_recipe_copy (recipe);
  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    scale_lengths (hl_recipe_edit (self->recipe, i), self->scale);
  g_array_set_size (self->outputs, hl_recipe_count_common (before, self->recipe));
  g_array_set_size (self->outputs, hl_recipe_get_length (recipe));

  /* What a failed or cancelled run left behind has no timings to show. */
  for (guint i = 0; i < self->outputs->len; i++)
    if (g_array_index (self->outputs, Output, i).timings == NULL)
      clear_output (&g_array_index (self->outputs, Output, i));
}

HlSize
hl_level_get_size (const HlLevel *self, int step)
{
  HlSize size = hl_surface_get_size (self->source);

  for (int i = 0; i <= step; i++)
    size = hl_step_get_size (hl_recipe_get (self->recipe, (guint) i), size);
  return size;
}

static HlStageId
get_result (const HlLevel *self, int step)
{
  return hl_recipe_resolve (self->recipe, (HlStageId){ step, G_MAXUINT });
}

/* Only a step's result is kept, not its earlier stages. */
static Output *
get_output (const HlLevel *self, HlStageId id)
{
  return id.step >= 0 && id.stage == get_result (self, id.step).stage
             ? &g_array_index (self->outputs, Output, id.step)
             : NULL;
}

static gboolean
covers (const Output *output, HlRect rect, gboolean roughly)
{
  return output != NULL && output->surface != NULL && hl_rect_contains (output->rect, rect)
         && (roughly || !output->approximate);
}

gboolean
hl_level_has (const HlLevel *self, HlStageId id, HlRect rect)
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

/* Sets the job's rectangles. Returns the part of the output that will be right: a margin that was
 * only there to be mixed in is not. */
static HlRect
plan (HlJob *job, HlRect wanted)
{
  const HlStepType *type = job->step->type;

  job->input_rect = job->output_rect = wanted;
  if (type->flags & HL_STEP_WHOLE)
    {
      job->input_rect = hl_rect_of_size (job->input_size);
      job->output_rect = hl_rect_of_size (job->output_size);
    }
  else if (type->get_source != NULL)
    job->input_rect = hl_rect_clamp (type->get_source (job), job->input_size);
  else if (type->get_sigma != NULL)
    {
      int radius = hl_gaussian_get_radius (type->get_sigma (job->values));

      job->input_rect = job->output_rect =
          hl_rect_clamp (hl_rect_grow (wanted, radius), job->input_size);
      return wanted;
    }
  /* Finding the few pixels that a whole output does not need would cost a copy of the rest. */
  if (2 * hl_size_area (hl_rect_size (job->input_rect)) > hl_size_area (job->input_size)
      && (type->flags & HL_STEP_ANY_INPUT))
    job->input_rect = hl_rect_of_size (job->input_size);
  return job->output_rect;
}

static HlSurface *
make_overview (HlLevel *self, HlPass *pass, HlStageId id, GError **error)
{
  HlLevel *level = pass->rough != NULL ? pass->rough : self;

  pass->approximate |= level != self;
  return hl_level_evaluate (level, pass, id, hl_rect_of_size (hl_level_get_size (level, id.step)),
                            error);
}

static HlSurface *
compute (HlLevel *self, HlPass *pass, HlStageId id, HlRect *rect, GError **error)
{
  const HlStep *step = hl_recipe_get (self->recipe, (guint) id.step);
  const HlStageId before = get_result (self, id.step - 1);
  g_autoptr (HlSurface) overview = NULL;
  g_autoptr (HlSurface) input = NULL;
  g_autoptr (HlSurface) output = NULL;
  HlJob job = {
    .run = pass->run,
    .step = step,
    .values = step->values,
    .stage = id.stage,
    .input_size = hl_level_get_size (self, before.step),
    .output_size = hl_level_get_size (self, id.step),
  };
  gboolean global = (step->type->flags & HL_STEP_GLOBAL) != 0;
  gboolean whole;

  *rect = plan (&job, *rect);
  whole = hl_size_equal (hl_rect_size (job.input_rect), job.input_size);
  if (global && !whole && (overview = make_overview (self, pass, before, error)) == NULL)
    return NULL;
  input = hl_level_evaluate (self, pass, before, job.input_rect, error);
  if (input == NULL)
    return NULL;

  job.input = input;
  job.overview = global && whole ? input : overview;
  if (hl_size_area (hl_rect_size (job.output_rect)) > hl_size_area (pass->largest))
    pass->largest = hl_rect_size (*rect);
  hl_run_set_step (pass->run, id.step);
  output = hl_dispatch (pass->target, &job, &pass->storage, error);
  return output != NULL ? cut (output, pass->run, job.output_rect, *rect, error) : NULL;
}

HlSurface *
hl_level_evaluate (HlLevel *self, HlPass *pass, HlStageId id, HlRect rect, GError **error)
{
  Output *kept = get_output (self, id);
  g_autoptr (HlSurface) surface = NULL;
  HlRect computed = rect;

  if (id.step < 0)
    return hl_surface_crop (self->source, pass->run, rect, error);
  if (pass->reuse && covers (kept, rect, pass->rough != NULL || self->scale < 1))
    {
      pass->approximate |= kept->approximate;
      return cut (kept->surface, pass->run, kept->rect, rect, error);
    }

  if (!pass->keep
      || (kept != NULL && kept->surface != NULL
          && WORTH_REPLACING * hl_size_area (hl_rect_size (rect))
                 < hl_size_area (hl_rect_size (kept->rect))))
    kept = NULL;
  if (kept != NULL)
    clear_output (kept);
  surface = compute (self, pass, id, &computed, error);
  if (surface == NULL)
    return NULL;
  if (kept != NULL)
    *kept = (Output){ hl_surface_ref (surface), computed, pass->approximate };
  return cut (surface, pass->run, computed, rect, error);
}

static GArray *
pick_timings (const GArray *timings, int step)
{
  GArray *picked = g_array_new (FALSE, FALSE, sizeof (HlTiming));

  for (guint i = 0; i < timings->len; i++)
    if (g_array_index (timings, HlTiming, i).step == step)
      g_array_append_val (picked, g_array_index (timings, HlTiming, i));
  return picked;
}

void
hl_level_merge_timings (HlLevel *self, int last_step, GArray *timings)
{
  g_autoptr (GArray) fresh = g_array_copy (timings);
  g_autoptr (GArray) shrinks = pick_timings (fresh, -1);

  g_array_set_size (timings, 0);
  for (int step = 0; step <= last_step; step++)
    {
      Output *kept = &g_array_index (self->outputs, Output, step);
      g_autoptr (GArray) own = pick_timings (fresh, step);
      const GArray *shown = own->len == 0 && kept->timings != NULL ? kept->timings : own;

      g_array_append_vals (timings, shown->data, shown->len);
      if (kept->surface != NULL && kept->timings == NULL)
        {
          for (guint i = 0; i < own->len; i++)
            g_array_index (own, HlTiming, i).cached = TRUE;
          kept->timings = g_steal_pointer (&own);
        }
    }
  g_array_append_vals (timings, shrinks->data, shrinks->len);
}
