/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "engine/hl-pipeline.h"

#include "core/hl-stats.h"
#include "engine/hl-dispatch.h"
#include "engine/hl-evaluation.h"

#include <math.h>

/* Evaluators of a reduced source: enough for a canvas, its thumbnails and a histogram. */
#define MAX_REDUCED 4
/* Above this scale, a proxy would save too little. */
#define MAX_PROXY_SCALE 0.75
/* Reducing reads the whole source, so an evaluator is reused for scales within this factor of its
 * own. */
#define SCALE_TOLERANCE 1.45
#define OVERVIEW_SIDE 1024.0
#define USUAL_BUDGET ((guint64) 512 << 20)
#define DEEP_BUDGET ((guint64) 192 << 20)
#define BUDGET_BESIDE_DEEP_RESULT ((guint64) 48 << 20)

struct _HlPipeline
{
  HlTarget target;
  HlDeviceInfo device;
  HlCache cache; /* which all evaluators share */
  HlEvaluator *full;
  GQueue reduced;        /* the last used first */
  HlEvaluator *overview; /* or NULL, until a proxy needs a summary */
  gboolean uploaded;
  double upload_ms;
  HlReport *report;
  int failed_step;
};

/* Room for a step's input and the result, even of a very large picture. A large deep one is too
 * dear to keep and is made again, unless a user's kernel would have to run for every pan. While it
 * is being made, which takes @pixels, little else is kept. */
static guint64
choose_budget (const HlPipeline *self, const HlRecipe *recipe, guint64 pixels)
{
  const HlSurface *source = self->full->source;
  const HlPixelType type = hl_surface_get_pixel_type (source);
  const guint64 bytes = hl_size_area (hl_surface_get_size (source)) * hl_pixel_type_get_size (type);
  guint64 budget = MAX (USUAL_BUDGET, 2 * bytes);

  if (type == HL_PIXELS_FLOATS && !hl_recipe_has_flags (recipe, HL_STEP_USER_CODE))
    budget = pixels * sizeof (float[4]) > DEEP_BUDGET ? BUDGET_BESIDE_DEEP_RESULT : DEEP_BUDGET;
  return self->target.path == HL_PATH_REFERENCE ? budget : MIN (budget, self->device.memory / 4);
}

HlPipeline *
hl_pipeline_new (const HlTarget *target, HlImage *source)
{
  HlPipeline *self = g_new0 (HlPipeline, 1);

  self->target = *target;
  self->device = hl_target_get_info (target);
  self->full =
      hl_evaluator_new (hl_surface_new_for_image (target->device, source), 1, &self->cache);
  return self;
}

void
hl_pipeline_free (HlPipeline *self)
{
  g_clear_pointer (&self->report, hl_report_free);
  g_queue_clear_full (&self->reduced, (GDestroyNotify) hl_evaluator_free);
  g_clear_pointer (&self->overview, hl_evaluator_free);
  hl_evaluator_free (self->full);
  g_free (self);
}

static HlSize
get_source_size (const HlPipeline *self)
{
  return hl_evaluator_get_size (self->full, -1);
}

static gboolean
upload (HlPipeline *self, HlRun *run, const HlRecipe *recipe, GError **error)
{
  HlSurface *source = self->full->source;
  HlStorage storage = hl_dispatch_get_upload_storage (
      &self->target, source, hl_recipe_get_length (recipe) > 0 ? hl_recipe_get (recipe, 0) : NULL);
  double started = hl_now_ms ();

  if (self->uploaded || storage == HL_STORAGE_HOST)
    return TRUE;
  self->uploaded = hl_surface_place (source, run, storage, error);
  self->upload_ms = hl_now_ms () - started;
  return self->uploaded;
}

static HlEvaluator *
reduce (HlPipeline *self, HlRun *run, double scale, const char *filter, GError **error)
{
  const HlSize whole = get_source_size (self);
  const HlSize size = { MAX ((int) lround (whole.width * scale), 1),
                        MAX ((int) lround (whole.height * scale), 1) };
  HlSurface *source =
      hl_dispatch_shrink (&self->target, run, self->full->source, size, filter, error);

  return source != NULL ? hl_evaluator_new (source, scale, &self->cache) : NULL;
}

/* Averaging would dim small lights until they no longer pass a glow's threshold. A sample of the
 * pixels keeps their share of the picture. */
static HlEvaluator *
get_overview (HlPipeline *self, HlRun *run, const HlRecipe *recipe, GError **error)
{
  const HlSize size = get_source_size (self);
  const double scale = OVERVIEW_SIDE / MAX (size.width, size.height);

  if (scale >= MAX_PROXY_SCALE)
    return self->full;
  if (self->overview == NULL
      && (self->overview = reduce (self, run, scale, "nearest", error)) == NULL)
    return NULL;
  hl_evaluator_set_recipe (self->overview, recipe);
  return self->overview;
}

static HlEvaluator *
get_reduced (HlPipeline *self, HlRun *run, const HlRecipe *recipe, double scale, GError **error)
{
  HlEvaluator *evaluator = NULL;

  for (GList *link = self->reduced.head; link != NULL && evaluator == NULL; link = link->next)
    if (fabs (log (((HlEvaluator *) link->data)->scale / scale)) < log (SCALE_TOLERANCE))
      evaluator = link->data;
  if (evaluator == NULL && (evaluator = reduce (self, run, scale, "area", error)) == NULL)
    return NULL;

  g_queue_remove (&self->reduced, evaluator);
  g_queue_push_head (&self->reduced, evaluator);
  if (self->reduced.length > MAX_REDUCED)
    hl_evaluator_free (g_queue_pop_tail (&self->reduced));
  hl_evaluator_set_recipe (evaluator, recipe);
  return evaluator;
}

static HlRect
scale_rect (HlRect rect, HlSize from, HlSize to)
{
  double across = (double) to.width / from.width;
  double down = (double) to.height / from.height;
  HlRect scaled = { (int) lround (rect.x * across), (int) lround (rect.y * down),
                    (int) lround (rect.width * across), (int) lround (rect.height * down) };

  return hl_rect_clamp (scaled, to);
}

/* A user's kernel may count in pixels, so it cannot be run on a reduced picture. */
static gboolean
allows_proxy (const HlRecipe *recipe, HlStageId id)
{
  for (guint i = 0; (int) i <= id.step; i++)
    if (hl_recipe_get (recipe, i)->enabled
        && (hl_recipe_get (recipe, i)->type->flags & HL_STEP_USER_CODE))
      return FALSE;
  return TRUE;
}

static gboolean
needs_overview (const HlRecipe *recipe)
{
  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    if (hl_recipe_get (recipe, i)->enabled && hl_recipe_get (recipe, i)->type->summarise != NULL)
      return TRUE;
  return FALSE;
}

/* The evaluator for a proxy that is shown at @scale: a reduced one when zoomed out, and else the
 * full one. Either takes its summaries from the overview. */
static HlEvaluator *
plan_proxy (HlPipeline *self,
            HlEvaluation *evaluation,
            const HlRecipe *recipe,
            double scale,
            GError **error)
{
  if (needs_overview (recipe)
      && (evaluation->overview = get_overview (self, evaluation->run, recipe, error)) == NULL)
    return NULL;
  if (scale >= MAX_PROXY_SCALE)
    return self->full;
  evaluation->approximate = TRUE;
  return get_reduced (self, evaluation->run, recipe, scale, error);
}

static HlEvaluation
begin (HlPipeline *self, HlRun *run)
{
  return (HlEvaluation){
    .evaluator = self->full,
    .target = &self->target,
    .run = run,
    .storage = hl_dispatch_get_storage (&self->target, get_source_size (self)),
    .failed_step = -1,
  };
}

static gboolean
finish (HlPipeline *self, HlEvaluation *evaluation, HlStageId id, GError **error)
{
  HlReport *report = hl_evaluation_finish (evaluation, id.step, error);

  if (report == NULL)
    return FALSE;
  report->device = self->device;
  report->upload_ms = self->upload_ms;
  g_clear_pointer (&self->report, hl_report_free);
  self->report = report;
  return TRUE;
}

/* Makes @part what @query asks for. That belongs to no step. */
static HlSurface *
deliver (HlPipeline *self, HlRun *run, HlSurface *part, const HlQuery *query, GError **error)
{
  g_autoptr (HlSurface) shrunk =
      hl_dispatch_shrink (&self->target, run, part, query->shrink_to, "area", error);

  if (shrunk == NULL || !query->as_bytes)
    return g_steal_pointer (&shrunk);
  hl_run_set_step (run, -1);
  return hl_dispatch_convert (&self->target, run, shrunk, HL_PIXELS_BYTES, error);
}

static HlImage *
answer (HlPipeline *self, HlRun *run, const HlRecipe *recipe, HlQuery query, GError **error)
{
  const HlStageId id = query.stage;
  const HlSize size = hl_evaluator_get_size (self->full, id.step);
  g_autoptr (HlSurface) part = NULL;
  g_autoptr (HlSurface) shrunk = NULL;
  HlEvaluation evaluation = begin (self, run);
  HlImage *result;

  evaluation.reuse = !query.afresh;
  evaluation.keep = !query.once;
  evaluation.as_bytes = query.as_bytes;
  evaluation.literal = query.literal || query.watcher != NULL;
  if (query.proxy && allows_proxy (recipe, id) && !hl_evaluator_has (self->full, id, query.region))
    evaluation.evaluator = plan_proxy (self, &evaluation, recipe,
                                       MAX ((double) query.shrink_to.width / query.region.width,
                                            (double) query.shrink_to.height / query.region.height),
                                       error);
  if (evaluation.evaluator == NULL)
    return NULL;

  query.region =
      scale_rect (query.region, size, hl_evaluator_get_size (evaluation.evaluator, id.step));
  evaluation.largest = hl_rect_size (query.region);
  part = hl_evaluation_run (&evaluation, id, query.region, error);
  self->failed_step = evaluation.failed_step;
  shrunk = part != NULL ? deliver (self, run, part, &query, error) : NULL;
  result = shrunk != NULL ? hl_surface_read (shrunk, run, error) : NULL;
  return result != NULL && finish (self, &evaluation, id, error) ? hl_image_ref (result) : NULL;
}

HlImage *
hl_pipeline_query (HlPipeline *self,
                   const HlRecipe *recipe,
                   const HlQuery *query,
                   GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (HlRun) run = hl_run_new (self->target.device, cancellable);
  HlQuery complete = *query;
  HlSize size;

  self->failed_step = -1;
  /* An 8-bit picture is only floats between steps. */
  complete.as_bytes |= hl_surface_get_pixel_type (self->full->source) == HL_PIXELS_BYTES;
  hl_run_set_watcher (run, query->watcher);
  complete.stage = hl_recipe_resolve (recipe, query->stage);
  if (!hl_recipe_get_size (recipe, complete.stage, get_source_size (self), &size, error)
      || !upload (self, run, recipe, error))
    return NULL;
  complete.region =
      query->region.width > 0 ? hl_rect_clamp (query->region, size) : hl_rect_of_size (size);
  if (query->shrink_to.width < 1 || query->shrink_to.height < 1)
    complete.shrink_to = hl_rect_size (complete.region);
  hl_cache_set_budget (
      &self->cache,
      choose_budget (self, recipe,
                     query->proxy ? 0 : hl_size_area (hl_rect_size (complete.region))));
  hl_evaluator_set_recipe (self->full, recipe);
  return answer (self, run, recipe, complete, error);
}

HlImage *
hl_pipeline_render (HlPipeline *self,
                    const HlRecipe *recipe,
                    HlStageId stage,
                    GCancellable *cancellable,
                    GError **error)
{
  return hl_pipeline_query (self, recipe, &(HlQuery){ .stage = stage, .once = TRUE }, cancellable,
                            error);
}

gboolean
hl_pipeline_measure (HlPipeline *self,
                     const HlRecipe *recipe,
                     HlSample *sample,
                     GCancellable *cancellable,
                     GError **error)
{
  const HlStageId id = hl_recipe_resolve (recipe, HL_STAGE_FINAL);
  g_autoptr (HlRun) run = hl_run_new (self->target.device, cancellable);
  g_autoptr (HlSurface) result = NULL;
  HlEvaluation evaluation = begin (self, run);
  HlSize size;
  double started;

  if (!hl_recipe_get_size (recipe, id, get_source_size (self), &size, error)
      || !upload (self, run, recipe, error))
    return FALSE;
  hl_cache_set_budget (&self->cache, choose_budget (self, recipe, hl_size_area (size)));
  hl_evaluator_set_recipe (self->full, recipe);

  /* Otherwise there would be nothing to time. */
  evaluation.literal = hl_pipeline_is_idle (self);
  evaluation.largest = size;
  started = hl_now_ms ();
  result = hl_evaluation_run (&evaluation, id, hl_rect_of_size (size), error);
  if (result == NULL || !finish (self, &evaluation, id, error))
    return FALSE;
  sample->wall_ms = hl_now_ms () - started;
  sample->kernel_ms = hl_report_get_kernel_ms (self->report);
  return TRUE;
}

gboolean
hl_pipeline_is_idle (const HlPipeline *self)
{
  return hl_evaluator_is_idle (self->full);
}

const HlReport *
hl_pipeline_get_report (const HlPipeline *self)
{
  return self->report;
}

int
hl_pipeline_get_failed_step (const HlPipeline *self)
{
  return self->failed_step;
}
