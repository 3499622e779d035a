/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/examine/hl-comparer.h"

#include "app/model/hl-pause.h"

/* Zooming and panning wait for the timing, so it is short. */
#define TIMED_RUNS 20
#define TIMED_MS 400

/* One comparison, which passes from the worker to a thread and back. */
typedef struct
{
  HlImage *source;
  HlWish wish;
  HlRecipe *other;
  HlHistory *history; /* of the other side */
  HlImage *found;
  HlComparison *comparison;
  guint8 *errors;
  HlRecipeTimes times[2];
} Job;

struct _HlComparer
{
  GObject parent_instance;

  HlPreview *preview;
  HlPause *pause;
  HlRecipe *steps;
  int place;
  Job *last; /* that came to a result, which the state borrows; or NULL */
  HlComparerState state;
};

G_DEFINE_FINAL_TYPE (HlComparer, hl_comparer, G_TYPE_OBJECT)

static void
clear_job (gpointer data)
{
  Job *job = data;

  hl_image_unref (job->source);
  hl_recipe_free (job->other);
  g_clear_pointer (&job->history, hl_history_unref);
  g_clear_pointer (&job->found, hl_image_unref);
  g_clear_pointer (&job->comparison, hl_comparison_free);
  g_free (job->errors);
}

static void
unref_job (gpointer job)
{
  g_atomic_rc_box_release_full (job, clear_job);
}

static GTask *
make_task (HlComparer *self, Job *job, GCancellable *cancellable, GAsyncReadyCallback callback)
{
  GTask *task = g_task_new (NULL, cancellable, callback, self);

  g_task_set_task_data (task, g_atomic_rc_box_acquire (job), unref_job);
  return task;
}

/* Takes @error, which is NULL for success. */
static gboolean
end_task (GTask *task, GError *error)
{
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
  return G_SOURCE_REMOVE;
}

/* Takes @error. Either may be NULL. */
static void
set_result (HlComparer *self, Job *job, GError *error)
{
  Job *old = self->last;

  g_clear_error (&self->state.error);
  self->last = job != NULL ? g_atomic_rc_box_acquire (job) : NULL;
  self->state = (HlComparerState){
    .is_busy = job == NULL && error == NULL && self->steps != NULL,
    .error = error,
    .comparison = job != NULL ? job->comparison : NULL,
    .errors = job != NULL ? job->errors : NULL,
  };
  g_signal_emit_by_name (self, "changed");
  g_clear_pointer (&old, unref_job);
}

/* The job, if its task went well. @self may be gone if it was cancelled. */
static Job *
finish_task (HlComparer *self, GAsyncResult *result)
{
  GError *error = NULL;

  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result))))
    return NULL;
  if (g_task_propagate_boolean (G_TASK (result), &error))
    return g_task_get_task_data (G_TASK (result));
  set_result (self, NULL, error);
  return NULL;
}

static void
run_on_worker (HlComparer *self,
               Job *job,
               GCancellable *cancellable,
               HlTaskFunc func,
               GAsyncReadyCallback callback)
{
  const HlRequest request = hl_preview_get_request (self->preview);
  g_autoptr (GTask) task = make_task (self, job, cancellable, callback);

  hl_worker_run_task (hl_preview_get_worker (self->preview), &request, task, func, NULL, NULL);
}

static void
on_timed (GObject *object, GAsyncResult *result, gpointer data)
{
  HlComparer *self = data;
  const Job *job = finish_task (self, result);

  if (job == NULL)
    return;
  memcpy (self->state.times, job->times, sizeof job->times);
  self->state.is_timed = TRUE;
  g_signal_emit_by_name (self, "changed");
}

/* The other side has pipelines of its own, or it would push the frames' steps out of the cache. */
static gboolean
time_both (GTask *task, const HlWorkspace *workspace, gpointer data)
{
  Job *job = g_task_get_task_data (task);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&workspace->target, workspace->source);
  const HlMeasurePlan plan = { TIMED_RUNS, TIMED_MS, { g_task_get_cancellable (task) } };
  GError *error = NULL;

  hl_recipes_time (pipeline, (const HlRecipe *[]){ workspace->recipe, job->other }, &plan,
                   job->times, &error);
  return end_task (task, error);
}

static void
on_compared (GObject *object, GAsyncResult *result, gpointer data)
{
  Job *job = finish_task (data, result);

  if (job == NULL)
    return;
  run_on_worker (data, job, g_task_get_cancellable (G_TASK (result)), time_both, on_timed);
  set_result (data, job, NULL);
}

static guint8 *
list_errors (const HlComparison *comparison)
{
  const HlSize size = hl_image_get_size (comparison->found);
  const double scale = (double) G_MAXUINT8 / MAX (comparison->difference.max_error, 1);
  guint8 *errors = g_malloc0 (hl_size_area (size)), *to = errors;

  for (int y = 0; !comparison->same && y < size.height; y++)
    for (int x = 0; x < size.width; x++, to++)
      {
        const int error = hl_difference_at (comparison->found, comparison->expected,
                                            (HlPosition){ x, y }, comparison->tolerance);

        if (error > comparison->tolerance.levels)
          *to = (guint8) CLAMP (scale * error + 0.5, 1, G_MAXUINT8);
      }
  return errors;
}

static void
compare_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;

  job->comparison =
      hl_comparison_new (job->found, job->history, HL_DEFAULT_TOLERANCE, cancellable, &error);
  if (job->comparison != NULL && job->comparison->same_size)
    job->errors = list_errors (job->comparison);
  end_task (task, error);
}

static void
on_rendered (GObject *object, GAsyncResult *result, gpointer data)
{
  Job *job = finish_task (data, result);
  g_autoptr (GTask) task = NULL;

  if (job == NULL)
    return;
  task = make_task (data, job, g_task_get_cancellable (G_TASK (result)), on_compared);
  g_task_run_in_thread (task, compare_in_thread);
}

static gboolean
render_both (GTask *task, const HlWorkspace *workspace, gpointer data)
{
  Job *job = g_task_get_task_data (task);
  GCancellable *cancellable = g_task_get_cancellable (task);
  GError *error = NULL;

  job->found = hl_pipeline_render (workspace->pipeline, workspace->recipe, HL_STAGE_FINAL,
                                   cancellable, &error);
  if (job->found != NULL && job->history == NULL)
    {
      g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&workspace->target, workspace->source);

      job->history = hl_history_new (pipeline, job->other, HL_STAGE_FINAL, cancellable, &error);
    }
  return end_task (task, error);
}

static HlRecipe *
make_other (HlComparer *self, const HlRecipe *own)
{
  const guint count = hl_recipe_get_length (self->steps), place = (guint) self->place;
  HlRecipe *other;

  if (self->place == HL_ALL_STEPS || place >= hl_recipe_get_length (own))
    return hl_recipe_copy (self->steps);

  /* The last takes the step's own slot, so words such as "@2" lead to it. With none, it is off. */
  other = hl_recipe_copy (own);
  hl_recipe_edit (other, place)->enabled = FALSE;
  for (guint i = 0; i + 1 < count; i++)
    {
      hl_recipe_insert (other, G_MAXUINT, hl_recipe_get (self->steps, i));
      hl_recipe_move (other, hl_recipe_get_length (other) - 1, place + i);
    }
  if (count > 0)
    {
      HlStep *last = hl_recipe_edit (other, place + count - 1);

      hl_step_clear (last);
      hl_step_init_copy (last, hl_recipe_get (self->steps, count - 1));
    }
  return other;
}

static gboolean
has_same_other (const Job *job, const Job *earlier)
{
  return earlier != NULL && job->source == earlier->source
         && job->wish.device == earlier->wish.device && job->wish.path == earlier->wish.path
         && hl_recipe_equal (job->other, earlier->other);
}

static void
compare (gpointer data, GCancellable *cancellable)
{
  HlComparer *self = data;
  const HlRequest request = hl_preview_get_request (self->preview);
  Job *job;

  /* A recipe that has just failed would only fail again, perhaps slowly. */
  if (hl_preview_get_error (self->preview) != NULL)
    {
      set_result (self, NULL, g_error_copy (hl_preview_get_error (self->preview)));
      return;
    }
  job = g_atomic_rc_box_new (Job);
  *job = (Job){ hl_image_ref (request.source), request.wish, make_other (self, request.recipe) };
  if (has_same_other (job, self->last))
    job->history = hl_history_ref (self->last->history);
  run_on_worker (self, job, cancellable, render_both, on_rendered);
  unref_job (job);
}

static void
on_edit (gpointer data)
{
  HlComparer *self = data;

  if (self->last == NULL || self->last->source != hl_preview_get_request (self->preview).source)
    set_result (self, NULL, NULL);
  else if (!self->state.is_busy)
    {
      self->state.is_busy = TRUE;
      g_signal_emit_by_name (self, "changed");
    }
}

void
hl_comparer_set_other (HlComparer *self, const HlRecipe *steps, int place)
{
  g_clear_pointer (&self->steps, hl_recipe_free);
  self->steps = steps != NULL ? hl_recipe_copy (steps) : NULL;
  self->place = place;
  if (steps != NULL)
    hl_pause_await (self->pause);
  else
    hl_pause_stop (self->pause);
  set_result (self, NULL, NULL);
}

const HlComparerState *
hl_comparer_get_state (HlComparer *self)
{
  return &self->state;
}

static void
hl_comparer_finalize (GObject *object)
{
  HlComparer *self = HL_COMPARER (object);

  hl_pause_free (self->pause);
  g_clear_pointer (&self->steps, hl_recipe_free);
  g_clear_pointer (&self->last, unref_job);
  g_clear_error (&self->state.error);
  g_object_unref (self->preview);

  G_OBJECT_CLASS (hl_comparer_parent_class)->finalize (object);
}

static void
hl_comparer_class_init (HlComparerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hl_comparer_finalize;

  g_signal_new ("changed", HL_TYPE_COMPARER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
hl_comparer_init (HlComparer *self)
{
}

HlComparer *
hl_comparer_new (HlPreview *preview)
{
  static const HlPauseFuncs funcs = { on_edit, compare };
  HlComparer *self = g_object_new (HL_TYPE_COMPARER, NULL);

  self->preview = g_object_ref (preview);
  self->pause = hl_pause_new (preview, &funcs, self);
  return self;
}
