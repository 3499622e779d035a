/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/marking/hl-class-job.h"

#include "app/widgets/hl-activity.h"
#include "lab/mark/hl-marking.h"

#include <glib/gi18n.h>

typedef struct
{
  GtkWindow *window; /* a reference, since the activity shows in it */
  GStrv paths;
  char *feedback_folder;
  HlActivity *activity; /* until the end */
  HlMarkedClass outcome;
} Job;

static void
free_job (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->outcome.key, hl_answer_key_unref);
  g_clear_pointer (&job->outcome.gradebook, hl_gradebook_unref);
  g_strfreev (job->outcome.remarks);
  g_strfreev (job->paths);
  g_free (job->feedback_folder);
  g_object_unref (job->window);
  g_free (job);
}

/* Takes @task and @error over. */
static void
end (GTask *task, GError *error)
{
  Job *job = g_task_get_task_data (task);

  g_clear_pointer (&job->activity, hl_activity_free);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
  g_object_unref (task);
}

static void
mark_in_thread (GTask *marking, gpointer unused, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  const HlMarkingOptions options = {
    .threshold = NAN,
    .feedback_folder = job->feedback_folder,
    .progress = *hl_activity_get_progress (job->activity),
  };
  g_autoptr (GStrvBuilder) remarks = g_strv_builder_new ();
  GError *error = NULL;

  job->outcome.gradebook =
      hl_mark (job->outcome.key, (const char *const *) job->paths, &options, remarks, &error);
  job->outcome.remarks = g_strv_builder_end (remarks);
  if (error != NULL)
    g_task_return_error (marking, error);
  else
    g_task_return_boolean (marking, TRUE);
}

static void
on_marked (GObject *unused, GAsyncResult *result, gpointer task)
{
  GError *error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  end (task, error);
}

static void
start_marking (GTask *task)
{
  g_autoptr (GTask) marking = g_task_new (NULL, NULL, on_marked, task);

  g_task_set_task_data (marking, g_task_get_task_data (task), NULL);
  g_task_run_in_thread (marking, mark_in_thread);
}

static void
on_key_made (GObject *unused, GAsyncResult *result, gpointer task)
{
  Job *job = g_task_get_task_data (task);
  GError *error = NULL;

  job->outcome.key = hl_assignment_choice_make_key_finish (result, &error);
  if (job->outcome.key != NULL)
    start_marking (task);
  else
    end (task, error);
}

void
hl_class_mark_async (GtkWindow *window,
                     HlAssignmentChoice *choice,
                     HlAnswerKey *key,
                     const char *const *paths,
                     const char *feedback_folder,
                     GCancellable *cancellable,
                     GAsyncReadyCallback callback,
                     gpointer data)
{
  GTask *task = g_task_new (NULL, cancellable, callback, data);
  Job *job = g_new (Job, 1);
  GCancellable *stop;

  *job = (Job){
    .window = g_object_ref (window),
    .paths = g_strdupv ((GStrv) paths),
    .feedback_folder = g_strdup (feedback_folder),
    .activity = hl_activity_new (window, feedback_folder != NULL ? _ ("Writing the feedback")
                                                                 : _ ("Marking the class")),
    .outcome.key = key != NULL ? hl_answer_key_ref (key) : NULL,
  };
  g_task_set_task_data (task, job, free_job);
  stop = hl_activity_get_progress (job->activity)->cancellable;
  g_signal_connect_object (cancellable, "cancelled", G_CALLBACK (g_cancellable_cancel), stop,
                           G_CONNECT_SWAPPED);
  if (key != NULL)
    start_marking (task);
  else
    hl_assignment_choice_make_key_async (choice, stop, on_key_made, task);
}

const HlMarkedClass *
hl_class_mark_finish (GAsyncResult *result, GError **error)
{
  const Job *job = g_task_get_task_data (G_TASK (result));

  return g_task_propagate_boolean (G_TASK (result), error) ? &job->outcome : NULL;
}
