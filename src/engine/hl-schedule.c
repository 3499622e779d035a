/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-schedule.h"

#include "steps/photo/hl-shader.h"

#include <math.h>

/* In pixels: the most floats that are made in one piece, and a tile of them. */
#define MAX_UNTILED (8 << 20)
#define TILE (1 << 19)

/* Each tile runs every step, and all their summaries are held meanwhile. */
#define MAX_TILED_STEPS 24
#define MAX_OVERLAP 3

static HlScheduled *
edit (GArray *self, int step)
{
  return &g_array_index (self, HlScheduled, step);
}

int
hl_schedule_find_named (const HlRecipe *recipe, const HlInput *input)
{
  return hl_recipe_resolve (recipe, (HlStageId){ MAX (input->step - 1, -1), G_MAXUINT }).step;
}

static void
mark_named_inputs (GArray *self, const HlRecipe *recipe, int index)
{
  for (const HlInput *input = hl_step_get_inputs (hl_recipe_get (recipe, (guint) index));
       input->extent != HL_EXTENT_END; input++)
    if (input->step > 0 && input->step <= index && hl_schedule_find_named (recipe, input) >= 0)
      edit (self, hl_schedule_find_named (recipe, input))->is_named = TRUE;
}

/* Bytes become floats from the first unrounded step up to the last. */
static void
choose_types (GArray *self, const HlRecipe *recipe)
{
  int first = -1, last = -1;
  guint flags = 0;

  for (int i = 0; i < (int) self->len; i++)
    if (!edit (self, i)->is_idle
        && (hl_recipe_get (recipe, (guint) i)->type->flags & HL_STEP_UNROUNDED))
      {
        first = first < 0 ? i : first;
        last = i;
        flags |= hl_recipe_get (recipe, (guint) i)->type->flags;
      }
  for (int i = first; i < last; i++)
    edit (self, i)->type = HL_PIXELS_FLOATS;
  if (flags & HL_STEP_FADES)
    edit (self, last)->dithers = edit (self, last)->type == HL_PIXELS_BYTES;
}

static void
fuse (GArray *self, const HlRecipe *recipe)
{
  const HlStep *run[HL_MAX_FUSED + 1];
  guint count = 0;
  int first = 0;

  for (int i = 0; i < (int) self->len; i++)
    {
      const HlStep *step = run[count] = hl_recipe_get (recipe, (guint) i);

      if (edit (self, i)->is_idle)
        continue;
      if (step->type->shader == NULL)
        count = 0;
      else if (count > 0 && hl_shader_can_fuse (run, count + 1))
        {
          edit (self, i)->first_fused = first;
          count++;
        }
      else
        {
          run[0] = step;
          count = 1;
          first = i;
        }
    }
}

GArray *
hl_schedule_new (const HlRecipe *recipe, HlSize source, HlPixelType type)
{
  GArray *self = g_array_new (FALSE, FALSE, sizeof (HlScheduled));
  HlSize size = source;

  for (int i = 0; i < (int) hl_recipe_get_length (recipe); i++)
    {
      const HlStep *step = hl_recipe_get (recipe, (guint) i);
      const HlScheduled scheduled = {
        .size = hl_step_get_size (step, size),
        .type = type,
        .is_idle = !step->enabled
                   || (step->type->is_neutral != NULL && step->type->is_neutral (step, size)),
        .first_fused = i,
      };

      /* An earlier stage can be shown though a later step passes the limits, which must not let
       * the sizes after that overflow. */
      size = (HlSize){ MIN (scheduled.size.width, HL_MAX_SIDE),
                       MIN (scheduled.size.height, HL_MAX_SIDE) };
      g_array_append_val (self, scheduled);
      mark_named_inputs (self, recipe, i);
    }
  choose_types (self, recipe);
  fuse (self, recipe);
  return self;
}

HlRect
hl_schedule_place (HlJob *job, HlRect wanted)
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

/* In pixels, what making a rectangle takes. */
typedef struct
{
  gsize largest_floats; /* that are made on the way */
  gsize work;           /* of all kernels together */
} Cost;

static gboolean
find_cost (const HlStretch *stretch, HlRect rect, Cost *cost)
{
  int steps = 0;

  *cost = (Cost){ 0 };
  for (int i = stretch->last; i > stretch->at_hand; i--)
    {
      const HlScheduled *scheduled = hl_schedule_get (stretch->schedule, i);
      HlJob job = {
        .step = hl_recipe_get (stretch->recipe, (guint) i),
        .input_size = i > 0 ? scheduled[-1].size : stretch->source,
        .output_size = scheduled->size,
      };
      gsize area;

      if (scheduled->is_idle)
        continue;
      job.stage = hl_step_count_stages (job.step) - 1;
      hl_schedule_place (&job, rect);
      area = hl_size_area (hl_rect_size (job.output_rect));
      if (scheduled->type == HL_PIXELS_FLOATS && (steps > 0 || stretch->is_consumed))
        cost->largest_floats = MAX (cost->largest_floats, area);
      cost->work += area;
      rect = job.input_rect;
      steps += 1 + i - scheduled->first_fused;
      if (steps > MAX_TILED_STEPS || (job.step->type->flags & HL_STEP_USER_CODE))
        return FALSE;
      i = scheduled->first_fused;
    }
  return TRUE;
}

HlSize
hl_schedule_count_tiles (const HlStretch *stretch, HlRect wanted)
{
  const HlSize one = { 1, 1 };
  Cost whole, part;
  HlSize counts;
  double side;

  if (!find_cost (stretch, wanted, &whole) || whole.largest_floats <= MAX_UNTILED)
    return one;
  side =
      sqrt ((double) hl_size_area (hl_rect_size (wanted)) * TILE / (double) whole.largest_floats);
  counts = (HlSize){ (int) CLAMP (lround (wanted.width / side), 1, wanted.width),
                     (int) CLAMP (lround (wanted.height / side), 1, wanted.height) };
  find_cost (
      stretch,
      hl_schedule_get_tile (wanted, counts, counts.height / 2 * counts.width + counts.width / 2),
      &part);
  return part.work * hl_size_area (counts) <= MAX_OVERLAP * whole.work ? counts : one;
}

HlRect
hl_schedule_get_tile (HlRect whole, HlSize counts, int index)
{
  const int column = index % counts.width, row = index / counts.width;
  const int left = whole.width * column / counts.width, top = whole.height * row / counts.height;

  return (HlRect){ whole.x + left, whole.y + top, whole.width * (column + 1) / counts.width - left,
                   whole.height * (row + 1) / counts.height - top };
}
