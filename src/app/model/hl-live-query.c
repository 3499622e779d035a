/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/model/hl-live-query.h"

#include "core/hl-stats.h"

#define REST_PER_WORK 6 /* so a query takes at most a seventh of the worker's time */
#define MIN_REST_MS 30
#define MAX_REST_MS 1000

struct _HlLiveQuery
{
  GtkWidget *widget;
  HlPreview *preview;
  const HlLiveQueryFuncs *funcs;
  GCancellable *cancellable;
  HlRecipe *recipe; /* of the last job; NULL once the source or the target has changed */
  gboolean running, wanted;
  guint rest_id;
};

typedef struct
{
  const HlLiveQueryFuncs *funcs;
  gpointer job;
  double work_ms;
} TimedJob;

static void
free_timed_job (gpointer data)
{
  TimedJob *timed_job = data;

  timed_job->funcs->free (timed_job->job);
  g_free (timed_job);
}

static gboolean
run_slice (GTask *task, const HlWorkspace *workspace, gpointer data)
{
  g_autoptr (GError) error = NULL;
  TimedJob *timed_job = g_task_get_task_data (task);
  double start_ms = hl_now_ms ();
  gboolean more = timed_job->funcs->work (timed_job->job, workspace, &error);

  timed_job->work_ms += hl_now_ms () - start_ms;
  if (error != NULL)
    g_task_return_error (task, g_steal_pointer (&error));
  else if (!more)
    g_task_return_boolean (task, TRUE);
  else
    return G_SOURCE_CONTINUE;
  return G_SOURCE_REMOVE;
}

static void
end_rest (gpointer data)
{
  HlLiveQuery *self = data;

  self->rest_id = 0;
  if (self->wanted)
    hl_live_query_wake (self);
}

static void
on_done (GObject *object, GAsyncResult *result, gpointer data)
{
  GTask *task = G_TASK (result);
  const TimedJob *timed_job = g_task_get_task_data (task);
  HlLiveQuery *self = data;

  if (g_cancellable_is_cancelled (g_task_get_cancellable (task)))
    return;
  if (!g_task_propagate_boolean (task, NULL))
    g_clear_pointer (&self->recipe, hl_recipe_free);
  self->running = FALSE;
  self->rest_id = g_timeout_add_once (
      (guint) CLAMP (REST_PER_WORK * timed_job->work_ms, MIN_REST_MS, MAX_REST_MS), end_rest, self);
  self->funcs->show (self->widget, timed_job->job);
}

static int
find_first_change (const HlRecipe *old, const HlRecipe *new)
{
  if (old == NULL)
    return -1;
  return hl_recipe_equal (old, new) ? G_MAXINT : (int) hl_recipe_count_common (old, new);
}

void
hl_live_query_wake (HlLiveQuery *self)
{
  HlRequest request = hl_preview_get_request (self->preview);
  const HlFrame *frame = hl_preview_get_frame (self->preview);
  g_autoptr (GTask) task = NULL;
  TimedJob timed_job = { .funcs = self->funcs };

  self->wanted = self->running || self->rest_id != 0;
  /* A recipe that has just failed would only fail again, perhaps slowly. */
  if (self->wanted || !gtk_widget_get_mapped (self->widget) || frame == NULL
      || frame->kind == HL_FRAME_PREPARING || hl_preview_get_error (self->preview) != NULL)
    return;

  timed_job.job =
      self->funcs->prepare (self->widget, find_first_change (self->recipe, request.recipe));
  if (timed_job.job == NULL)
    return;

  g_clear_pointer (&self->recipe, hl_recipe_free);
  self->recipe = hl_recipe_copy (request.recipe);
  self->running = TRUE;
  task = g_task_new (NULL, self->cancellable, on_done, self);
  g_task_set_task_data (task, g_memdup2 (&timed_job, sizeof timed_job), free_timed_job);
  hl_worker_run_task (hl_preview_get_worker (self->preview), &request, task, run_slice, NULL, NULL);
}

static void
forget (HlLiveQuery *self)
{
  g_clear_pointer (&self->recipe, hl_recipe_free);
}

HlLiveQuery *
hl_live_query_new (GtkWidget *widget, HlPreview *preview, const HlLiveQueryFuncs *funcs)
{
  HlLiveQuery *self = g_new0 (HlLiveQuery, 1);

  self->widget = widget;
  self->preview = g_object_ref (preview);
  self->funcs = funcs;
  self->cancellable = g_cancellable_new ();
  g_signal_connect_swapped (hl_preview_get_document (preview), "source-changed",
                            G_CALLBACK (forget), self);
  g_signal_connect_swapped (preview, "wish-changed", G_CALLBACK (forget), self);
  g_signal_connect_swapped (preview, "frame", G_CALLBACK (hl_live_query_wake), self);
  g_signal_connect_data (widget, "map", G_CALLBACK (hl_live_query_wake), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  return self;
}

void
hl_live_query_free (HlLiveQuery *self)
{
  g_signal_handlers_disconnect_by_data (hl_preview_get_document (self->preview), self);
  g_signal_handlers_disconnect_by_data (self->preview, self);
  g_signal_handlers_disconnect_by_data (self->widget, self);
  g_clear_handle_id (&self->rest_id, g_source_remove);
  g_cancellable_cancel (self->cancellable);
  g_object_unref (self->cancellable);
  g_object_unref (self->preview);
  forget (self);
  g_free (self);
}
