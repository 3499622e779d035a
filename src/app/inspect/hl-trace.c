/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/inspect/hl-trace.h"

#include "engine/hl-stage-list.h"

static HlSize
get_size (const HlTrace *self, HlSize source, HlStageId id)
{
  HlSize size = { 0, 0 };

  return hl_recipe_get_size (self->recipe, id, source, &size, NULL) ? size : (HlSize){ 0, 0 };
}

static gboolean
is_inside (const HlReading *reading, HlSize size)
{
  return hl_rect_contains (hl_rect_of_size (size), (HlRect){ reading->x, reading->y, 1, 1 });
}

/* Where the pixel of @reading was one stage earlier, in @before. */
static HlReading
follow_back (const HlTrace *self, HlSize source, const HlReading *reading, HlStageId before)
{
  const HlStep *step = hl_recipe_get (self->recipe, (guint) reading->id.step);
  HlRect pixel = { reading->x, reading->y, 1, 1 };
  HlJob job = {
    .step = step,
    .input_size = get_size (self, source, before),
    .output_size = get_size (self, source, reading->id),
    .output_rect = pixel,
  };

  if (before.step != reading->id.step && step->type->get_source != NULL)
    pixel = step->type->get_source (&job);
  else if (before.step != reading->id.step)
    {
      pixel.x = (int) ((pixel.x + 0.5) * job.input_size.width / job.output_size.width);
      pixel.y = (int) ((pixel.y + 0.5) * job.input_size.height / job.output_size.height);
    }
  return (HlReading){ before, pixel.x + pixel.width / 2, pixel.y + pixel.height / 2 };
}

static void
plan_readings (HlTrace *self, HlSize source, HlReading start)
{
  g_autoptr (GArray) list = hl_stage_list_new (self->recipe);
  guint place = hl_stage_list_find (list, self->recipe, self->shown);
  HlReading reading = start;

  g_array_append_val (self->readings, start);
  for (guint i = place; i > 0; i--)
    {
      reading = follow_back (self, source, &reading, g_array_index (list, HlStageId, i - 1));
      if (!is_inside (&reading, get_size (self, source, reading.id)))
        break;
      g_array_prepend_val (self->readings, reading);
    }
  for (guint i = place + 1; i < list->len; i++)
    {
      start.id = g_array_index (list, HlStageId, i);
      if (!is_inside (&start, get_size (self, source, start.id)))
        break;
      reading = follow_back (self, source, &start, g_array_index (list, HlStageId, i - 1));
      if (reading.x != start.x || reading.y != start.y)
        break;
      g_array_append_val (self->readings, start);
    }
}

static void
plan_window (HlTrace *self, HlSize source)
{
  self->explained = -1;
  for (guint i = 1; i < self->readings->len; i++)
    {
      const HlReading *reading = &g_array_index (self->readings, HlReading, i);
      const HlStep *step = hl_recipe_get (self->recipe, (guint) reading->id.step);
      const int margin = step->type->get_margin != NULL ? step->type->get_margin (step) : 0;

      if (reading->id.step > self->shown.step || hl_step_type_moves_pixels (step->type))
        continue;
      self->explained = reading->id.step;
      self->window = hl_rect_clamp (hl_rect_grow ((HlRect){ reading->x, reading->y, 1, 1 }, margin),
                                    get_size (self, source, reading->id));
    }
}

HlTrace *
hl_trace_new (const HlRecipe *recipe, HlSize source, HlStageId shown, int x, int y)
{
  HlTrace *self = g_new0 (HlTrace, 1);
  HlReading start = { hl_recipe_resolve (recipe, shown), x, y };

  self->recipe = hl_recipe_copy (recipe);
  self->shown = start.id;
  self->readings = g_array_new (FALSE, FALSE, sizeof (HlReading));
  if (!is_inside (&start, get_size (self, source, start.id)))
    {
      hl_trace_free (self);
      return NULL;
    }
  plan_readings (self, source, start);
  plan_window (self, source);
  return self;
}

const HlReading *
hl_trace_get_input (const HlTrace *self)
{
  const HlReading *reading = &g_array_index (self->readings, HlReading, 0);

  while (reading[1].id.step != self->explained)
    reading++;
  return reading;
}

/* The picture whose pixels the explained step mixes. */
static HlStageId
find_mixed (const HlTrace *self)
{
  const HlStep *step = hl_recipe_get (self->recipe, (guint) self->explained);

  for (guint stage = 0; stage < hl_step_count_stages (step); stage++)
    if (hl_step_get_stage (step, stage)->is_mixed)
      return (HlStageId){ self->explained, stage };
  return hl_trace_get_input (self)->id;
}

GArray *
hl_trace_explain (const HlTrace *self)
{
  const HlStep *step = hl_recipe_get (self->recipe, (guint) self->explained);
  const HlReading *input = hl_trace_get_input (self);
  HlPixelQuestion question = {
    .step = step,
    .stage =
        self->shown.step == self->explained ? self->shown.stage : hl_step_count_stages (step) - 1,
    .path = self->path,
    .input = input->value,
    .neighbours = self->neighbours,
    .x = input->x - self->window.x,
    .y = input->y - self->window.y,
  };

  return hl_explanation_new (&question);
}

static HlImage *
fetch (const HlWorkspace *workspace, HlStageId stage, HlRect region, GError **error)
{
  const HlQuery query = { .stage = stage, .region = region };

  return hl_pipeline_query (workspace->pipeline, workspace->recipe, &query, NULL, error);
}

gboolean
hl_trace_work (gpointer job, const HlWorkspace *workspace, GError **error)
{
  HlTrace *self = job;

  if (self->n_read < self->readings->len)
    {
      HlReading *reading = &g_array_index (self->readings, HlReading, self->n_read);
      g_autoptr (HlImage) pixel =
          fetch (workspace, reading->id, (HlRect){ reading->x, reading->y, 1, 1 }, error);

      if (pixel == NULL)
        return FALSE;
      reading->value = hl_pixel_value_at (pixel, 0, 0);
      return ++self->n_read < self->readings->len || self->explained >= 0;
    }

  self->path = workspace->target.path;
  self->neighbours = fetch (workspace, find_mixed (self), self->window, error);
  return FALSE;
}

void
hl_trace_free (gpointer job)
{
  HlTrace *self = job;

  hl_recipe_free (self->recipe);
  g_array_unref (self->readings);
  g_clear_pointer (&self->neighbours, hl_image_unref);
  g_free (self);
}
