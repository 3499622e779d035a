/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-evaluator.h"

#include "engine/hl-dispatch.h"
#include "engine/hl-outputs.h"
#include "engine/hl-schedule.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A kept output is not replaced by one this many times smaller: the inspector's few pixels must not
 * push out what the canvas needs. */
#define WORTH_REPLACING 16

struct _HlEvaluator
{
  HlSurface *source;
  double scale;
  HlCache *cache;
  HlRecipe *recipe;
  GArray *schedule;
  GPtrArray *outputs; /* an HlOutputs for each step */
  guint depth;        /* of the calls to hl_evaluator_evaluate() that are under way */
};

/* The steps that one kernel runs. */
typedef struct
{
  HlStageId input;
  guint count;
  int indices[HL_MAX_FUSED];
  HlFusedStep steps[HL_MAX_FUSED];
  HlSurface *whole_input; /* if a summary has needed it: then it is not made twice */
} Chain;

static void
clear_chain (Chain *chain)
{
  for (guint i = 0; i < chain->count; i++)
    g_clear_pointer (&chain->steps[i].summary, hl_surface_unref);
  g_clear_pointer (&chain->whole_input, hl_surface_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Chain, clear_chain)

HlEvaluator *
hl_evaluator_new (HlSurface *source, double scale, HlCache *cache)
{
  HlEvaluator *self = g_new0 (HlEvaluator, 1);

  *self = (HlEvaluator){ source,
                         scale,
                         cache,
                         hl_recipe_new (),
                         g_array_new (FALSE, FALSE, sizeof (HlScheduled)),
                         g_ptr_array_new_with_free_func ((GDestroyNotify) hl_outputs_free) };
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

static HlOutputs *
get_outputs (const HlEvaluator *self, int step)
{
  return self->outputs->pdata[step];
}

static gboolean
is_result (const HlEvaluator *self, HlStageId id)
{
  return id.step >= 0 && id.stage == get_result (self, id.step).stage;
}

/* The stage whose pixels @id has: a neutral step's result is its input. */
static HlStageId
skip_idle (const HlEvaluator *self, HlStageId id)
{
  int step = id.step;

  if (!is_result (self, id))
    return id;
  while (step >= 0 && hl_schedule_get (self->schedule, step)->is_idle)
    step--;
  return get_result (self, step);
}

/* Under a slider the same step changes again and again, so the cache drops its input last. */
static void
favour_input (HlEvaluator *self, int changed)
{
  const int first = hl_schedule_get (self->schedule, changed)->first_fused;
  const int input = skip_idle (self, get_result (self, first - 1)).step;

  for (int i = 0; i < (int) self->outputs->len; i++)
    get_outputs (self, i)->result.entry.favoured = i == input;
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
    hl_outputs_drop_unfinished (get_outputs (self, valid++));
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

static HlRect
get_whole (const HlEvaluator *self, int step)
{
  return hl_rect_of_size (hl_evaluator_get_size (self, step));
}

gboolean
hl_evaluator_is_idle (const HlEvaluator *self)
{
  return skip_idle (self, hl_recipe_resolve (self->recipe, HL_STAGE_FINAL)).step < 0;
}

gboolean
hl_evaluator_has (const HlEvaluator *self, HlStageId id, HlRect rect)
{
  id = skip_idle (self, id);
  return is_result (self, id) && hl_outputs_cover (get_outputs (self, id.step), rect, FALSE);
}

/* @wanted out of a surface that holds @held. */
static HlSurface *
cut (HlSurface *surface, HlRun *run, HlRect held, HlRect wanted, GError **error)
{
  wanted.x -= held.x;
  wanted.y -= held.y;
  return hl_surface_crop (surface, run, wanted, error);
}

static gboolean
fuses (const HlPass *pass)
{
  return pass->target->path == HL_PATH_TUNED && !pass->literal;
}

static gboolean
allows_approximate (const HlEvaluator *self, const HlPass *pass)
{
  return pass->overview != NULL || self->scale < 1;
}

static Chain
make_chain (const HlEvaluator *self, const HlPass *pass, int last)
{
  const int first = fuses (pass) ? hl_schedule_get (self->schedule, last)->first_fused : last;
  Chain chain = { get_result (self, first - 1) };

  for (int i = first; i <= last; i++)
    if (i == last || !hl_schedule_get (self->schedule, i)->is_idle)
      {
        chain.indices[chain.count] = i;
        chain.steps[chain.count++].step = hl_recipe_get (self->recipe, (guint) i);
      }
  return chain;
}

/* For the step that is number @member of @chain. */
static HlJob
make_job (const HlEvaluator *self, HlPass *pass, const Chain *chain, guint member, guint stage)
{
  return (HlJob){
    .run = pass->run,
    .step = chain->steps[member].step,
    .stage = stage,
    .input_size = hl_evaluator_get_size (self, chain->input.step),
    .output_size = hl_evaluator_get_size (self, chain->indices[member]),
    .summary = chain->steps[member].summary,
    .fused = chain->steps,
    .n_fused = member,
  };
}

static HlSurface *
get_input (HlEvaluator *self, HlPass *pass, const Chain *chain, HlRect rect, GError **error)
{
  return chain->whole_input != NULL ? hl_surface_crop (chain->whole_input, pass->run, rect, error)
                                    : hl_evaluator_evaluate (self, pass, chain->input, rect, error);
}

/* A graphics card with room to spare is faster without tiles. */
static HlSize
count_tiles (const HlEvaluator *self,
             const HlPass *pass,
             int last,
             gboolean is_consumed,
             HlRect rect)
{
  HlStretch stretch = { self->recipe, self->schedule, hl_evaluator_get_size (self, -1),
                        last,         last,           is_consumed };
  const HlDeviceInfo *device = fuses (pass) ? hl_device_get_info (pass->target->device) : NULL;

  if (device == NULL
      || (!device->shares_memory && hl_size_area (stretch.source) < device->memory / 256))
    return (HlSize){ 1, 1 };
  while (stretch.at_hand >= 0
         && !(pass->reuse
              && hl_outputs_cover (get_outputs (self, stretch.at_hand),
                                   get_whole (self, stretch.at_hand),
                                   allows_approximate (self, pass))))
    stretch.at_hand--;
  return hl_schedule_count_tiles (&stretch, rect);
}

/* Makes exactly @rect of something. */
typedef HlSurface *(
    *MakeFunc) (HlEvaluator *self, HlPass *pass, gconstpointer what, HlRect rect, GError **error);

static HlSurface *
make_in_tiles (HlEvaluator *self,
               HlPass *pass,
               MakeFunc make,
               gconstpointer what,
               HlRect rect,
               HlSize counts,
               GError **error)
{
  const HlStorage storage = hl_dispatch_get_storage (pass->target, hl_rect_size (rect));
  const gboolean was_in_tiles = pass->in_tiles;
  g_autoptr (HlSurface) whole = NULL;
  gboolean ok = TRUE;

  pass->in_tiles = TRUE;
  for (int i = 0; ok && i < counts.width * counts.height; i++)
    {
      const HlRect tile = hl_schedule_get_tile (rect, counts, i);
      g_autoptr (HlSurface) part = make (self, pass, what, tile, error);

      if (part != NULL && whole == NULL)
        whole = hl_surface_new_like (part, hl_rect_size (rect), hl_surface_get_pixel_type (part));
      ok = part != NULL
           && hl_surface_paste (whole, pass->run, storage, part, tile.x - rect.x, tile.y - rect.y,
                                error);
    }
  pass->in_tiles = was_in_tiles;
  return ok ? g_steal_pointer (&whole) : NULL;
}

typedef struct
{
  const Chain *chain;
  const HlJob *job;
} Gathering;

static HlSurface *
gather (HlEvaluator *self, HlPass *pass, gconstpointer what, HlRect rect, GError **error)
{
  const Gathering *gathering = what;
  HlJob job = *gathering->job;
  const int index = gathering->chain->indices[job.n_fused];
  g_autoptr (HlSurface) input = NULL;

  job.output_rect = rect;
  job.input_rect = hl_rect_clamp (job.step->type->summarise->get_source (&job), job.input_size);
  job.input = input = get_input (self, pass, gathering->chain, job.input_rect, error);
  get_outputs (self, index)->times.is_tiled |=
      pass->in_tiles && gathering->chain->whole_input == NULL;
  hl_run_set_step (pass->run, index);
  return input != NULL ? hl_dispatch_gather (&job, error) : NULL;
}

/* Of the step that is number @member of @chain; those before it have theirs. */
static HlSurface *
make_summary (HlEvaluator *self, HlPass *pass, Chain *chain, guint member, GError **error)
{
  const HlRect all = get_whole (self, chain->input.step);
  const HlSize counts = count_tiles (self, pass, chain->input.step, TRUE, all);
  HlJob job = make_job (self, pass, chain, member, G_MAXUINT);
  const Gathering gathering = { chain, &job };
  g_autoptr (HlSurface) gathered = NULL;
  HlRect rect;

  hl_run_set_step (pass->run, chain->indices[member]);
  hl_dispatch_choose (pass->target, &job);
  rect = hl_rect_of_size (job.step->type->summarise->get_size (job.input_size, job.storage));
  if (chain->whole_input == NULL && hl_size_area (counts) > 1)
    gathered = make_in_tiles (
        self, pass, gather, &gathering, rect,
        (HlSize){ MIN (counts.width, rect.width), MIN (counts.height, rect.height) }, error);
  else if (chain->whole_input != NULL
           || (chain->whole_input = hl_evaluator_evaluate (self, pass, chain->input, all, error))
                  != NULL)
    gathered = gather (self, pass, &gathering, rect, error);
  job.input = gathered;
  return gathered != NULL ? hl_dispatch_finish_summary (&job, error) : NULL;
}

static gboolean
add_summaries (HlEvaluator *self, HlPass *pass, Chain *chain, gboolean exact, GError **error);

static HlSurface *
borrow_summary (HlPass *pass, int step, GError **error)
{
  g_auto (Chain) chain = make_chain (pass->overview, pass, step);
  const HlSize largest = pass->largest;
  gboolean made;

  pass->approximate = TRUE;
  made = add_summaries (pass->overview, pass, &chain, TRUE, error);
  pass->largest = largest;
  return made ? hl_surface_ref (chain.steps[chain.count - 1].summary) : NULL;
}

static HlSurface *
get_summary (HlEvaluator *self,
             HlPass *pass,
             Chain *chain,
             guint member,
             gboolean exact,
             GError **error)
{
  HlOutputs *own = get_outputs (self, chain->indices[member]);
  HlKept *kept = &own->summary;
  HlSurface *summary = kept->pinned;

  if (summary != NULL)
    return hl_surface_ref (summary);
  if (pass->reuse && kept->entry.surface != NULL
      && (!kept->approximate || allows_approximate (self, pass)))
    {
      pass->approximate |= kept->approximate;
      hl_cache_touch (self->cache, &kept->entry);
      summary = hl_surface_ref (kept->entry.surface);
    }
  else
    {
      summary = exact ? make_summary (self, pass, chain, member, error)
                      : borrow_summary (pass, chain->indices[member], error);
      if (summary != NULL && pass->keep)
        hl_outputs_keep_summary (own, summary, pass->approximate);
    }

  if (summary != NULL && pass->in_tiles)
    kept->pinned = hl_surface_ref (summary);
  return summary;
}

static gboolean
add_summaries (HlEvaluator *self, HlPass *pass, Chain *chain, gboolean exact, GError **error)
{
  for (guint i = 0; i < chain->count; i++)
    if (chain->steps[i].step->type->summarise != NULL
        && (chain->steps[i].summary = get_summary (self, pass, chain, i, exact, error)) == NULL)
      {
        pass->failed_step = pass->failed_step < 0 ? chain->indices[i] : pass->failed_step;
        return FALSE;
      }
  return TRUE;
}

/* A surface for each of the inputs that the job's step names. */
static GPtrArray *
get_inputs (HlEvaluator *self, HlPass *pass, const Chain *chain, const HlJob *job, GError **error)
{
  g_autoptr (GPtrArray) surfaces =
      g_ptr_array_new_with_free_func ((GDestroyNotify) hl_surface_unref);

  for (const HlInput *input = hl_step_get_inputs (job->step); input->extent != HL_EXTENT_END;
       input++)
    {
      const int named = hl_schedule_find_named (self->recipe, input);
      HlSurface *surface =
          input->step != 0
              ? hl_evaluator_evaluate (self, pass, get_result (self, named),
                                       get_whole (self, named), error)
              : get_input (self, pass, chain,
                           input->extent == HL_EXTENT_REGION ? job->input_rect
                                                             : hl_rect_of_size (job->input_size),
                           error);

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

static void
note_share (HlStepTimes *times, HlPass *pass, const HlJob *job, HlRect rect)
{
  const double share =
      (double) hl_size_area (hl_rect_size (rect)) / (double) hl_size_area (job->output_size);

  if (hl_size_area (hl_rect_size (job->output_rect)) > hl_size_area (pass->largest))
    pass->largest = hl_rect_size (rect);
  times->share = pass->in_tiles && times->is_tiled ? MIN (times->share + share, 1) : share;
  times->is_tiled |= pass->in_tiles;
  times->awaits_result |= pass->in_tiles && pass->keep;
}

/* Borrowing saves nothing when the whole picture is made anyway. It cannot be done where a picture
 * is too large for an image object and its overview is not, since a summary suits one storage. */
static gboolean
makes_own_summaries (const HlEvaluator *self, const HlPass *pass, int step, HlRect rect)
{
  return pass->overview == NULL || pass->overview == self
         || (self->scale == 1 && hl_rect_contains (rect, get_whole (self, step)))
         || hl_dispatch_get_storage (pass->target, hl_evaluator_get_size (self, step))
                != hl_dispatch_get_storage (pass->target,
                                            hl_evaluator_get_size (pass->overview, step));
}

/* @rect may grow to what was convenient to compute. */
static HlSurface *
compute (HlEvaluator *self, HlPass *pass, HlStageId id, HlRect *rect, GError **error)
{
  g_auto (Chain) chain = make_chain (self, pass, id.step);
  g_autoptr (GPtrArray) inputs = NULL;
  g_autoptr (HlSurface) output = NULL;
  g_autoptr (GPtrArray) earlier_notes = NULL;
  g_autoptr (HlNotes) notes = NULL;
  HlOutputs *own = get_outputs (self, id.step);
  HlJob job;

  if (!add_summaries (self, pass, &chain, makes_own_summaries (self, pass, id.step, *rect), error))
    return NULL;
  job = make_job (self, pass, &chain, chain.count - 1, id.stage);
  job.dithers = is_result (self, id) && hl_schedule_get (self->schedule, id.step)->dithers;
  *rect = hl_schedule_place (&job, *rect);
  inputs = get_inputs (self, pass, &chain, &job, error);
  if (inputs == NULL)
    return NULL;
  job.inputs = (HlSurface **) inputs->pdata;
  job.input = job.inputs[0];
  if (job.step->type->flags & HL_STEP_USER_CODE)
    {
      job.earlier_notes = earlier_notes =
          g_ptr_array_new_with_free_func ((GDestroyNotify) hl_notes_unref);
      job.notes = notes = hl_notes_new (id.step);
      hl_evaluator_collect_notes (self, id.step - 1, earlier_notes);
      remark_on_inputs (self, job.step, notes);
    }

  note_share (&own->times, pass, &job, *rect);
  hl_run_set_step (pass->run, id.step);
  output = hl_dispatch (pass->target, &job, hl_schedule_get (self->schedule, id.step)->type, error);
  if (output == NULL)
    {
      pass->failed_step = id.step;
      return NULL;
    }
  pass->storage = job.storage;
  if (own->notes == NULL || is_result (self, id))
    {
      g_clear_pointer (&own->notes, hl_notes_unref);
      own->notes = g_steal_pointer (&notes);
    }
  return cut (output, pass->run, job.output_rect, *rect, error);
}

static HlSurface *
compute_tile (HlEvaluator *self, HlPass *pass, gconstpointer id, HlRect rect, GError **error)
{
  HlRect computed = rect;
  g_autoptr (HlSurface) surface = compute (self, pass, *(const HlStageId *) id, &computed, error);

  return surface != NULL ? cut (surface, pass->run, computed, rect, error) : NULL;
}

static HlSurface *
compute_rounded_tile (HlEvaluator *self,
                      HlPass *pass,
                      gconstpointer id,
                      HlRect rect,
                      GError **error)
{
  g_autoptr (HlSurface) tile = compute_tile (self, pass, id, rect, error);

  return tile != NULL ? hl_dispatch_convert (pass->target, pass->run, tile, HL_PIXELS_BYTES, error)
                      : NULL;
}

/* Only a step's result is kept, not its earlier stages. */
static HlSurface *
find_or_compute (HlEvaluator *self, HlPass *pass, HlStageId id, HlRect rect, GError **error)
{
  HlOutputs *kept = is_result (self, id) ? get_outputs (self, id.step) : NULL;
  g_autoptr (HlSurface) surface = NULL;
  HlRect computed = rect;
  gboolean rounds;
  HlSize counts;

  if (id.step < 0)
    return hl_surface_crop (self->source, pass->run, rect, error);
  if (pass->reuse && kept != NULL && hl_outputs_cover (kept, rect, allows_approximate (self, pass)))
    {
      pass->approximate |= kept->result.approximate;
      hl_cache_touch (self->cache, &kept->result.entry);
      return cut (kept->result.entry.surface, pass->run, kept->rect, rect, error);
    }

  if (!pass->keep || pass->in_tiles
      || (kept != NULL && kept->result.entry.surface != NULL
          && WORTH_REPLACING * hl_size_area (hl_rect_size (rect))
                 < hl_size_area (hl_rect_size (kept->rect))))
    kept = NULL;
  if (kept != NULL)
    hl_cache_drop (self->cache, &kept->result.entry);
  rounds = pass->as_bytes && self->depth == 1 && self != pass->overview
           && hl_schedule_get (self->schedule, id.step)->type == HL_PIXELS_FLOATS;
  counts = count_tiles (self, pass, id.step, rounds, rect);
  if (rounds && hl_size_area (counts) > 1)
    return make_in_tiles (self, pass, compute_rounded_tile, &id, rect, counts, error);
  surface = hl_size_area (counts) > 1
                ? make_in_tiles (self, pass, compute_tile, &id, rect, counts, error)
                : compute (self, pass, id, &computed, error);
  if (surface == NULL)
    return NULL;
  if (hl_size_area (hl_rect_size (computed)) > hl_size_area (pass->largest))
    pass->largest = hl_rect_size (computed);
  if (kept != NULL)
    hl_outputs_keep_result (kept, surface, computed, pass->approximate);
  return cut (surface, pass->run, computed, rect, error);
}

/* Without the pins, each step that names an earlier one would double the work where nothing is
 * kept. */
HlSurface *
hl_evaluator_evaluate (HlEvaluator *self, HlPass *pass, HlStageId id, HlRect rect, GError **error)
{
  const HlStageId made = pass->literal ? id : skip_idle (self, id);
  HlSurface *surface;

  self->depth++;
  if (!is_result (self, id) || !hl_schedule_get (self->schedule, id.step)->is_named
      || self->depth == 1)
    surface = find_or_compute (self, pass, made, rect, error);
  else
    {
      HlSurface **pinned = &get_outputs (self, id.step)->result.pinned;

      if (*pinned == NULL)
        *pinned = find_or_compute (self, pass, made, get_whole (self, id.step), error);
      surface = *pinned != NULL ? hl_surface_crop (*pinned, pass->run, rect, error) : NULL;
    }
  if (--self->depth == 0)
    for (int i = 0; i < (int) self->outputs->len; i++)
      hl_outputs_unpin (get_outputs (self, i));
  return surface;
}

void
hl_evaluator_collect_notes (const HlEvaluator *self, int last_step, GPtrArray *notes)
{
  for (int step = 0; step <= last_step; step++)
    {
      const HlOutputs *output = get_outputs (self, step);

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
hl_evaluator_merge_timings (HlEvaluator *self, const HlPass *pass, int last_step, GArray *timings)
{
  g_autoptr (GPtrArray) fresh = sort_by_step (timings, last_step);
  g_autofree gboolean *is_fused = g_new0 (gboolean, last_step + 2);
  const GArray *shrinks = fresh->pdata[0];

  for (int step = 0; step <= last_step && fuses (pass); step++)
    for (int i = hl_schedule_get (self->schedule, step)->first_fused; i < step; i++)
      is_fused[i] = TRUE;
  g_array_set_size (timings, 0);
  for (int step = 0; step <= last_step; step++)
    hl_step_times_merge (&get_outputs (self, step)->times, fresh->pdata[step + 1], is_fused[step],
                         timings);
  g_array_append_vals (timings, shrinks->data, shrinks->len);
}
