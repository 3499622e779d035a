/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/photo/hl-folder-export.h"

#include "app/photo/hl-folder-job.h"
#include "app/shell/hl-actions.h"
#include "app/shell/hl-choosers.h"
#include "app/shell/hl-messages.h"
#include "app/widgets/hl-activity.h"

#include <glib/gi18n.h>

struct _HlFolderExport
{
  GObject parent_instance;

  GtkWindow *window;
  HlLayout *layout;
  HlDocument *document;
  HlPreview *preview;
  HlSaver *saver;

  HlFolderJob *job; /* from the choice of a folder on */
  HlWish wish;
  HlActivity *activity; /* while the job runs */
  gboolean closing;     /* the window waits for it to stop */
};

G_DEFINE_FINAL_TYPE (HlFolderExport, hl_folder_export, G_TYPE_OBJECT)

static void
update_action (HlFolderExport *self)
{
  g_simple_action_set_enabled (hl_actions_get (self->window, "apply-to-folder"),
                               self->job == NULL && hl_document_get_path (self->document) != NULL);
}

static void
end_job (HlFolderExport *self)
{
  g_clear_pointer (&self->job, hl_folder_job_free);
  update_action (self);
}

static void
on_summary_read (GtkWindow *window, const char *id, gpointer data)
{
  HlFolderExport *self = data;

  if (!self->closing)
    return;
  self->closing = FALSE;
  gtk_window_close (window);
}

static void
show_summary (HlFolderExport *self)
{
  const guint count = hl_folder_job_count (self->job);
  g_autofree char *heading =
      g_strdup_printf (ngettext ("Saved %u of %u Picture", "Saved %u of %u Pictures", count),
                       hl_folder_job_count_saved (self->job), count);
  g_autofree char *body = hl_folder_job_summarise (self->job);

  hl_show_remarks (self->window, heading, (const char *[]){ body, NULL }, on_summary_read, self);
}

static void
run_in_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  const HlFolderExport *self = data;
  GError *error = NULL;

  if (hl_folder_job_run (self->job, &self->wish, hl_activity_get_progress (self->activity), &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_finished (GObject *unused, GAsyncResult *result, gpointer data)
{
  HlFolderExport *self = data;
  g_autoptr (GtkWindow) window = self->window;
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&self->activity, hl_activity_free);
  hl_folder_job_mark_saved (self->job, self->document);
  if (g_task_propagate_boolean (G_TASK (result), &error))
    show_summary (self);
  else
    {
      self->closing = FALSE;
      hl_show_error (window, _ ("Could Not Save"), error);
    }
  end_job (self);
}

static void
start (HlFolderExport *self)
{
  const guint count = hl_folder_job_count (self->job);
  g_autofree char *title =
      g_strdup_printf (ngettext ("Saving %u picture…", "Saving %u pictures…", count), count);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_finished, self);

  g_object_ref (self->window);
  self->wish = hl_preview_get_request (self->preview).wish;
  self->activity = hl_activity_new (self->window, title);
  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, run_in_thread);
}

static void
on_existing_answer (GtkWindow *window, const char *id, gpointer data)
{
  HlFolderExport *self = data;

  if (g_str_equal (id, "skip"))
    hl_folder_job_skip_existing (self->job);
  if (g_str_equal (id, "cancel") || hl_folder_job_count (self->job) == 0)
    end_job (self);
  else
    start (self);
}

/* An earlier result may have been cropped and tuned by hand. */
static void
ask_about_existing (HlFolderExport *self, guint count)
{
  g_autofree char *body =
      g_strdup_printf (ngettext ("That folder already has a result for %u of the pictures.",
                                 "That folder already has results for %u of the pictures.", count),
                       count);
  const HlQuestion question = {
    .heading = _ ("Replace Earlier Results?"),
    .body = body,
    .default_id = "skip",
    .responses = { { "cancel", _ ("_Cancel") },
                   { "replace", _ ("_Replace"), ADW_RESPONSE_DESTRUCTIVE },
                   { "skip", _ ("_Skip Those"), ADW_RESPONSE_SUGGESTED } },
  };

  hl_ask (self->window, &question, on_existing_answer, self);
}

static void
on_folder_chosen (GtkWindow *window, const char *folder, gpointer data)
{
  HlFolderExport *self = data;
  /* The other choices were made for one picture. */
  const HlSaveOptions options = { .strip = hl_saver_get_options (self->saver)->strip };
  guint existing;

  if (self->job != NULL || hl_document_get_path (self->document) == NULL)
    return;
  self->job = hl_folder_job_new (self->document, folder, &options);
  update_action (self);
  existing = hl_folder_job_count_existing (self->job);
  if (existing > 0)
    ask_about_existing (self, existing);
  else
    start (self);
}

static void
on_apply (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HlFolderExport *self = data;

  hl_layout_commit_typing (self->layout);
  hl_choose (self->window,
             hl_chooser_new_for_folder (_ ("Choose a Folder for the Results"), _ ("_Save Here")),
             on_folder_chosen, self);
}

static void
on_stopping_answer (GtkWindow *window, const char *id, gpointer data)
{
  HlFolderExport *self = data;

  if (!g_str_equal (id, "stop") || self->activity == NULL)
    return;
  self->closing = TRUE;
  g_cancellable_cancel (hl_activity_get_progress (self->activity)->cancellable);
}

static gboolean
on_close_request (HlFolderExport *self)
{
  const HlQuestion question = {
    .heading = _ ("Stop Saving the Folder?"),
    .body = _ ("The pictures that have been saved so far will stay."),
    .default_id = "continue",
    .responses = { { "continue", _ ("_Continue") },
                   { "stop", _ ("_Stop"), ADW_RESPONSE_DESTRUCTIVE } },
  };

  if (self->activity == NULL)
    return GDK_EVENT_PROPAGATE;
  hl_ask (self->window, &question, on_stopping_answer, self);
  return GDK_EVENT_STOP;
}

static void
hl_folder_export_class_init (HlFolderExportClass *klass)
{
}

static void
hl_folder_export_init (HlFolderExport *self)
{
}

HlFolderExport *
hl_folder_export_new (HlLayout *layout, HlPreview *preview, HlSaver *saver)
{
  static const GActionEntry actions[] = { { "apply-to-folder", on_apply } };
  HlFolderExport *self = g_object_new (HL_TYPE_FOLDER_EXPORT, NULL);

  self->window = hl_layout_get_window (layout);
  self->layout = layout;
  self->document = hl_preview_get_document (preview);
  self->preview = preview;
  self->saver = saver;

  hl_actions_add (self->window, actions, G_N_ELEMENTS (actions), self);
  hl_shortcut_add (self->window, "<Control><Shift>f", "win.apply-to-folder");
  g_signal_connect_object (self->document, "source-changed", G_CALLBACK (update_action), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->window, "close-request", G_CALLBACK (on_close_request), self,
                           G_CONNECT_SWAPPED);
  update_action (self);
  return self;
}
