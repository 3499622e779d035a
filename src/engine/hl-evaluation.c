/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-evaluation.h"

#include "engine/hl-dispatch.h"

#include <glib/gi18n-lib.h>

/* A kept output is not replaced by one this many times smaller: the inspector's few pixels must not
 * push out what the canvas needs. */
#define WORTH_REPLACING 16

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

static HlSurface *evaluate (HlEvaluation *self, HlStageId id, HlRect rect, GError **error);

static HlOutputs *
get_outputs (const HlEvaluation *self, int step)
{
  return hl_evaluator_get_outputs (self->evaluator, step);
}

static const HlScheduled *
get_scheduled (const HlEvaluation *self, int step)
{
  return hl_schedule_get (self->evaluator->schedule, step);
}

static HlRect
get_whole (const HlEvaluation *self, int step)
{
  return hl_rect_of_size (hl_evaluator_get_size (self->evaluator, step));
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
fuses (const HlEvaluation *self)
{
  return self->target->path == HL_PATH_TUNED && !self->literal;
}

static gboolean
allows_approximate (const HlEvaluation *self)
{
  return self->overview != NULL || self->evaluator->scale < 1;
}

static gboolean
is_at_hand (const HlEvaluation *self, int step, HlRect rect)
{
  return self->reuse
         && hl_outputs_cover (get_outputs (self, step), rect, allows_approximate (self));
}

static Chain
make_chain (const HlEvaluation *self, int last)
{
  const int first = fuses (self) ? get_scheduled (self, last)->first_fused : last;
  Chain chain = { hl_evaluator_get_result (self->evaluator, first - 1) };

  for (int i = first; i <= last; i++)
    if (i == last || !get_scheduled (self, i)->is_idle)
      {
        chain.indices[chain.count] = i;
        chain.steps[chain.count++].step = hl_recipe_get (self->evaluator->recipe, (guint) i);
      }
  return chain;
}

/* For the step that is number @member of @chain. */
static HlJob
make_job (const HlEvaluation *self, const Chain *chain, guint member, guint stage)
{
  return (HlJob){
    .run = self->run,
    .step = chain->steps[member].step,
    .stage = stage,
    .input_size = hl_evaluator_get_size (self->evaluator, chain->input.step),
    .output_size = hl_evaluator_get_size (self->evaluator, chain->indices[member]),
    .summary = chain->steps[member].summary,
    .fused = chain->steps,
    .n_fused = member,
  };
}

static HlSurface *
get_input (HlEvaluation *self, const Chain *chain, HlRect rect, GError **error)
{
  return chain->whole_input != NULL ? hl_surface_crop (chain->whole_input, self->run, rect, error)
                                    : evaluate (self, chain->input, rect, error);
}

/* A graphics card with room to spare is faster without tiles. */
static HlSize
count_tiles (const HlEvaluation *self, int last, gboolean is_consumed, HlRect rect)
{
  HlStretch stretch = {
    .recipe = self->evaluator->recipe,
    .schedule = self->evaluator->schedule,
    .source = hl_evaluator_get_size (self->evaluator, -1),
    .at_hand = last,
    .last = last,
    .is_consumed = is_consumed,
  };
  const HlDeviceInfo *device = fuses (self) ? hl_device_get_info (self->target->device) : NULL;

  if (device == NULL
      || (!device->shares_memory && hl_size_area (stretch.source) < device->memory / 256))
    return (HlSize){ 1, 1 };
  while (stretch.at_hand >= 0
         && !is_at_hand (self, stretch.at_hand, get_whole (self, stretch.at_hand)))
    stretch.at_hand--;
  return hl_schedule_count_tiles (&stretch, rect);
}

/* Makes exactly @rect of something. */
typedef HlSurface *(*MakeFunc) (HlEvaluation *self,
                                gconstpointer what,
                                HlRect rect,
                                GError **error);

static HlSurface *
make_in_tiles (HlEvaluation *self,
               MakeFunc make,
               gconstpointer what,
               HlRect rect,
               HlSize counts,
               GError **error)
{
  const HlStorage storage = hl_dispatch_get_storage (self->target, hl_rect_size (rect));
  const gboolean was_in_tiles = self->in_tiles;
  g_autoptr (HlSurface) whole = NULL;
  gboolean ok = TRUE;

  self->in_tiles = TRUE;
  for (int i = 0; ok && i < counts.width * counts.height; i++)
    {
      const HlRect tile = hl_schedule_get_tile (rect, counts, i);
      g_autoptr (HlSurface) part = make (self, what, tile, error);

      if (part != NULL && whole == NULL)
        whole = hl_surface_new_like (part, hl_rect_size (rect), hl_surface_get_pixel_type (part));
      ok = part != NULL
           && hl_surface_paste (whole, self->run, storage, part, tile.x - rect.x, tile.y - rect.y,
                                error);
    }
  self->in_tiles = was_in_tiles;
  return ok ? g_steal_pointer (&whole) : NULL;
}

typedef struct
{
  const Chain *chain;
  const HlJob *job;
} Gathering;

static HlSurface *
gather (HlEvaluation *self, gconstpointer what, HlRect rect, GError **error)
{
  const Gathering *gathering = what;
  HlJob job = *gathering->job;
  const int index = gathering->chain->indices[job.n_fused];
  g_autoptr (HlSurface) input = NULL;

  job.output_rect = rect;
  job.input_rect = hl_rect_clamp (job.step->type->summarise->get_source (&job), job.input_size);
  job.input = input = get_input (self, gathering->chain, job.input_rect, error);
  get_outputs (self, index)->times.is_tiled |=
      self->in_tiles && gathering->chain->whole_input == NULL;
  hl_run_set_step (self->run, index);
  return input != NULL ? hl_dispatch_gather (&job, error) : NULL;
}

/* Of the step that is number @member of @chain; those before it have theirs. */
static HlSurface *
make_summary (HlEvaluation *self, Chain *chain, guint member, GError **error)
{
  const HlRect all = get_whole (self, chain->input.step);
  const HlSize counts = count_tiles (self, chain->input.step, TRUE, all);
  HlJob job = make_job (self, chain, member, G_MAXUINT);
  const Gathering gathering = { chain, &job };
  g_autoptr (HlSurface) gathered = NULL;
  HlRect rect;

  hl_run_set_step (self->run, chain->indices[member]);
  hl_dispatch_choose (self->target, &job);
  rect = hl_rect_of_size (job.step->type->summarise->get_size (job.input_size, job.storage));
  if (chain->whole_input == NULL && hl_size_area (counts) > 1)
    gathered = make_in_tiles (
        self, gather, &gathering, rect,
        (HlSize){ MIN (counts.width, rect.width), MIN (counts.height, rect.height) }, error);
  else if (chain->whole_input != NULL
           || (chain->whole_input = evaluate (self, chain->input, all, error)) != NULL)
    gathered = gather (self, &gathering, rect, error);
  job.input = gathered;
  return gathered != NULL ? hl_dispatch_finish_summary (&job, error) : NULL;
}

static gboolean add_summaries (HlEvaluation *self, Chain *chain, gboolean exact, GError **error);

/* The summary that the overview makes for @step. */
static HlSurface *
borrow_summary (HlEvaluation *self, int step, GError **error)
{
  HlEvaluation borrowing = *self;
  g_auto (Chain) chain = { 0 };

  borrowing.evaluator = self->overview;
  borrowing.approximate = self->approximate = TRUE;
  chain = make_chain (&borrowing, step);
  if (add_summaries (&borrowing, &chain, TRUE, error))
    return hl_surface_ref (chain.steps[chain.count - 1].summary);
  self->failed_step = borrowing.failed_step;
  return NULL;
}

static HlSurface *
get_summary (HlEvaluation *self, Chain *chain, guint member, gboolean exact, GError **error)
{
  HlOutputs *own = get_outputs (self, chain->indices[member]);
  HlKept *kept = &own->summary;
  HlSurface *summary = kept->pinned;

  if (summary != NULL)
    return hl_surface_ref (summary);
  if (self->reuse && kept->entry.surface != NULL
      && (!kept->approximate || allows_approximate (self)))
    {
      self->approximate |= kept->approximate;
      hl_cache_touch (own->cache, &kept->entry);
      summary = hl_surface_ref (kept->entry.surface);
    }
  else
    {
      summary = exact ? make_summary (self, chain, member, error)
                      : borrow_summary (self, chain->indices[member], error);
      if (summary != NULL && self->keep)
        hl_outputs_keep_summary (own, summary, self->approximate);
    }

  if (summary != NULL && self->in_tiles)
    kept->pinned = hl_surface_ref (summary);
  return summary;
}

static gboolean
add_summaries (HlEvaluation *self, Chain *chain, gboolean exact, GError **error)
{
  for (guint i = 0; i < chain->count; i++)
    if (chain->steps[i].step->type->summarise != NULL
        && (chain->steps[i].summary = get_summary (self, chain, i, exact, error)) == NULL)
      {
        self->failed_step = self->failed_step < 0 ? chain->indices[i] : self->failed_step;
        return FALSE;
      }
  return TRUE;
}

/* A surface for each of the inputs that the job's step names. */
static GPtrArray *
get_inputs (HlEvaluation *self, const Chain *chain, const HlJob *job, GError **error)
{
  g_autoptr (GPtrArray) surfaces =
      g_ptr_array_new_with_free_func ((GDestroyNotify) hl_surface_unref);

  for (const HlInput *input = hl_step_get_inputs (job->step); input->extent != HL_EXTENT_END;
       input++)
    {
      const int named = hl_schedule_find_named (self->evaluator->recipe, input);
      HlSurface *surface =
          input->step != 0
              ? evaluate (self, hl_evaluator_get_result (self->evaluator, named),
                          get_whole (self, named), error)
              : get_input (self, chain,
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
remark_on_inputs (const HlEvaluator *evaluator, const HlStep *step, HlNotes *notes)
{
  for (const HlInput *input = hl_step_get_inputs (step); input->extent != HL_EXTENT_END; input++)
    if (input->step > 0 && !hl_recipe_get (evaluator->recipe, (guint) input->step - 1)->enabled)
      hl_notes_add_remark (notes, _ ("Step %d is switched off, so @%d is the picture before it."),
                           input->step, input->step);
}

static void
note_share (HlEvaluation *self, HlStepTimes *times, const HlJob *job, HlRect rect)
{
  const double share =
      (double) hl_size_area (hl_rect_size (rect)) / (double) hl_size_area (job->output_size);

  if (hl_size_area (hl_rect_size (job->output_rect)) > hl_size_area (self->largest))
    self->largest = hl_rect_size (rect);
  times->share = self->in_tiles && times->is_tiled ? MIN (times->share + share, 1) : share;
  times->is_tiled |= self->in_tiles;
  times->awaits_result |= self->in_tiles && self->keep;
}

/* Borrowing saves nothing when the whole picture is made anyway. It cannot be done where a picture
 * is too large for an image object and its overview is not, since a summary suits one storage. */
static gboolean
makes_own_summaries (const HlEvaluation *self, int step, HlRect rect)
{
  return self->overview == NULL || self->overview == self->evaluator
         || (self->evaluator->scale == 1 && hl_rect_contains (rect, get_whole (self, step)))
         || hl_dispatch_get_storage (self->target, hl_evaluator_get_size (self->evaluator, step))
                != hl_dispatch_get_storage (self->target,
                                            hl_evaluator_get_size (self->overview, step));
}

/* @rect may grow to what was convenient to compute. */
static HlSurface *
compute (HlEvaluation *self, HlStageId id, HlRect *rect, GError **error)
{
  g_auto (Chain) chain = make_chain (self, id.step);
  g_autoptr (GPtrArray) inputs = NULL;
  g_autoptr (HlSurface) output = NULL;
  g_autoptr (GPtrArray) earlier_notes = NULL;
  g_autoptr (HlNotes) notes = NULL;
  HlOutputs *own = get_outputs (self, id.step);
  HlJob job;

  if (!add_summaries (self, &chain, makes_own_summaries (self, id.step, *rect), error))
    return NULL;
  job = make_job (self, &chain, chain.count - 1, id.stage);
  job.dithers =
      hl_evaluator_is_result (self->evaluator, id) && get_scheduled (self, id.step)->dithers;
  *rect = hl_schedule_place (&job, *rect);
  inputs = get_inputs (self, &chain, &job, error);
  if (inputs == NULL)
    return NULL;
  job.inputs = (HlSurface **) inputs->pdata;
  job.input = job.inputs[0];
  if (job.step->type->flags & HL_STEP_USER_CODE)
    {
      job.earlier_notes = earlier_notes =
          g_ptr_array_new_with_free_func ((GDestroyNotify) hl_notes_unref);
      job.notes = notes = hl_notes_new (id.step);
      hl_evaluator_collect_notes (self->evaluator, id.step - 1, earlier_notes);
      remark_on_inputs (self->evaluator, job.step, notes);
    }

  note_share (self, &own->times, &job, *rect);
  hl_run_set_step (self->run, id.step);
  output = hl_dispatch (self->target, &job, get_scheduled (self, id.step)->type, error);
  if (output == NULL)
    {
      self->failed_step = id.step;
      return NULL;
    }
  self->storage = job.storage;
  if (own->notes == NULL || hl_evaluator_is_result (self->evaluator, id))
    {
      g_clear_pointer (&own->notes, hl_notes_unref);
      own->notes = g_steal_pointer (&notes);
    }
  return cut (output, self->run, job.output_rect, *rect, error);
}

static HlSurface *
compute_tile (HlEvaluation *self, gconstpointer id, HlRect rect, GError **error)
{
  HlRect computed = rect;
  g_autoptr (HlSurface) surface = compute (self, *(const HlStageId *) id, &computed, error);

  return surface != NULL ? cut (surface, self->run, computed, rect, error) : NULL;
}

static HlSurface *
compute_rounded_tile (HlEvaluation *self, gconstpointer id, HlRect rect, GError **error)
{
  g_autoptr (HlSurface) tile = compute_tile (self, id, rect, error);

  return tile != NULL ? hl_dispatch_convert (self->target, self->run, tile, HL_PIXELS_BYTES, error)
                      : NULL;
}

static gboolean
is_worth_keeping (const HlEvaluation *self, const HlOutputs *own, HlRect rect)
{
  return self->keep && !self->in_tiles
         && (own->result.entry.surface == NULL
             || WORTH_REPLACING * hl_size_area (hl_rect_size (rect))
                    >= hl_size_area (hl_rect_size (own->rect)));
}

/* Only a step's result is kept, not its earlier stages. */
static HlSurface *
find_or_compute (HlEvaluation *self, HlStageId id, HlRect rect, gboolean may_round, GError **error)
{
  g_autoptr (HlSurface) surface = NULL;
  HlRect computed = rect;
  gboolean is_result, keeps, rounds;
  HlOutputs *own;
  HlSize counts;

  if (!self->literal)
    id = hl_evaluator_skip_idle (self->evaluator, id);
  if (id.step < 0)
    return hl_surface_crop (self->evaluator->source, self->run, rect, error);

  own = get_outputs (self, id.step);
  is_result = hl_evaluator_is_result (self->evaluator, id);
  if (is_result && is_at_hand (self, id.step, rect))
    {
      self->approximate |= own->result.approximate;
      hl_cache_touch (own->cache, &own->result.entry);
      return cut (own->result.entry.surface, self->run, own->rect, rect, error);
    }

  keeps = is_result && is_worth_keeping (self, own, rect);
  if (keeps)
    hl_cache_drop (own->cache, &own->result.entry);
  rounds = may_round && get_scheduled (self, id.step)->type == HL_PIXELS_FLOATS;
  counts = count_tiles (self, id.step, rounds, rect);
  if (rounds && hl_size_area (counts) > 1)
    return make_in_tiles (self, compute_rounded_tile, &id, rect, counts, error);
  surface = hl_size_area (counts) > 1 ? make_in_tiles (self, compute_tile, &id, rect, counts, error)
                                      : compute (self, id, &computed, error);
  if (surface == NULL)
    return NULL;
  if (hl_size_area (hl_rect_size (computed)) > hl_size_area (self->largest))
    self->largest = hl_rect_size (computed);
  if (keeps)
    hl_outputs_keep_result (own, surface, computed, self->approximate);
  return cut (surface, self->run, computed, rect, error);
}

/* The input of a later step. One that is named is pinned, or else each step that names it would
 * double the work where nothing is kept. */
static HlSurface *
evaluate (HlEvaluation *self, HlStageId id, HlRect rect, GError **error)
{
  HlSurface **pinned;

  if (!hl_evaluator_is_result (self->evaluator, id) || !get_scheduled (self, id.step)->is_named)
    return find_or_compute (self, id, rect, FALSE, error);
  pinned = &get_outputs (self, id.step)->result.pinned;
  if (*pinned == NULL)
    *pinned = find_or_compute (self, id, get_whole (self, id.step), FALSE, error);
  return *pinned != NULL ? hl_surface_crop (*pinned, self->run, rect, error) : NULL;
}

HlSurface *
hl_evaluation_run (HlEvaluation *self, HlStageId id, HlRect rect, GError **error)
{
  HlSurface *surface = find_or_compute (self, id, rect, self->as_bytes, error);

  hl_evaluator_unpin (self->evaluator);
  if (self->overview != NULL)
    hl_evaluator_unpin (self->overview);
  return surface;
}

HlReport *
hl_evaluation_finish (HlEvaluation *self, int last_step, GError **error)
{
  HlReport *report = hl_run_finish (self->run, error);
  g_autoptr (GArray) fresh = NULL;

  if (report == NULL)
    return NULL;
  fresh = report->timings;
  report->timings = hl_evaluator_list_timings (self->evaluator, fresh, last_step, fuses (self));
  hl_evaluator_finish (self->evaluator, fresh, last_step);
  if (self->overview != NULL)
    hl_evaluator_finish (self->overview, fresh, last_step);

  hl_evaluator_collect_notes (self->evaluator, last_step, report->notes);
  report->path = self->target->path;
  report->storage = self->storage;
  report->size = self->largest;
  report->proxy = self->approximate;
  return report;
}
