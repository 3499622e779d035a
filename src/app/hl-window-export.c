/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Rendering at full size and encoding, both off the main thread, for a file or the clipboard. */

#include "config.h"

#include "app/hl-window-private.h"

#include "app/hl-activity.h"

#include <glib/gi18n.h>

/* It holds the state from when it was asked for, so the user can go on editing meanwhile. */
typedef struct
{
  HlImage *source;
  HlMetadata *metadata;
  HlRecipe *recipe;
  HlRequest request;
  HlSaveOptions options;
  char *path;
  GTask *done;

  HlActivity *activity;
  HlImage *image;
  GBytes *png;
  GStrv remarks;
} Export;

static void start_next (HlWindow *self);

static void
export_free (Export *job)
{
  hl_image_unref (job->source);
  hl_metadata_unref (job->metadata);
  hl_recipe_free (job->recipe);
  g_free (job->path);
  g_clear_object (&job->done);
  g_clear_pointer (&job->image, hl_image_unref);
  g_clear_pointer (&job->png, g_bytes_unref);
  g_strfreev (job->remarks);
  g_free (job);
}

static void
announce_copied (HlWindow *self, const Export *job)
{
  g_autoptr (GdkContentProvider) content =
      gdk_content_provider_new_for_bytes ("image/png", job->png);

  gdk_clipboard_set_content (gtk_widget_get_clipboard (GTK_WIDGET (self)), content);
  hl_window_toast (self, _ ("Copied the picture"));
}

static void
announce_saved (HlWindow *self, const Export *job)
{
  g_autofree char *name = g_filename_display_basename (job->path);
  g_autofree char *remarks = g_strjoinv (" ", job->remarks);
  g_autofree char *message = g_strdup_printf (_ ("Saved “%s”"), name);

  if (job->request.stage.step == HL_STAGE_FINAL.step
      && job->source == hl_document_get_source (self->document))
    hl_document_mark_saved (self->document, job->path, job->recipe);

  if (*remarks != '\0')
    hl_window_toast_remarks (self, (const char *[]){ message, "–", remarks, NULL });
  else
    hl_window_toast (self, message);
}

static void
finish (HlWindow *self, const GError *error)
{
  Export *job = g_queue_pop_head (&self->exports);

  hl_activity_free (job->activity);
  if (error != NULL)
    {
      self->close_when_exported = FALSE;
      hl_window_show_error (
          self, job->path != NULL ? _ ("Could Not Save") : _ ("Could Not Copy the Picture"), error);
    }
  else if (job->path != NULL)
    announce_saved (self, job);
  else
    announce_copied (self, job);

  if (job->done != NULL)
    g_task_return_boolean (job->done, error == NULL);
  export_free (job);

  if (!g_queue_is_empty (&self->exports))
    start_next (self);
  else if (self->close_when_exported)
    {
      self->close_when_exported = FALSE;
      gtk_window_close (GTK_WINDOW (self));
    }
}

static void
encode_in_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  Export *job = data;
  g_autoptr (GStrvBuilder) remarks = g_strv_builder_new ();
  GError *error = NULL;

  if (job->path != NULL)
    hl_save_file (job->image, job->path, &job->options, remarks, &error);
  else
    job->png =
        hl_save_bytes (job->image, hl_format_for_file_name ("copy.png"), &job->options, &error);
  job->remarks = g_strv_builder_end (remarks);

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
on_encoded (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (HlWindow) self = data;
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  finish (self, error);
}

static void
on_rendered (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (HlWindow) self = data;
  Export *job = g_queue_peek_head (&self->exports);
  g_autoptr (GError) error = NULL;
  g_autoptr (GTask) task = NULL;

  job->image = hl_worker_render_finish (result, &error);
  if (job->image == NULL)
    {
      finish (self, error);
      return;
    }
  /* The task has no cancellable: a file that was written in spite of a late Cancel is saved. */
  task = g_task_new (NULL, NULL, on_encoded, g_steal_pointer (&self));
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, encode_in_thread);
}

static void
start_next (HlWindow *self)
{
  Export *job = g_queue_peek_head (&self->exports);
  g_autofree char *name = job->path != NULL ? g_filename_display_basename (job->path) : NULL;
  g_autofree char *title = name != NULL ? g_strdup_printf (_ ("Saving “%s”…"), name)
                                        : g_strdup (_ ("Copying the picture…"));
  g_autoptr (GError) error = NULL;

  job->activity = hl_activity_new (self->toasts, title);
  job->options.progress = hl_activity_get_progress (job->activity);
  if (job->path != NULL && !hl_save_check (job->path, &error))
    finish (self, error);
  else
    hl_worker_render_async (hl_preview_get_worker (self->preview), &job->request,
                            job->options.progress->cancellable, on_rendered, g_object_ref (self));
}

void
hl_window_export (HlWindow *self, HlStageId stage, const char *path, GTask *done)
{
  HlRequest now = hl_preview_get_request (self->preview);
  Export *job = g_new0 (Export, 1);

  job->request.source = job->source = hl_image_ref (now.source);
  job->request.recipe = job->recipe = hl_recipe_copy (now.recipe);
  job->request.wish = now.wish;
  job->request.stage = stage;
  job->path = g_strdup (path);
  job->done = done;

  /* Whatever a copy is pasted into may ignore a profile, and should not learn where it was
   * taken. */
  job->options = path != NULL ? self->save_options : (HlSaveOptions){ .strip = TRUE };
  job->options.metadata = job->metadata =
      hl_metadata_ref (hl_document_get_metadata (self->document));

  g_queue_push_tail (&self->exports, job);
  if (g_queue_get_length (&self->exports) == 1)
    start_next (self);
}
