/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/files/hl-exporter.h"

#include "app/model/hl-watch.h"
#include "app/shell/hl-messages.h"
#include "app/widgets/hl-activity.h"

#include <glib/gi18n.h>

/* Holds copies of what it needs, so the user can go on editing meanwhile. */
typedef struct
{
  HlImage *source;
  HlMetadata *metadata;
  HlRecipe *recipe;
  HlRequest request;
  HlSaveOptions options;
  char *path, *source_path;
  gboolean again; /* the user has not named the file this time */

  HlActivity *activity;
  HlImage *prepared; /* what the steps start from */
  HlImage *image;
  GBytes *png;
  GStrv remarks;
  char *stamp;
} Export;

struct _HlExporter
{
  GObject parent_instance;

  GtkWindow *window;
  HlDocument *document;
  HlPreview *preview;
  GQueue exports; /* the first is under way */
  GTask *waiting; /* see hl_exporter_await() */
};

G_DEFINE_FINAL_TYPE (HlExporter, hl_exporter, G_TYPE_OBJECT)

static guint name_wanted_signal;

static void start_next (HlExporter *self);

static void
export_free (Export *job)
{
  hl_image_unref (job->source);
  hl_metadata_unref (job->metadata);
  hl_recipe_free (job->recipe);
  g_free (job->path);
  g_free (job->source_path);
  g_free (job->stamp);
  g_clear_pointer (&job->prepared, hl_image_unref);
  g_clear_pointer (&job->image, hl_image_unref);
  g_clear_pointer (&job->png, g_bytes_unref);
  g_strfreev (job->remarks);
  g_free (job);
}

static void
announce_copied (HlExporter *self, const Export *job)
{
  g_autoptr (GdkContentProvider) content =
      gdk_content_provider_new_for_bytes ("image/png", job->png);

  gdk_clipboard_set_content (gtk_widget_get_clipboard (GTK_WIDGET (self->window)), content);
  hl_toast (self->window, _ ("Copied the picture"));
}

static void
end_wait (GTask *owned, HlWork work)
{
  g_autoptr (GTask) task = owned;

  if (task != NULL)
    g_task_return_int (task, work);
}

void
hl_exporter_await (HlExporter *self, GTask *task)
{
  if (task == NULL)
    return;
  /* A request to close or to open something replaces an earlier one. */
  end_wait (self->waiting, HL_WORK_HELD);
  self->waiting = task;
}

static void
on_remarks_read (GtkWindow *window, const char *id, gpointer task)
{
  end_wait (task, HL_WORK_SAVED);
}

static void
announce_saved (HlExporter *self, const Export *job)
{
  g_autofree char *name = g_filename_display_basename (job->path);
  g_autofree char *message = g_strdup_printf (_ ("Saved “%s”"), name);
  const char *const *remarks = (const char *const *) job->remarks;

  if (hl_stage_id_equal (job->request.stage, HL_STAGE_FINAL)
      && job->source == hl_document_get_source (self->document))
    hl_document_mark_saved (self->document, job->path, job->stamp, job->recipe);

  if (self->waiting != NULL && g_queue_is_empty (&self->exports))
    hl_show_remarks (self->window, message, remarks, on_remarks_read,
                     g_steal_pointer (&self->waiting));
  else
    hl_toast_with_remarks (self->window, message, remarks);
}

/* Takes @job over, which has left the queue. */
static void
move_on (HlExporter *self, Export *job, gboolean succeeded)
{
  export_free (job);
  if (!succeeded || g_queue_is_empty (&self->exports))
    end_wait (g_steal_pointer (&self->waiting), succeeded ? HL_WORK_SAVED : HL_WORK_HELD);
  if (!g_queue_is_empty (&self->exports))
    start_next (self);
}

/* Ends the first export, and releases the window that render() has held for it. */
static void
finish (HlExporter *self, const GError *error)
{
  g_autoptr (GtkWindow) window = self->window;
  Export *job = g_queue_pop_head (&self->exports);

  hl_activity_free (job->activity);
  if (error != NULL)
    hl_show_error (
        window, job->path != NULL ? _ ("Could Not Save") : _ ("Could Not Copy the Picture"), error);
  else if (job->path != NULL)
    announce_saved (self, job);
  else
    announce_copied (self, job);
  move_on (self, job, error == NULL);
}

static void
encode_in_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  Export *job = data;
  g_autoptr (GStrvBuilder) remarks = g_strv_builder_new ();
  GError *error = NULL;

  if (job->path == NULL)
    job->png = hl_save_bytes (job->image, &hl_format_png, &job->options, &error);
  else if (hl_save_file (job->image, job->path, &job->options, remarks, &error))
    job->stamp = hl_watch_get_stamp (job->path);
  job->remarks = g_strv_builder_end (remarks);

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
on_encoded (GObject *unused, GAsyncResult *result, gpointer data)
{
  HlExporter *self = data;
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  finish (self, error);
}

static void
on_rendered (GObject *unused, GAsyncResult *result, gpointer data)
{
  HlExporter *self = data;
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
  task = g_task_new (NULL, NULL, on_encoded, self);
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, encode_in_thread);
}

static void
prepare_in_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  const Export *job = data;
  GError *error = NULL;
  HlImage *source = job->path != NULL
                        ? hl_save_prepare_source (job->source, job->path, &job->options, &error)
                        : hl_image_ref (job->source);

  if (source == NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, source, (GDestroyNotify) hl_image_unref);
}

static void
on_prepared (GObject *unused, GAsyncResult *result, gpointer data)
{
  HlExporter *self = data;
  Export *job = g_queue_peek_head (&self->exports);
  g_autoptr (GError) error = NULL;

  job->request.source = job->prepared = g_task_propagate_pointer (G_TASK (result), &error);
  if (job->prepared == NULL)
    {
      finish (self, error);
      return;
    }
  hl_worker_render_async (hl_preview_get_worker (self->preview), &job->request,
                          job->options.progress->cancellable, on_rendered, self);
}

static void
render (HlExporter *self)
{
  Export *job = g_queue_peek_head (&self->exports);
  g_autofree char *name = job->path != NULL ? g_filename_display_basename (job->path) : NULL;
  g_autofree char *title = name != NULL ? g_strdup_printf (_ ("Saving “%s”…"), name)
                                        : g_strdup (_ ("Copying the picture…"));
  g_autoptr (GError) error = NULL;

  g_object_ref (self->window);
  job->activity = hl_activity_new (self->window, title);
  job->options.progress = hl_activity_get_progress (job->activity);
  if (job->path != NULL && !hl_save_check (job->path, &error))
    finish (self, error);
  else
    {
      g_autoptr (GTask) task = g_task_new (NULL, NULL, on_prepared, self);

      g_task_set_task_data (task, job, NULL);
      g_task_run_in_thread (task, prepare_in_thread);
    }
}

static void
on_replacing_answer (GtkWindow *window, const char *id, gpointer data)
{
  HlExporter *self = data;
  Export *job = g_queue_peek_head (&self->exports);

  if (g_str_equal (id, "replace"))
    {
      if (job->source_path != NULL && hl_file_is_same (job->source_path, job->path))
        job->options.backup = HL_BACKUP_UNLESS_OWN;
      render (self);
      return;
    }
  if (g_str_equal (id, "save-as"))
    g_signal_emit (self, name_wanted_signal, 0, g_steal_pointer (&self->waiting));
  move_on (self, g_queue_pop_head (&self->exports), FALSE);
}

static void
ask_before_replacing (HlExporter *self, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *body =
      g_strdup_printf (_ ("Another program has changed “%s” since you saved it."), name);
  const HlQuestion question = {
    .heading = _ ("Replace the Changed File?"),
    .body = body,
    .default_id = "save-as",
    .responses = { { "cancel", _ ("_Cancel") },
                   { "replace", _ ("_Replace"), ADW_RESPONSE_DESTRUCTIVE },
                   { "save-as", _ ("Save _As…"), ADW_RESPONSE_SUGGESTED } },
  };

  hl_ask (self->window, &question, on_replacing_answer, self);
}

/* The path and the file's stamp are read now and not when the export was queued, since an earlier
 * export may have changed either. */
static void
start_next (HlExporter *self)
{
  Export *job = g_queue_peek_head (&self->exports);
  g_autofree char *stamp = NULL;

  if (job->again)
    {
      job->path = g_strdup (hl_document_get_saved_path (self->document));
      stamp = hl_watch_get_stamp (job->path);
    }
  if (stamp != NULL && g_strcmp0 (stamp, hl_document_get_saved_stamp (self->document)) != 0)
    ask_before_replacing (self, job->path);
  else
    render (self);
}

static Export *
export_new (HlExporter *self, HlStageId stage, const HlSaveOptions *options)
{
  HlRequest now = hl_preview_get_request (self->preview);
  Export *job = g_new0 (Export, 1);

  job->source = hl_image_ref (now.source);
  job->request.recipe = job->recipe = hl_recipe_copy (now.recipe);
  job->request.wish = now.wish;
  job->request.stage = stage;

  job->options = *options;
  job->options.metadata = job->metadata =
      hl_metadata_ref (hl_document_get_metadata (self->document));
  job->options.source_path = job->source_path = g_strdup (hl_document_get_path (self->document));
  job->options.axes_swapped = hl_recipe_swaps_axes (job->recipe, stage);
  job->options.expendable = &job->image;
  job->options.colour_only = !hl_stage_id_equal (stage, HL_STAGE_FINAL);
  return job;
}

static void
enqueue (HlExporter *self, Export *job)
{
  g_queue_push_tail (&self->exports, job);
  if (g_queue_get_length (&self->exports) == 1)
    start_next (self);
}

void
hl_exporter_export (HlExporter *self,
                    HlStageId stage,
                    const char *path,
                    const HlSaveOptions *options)
{
  Export *job = export_new (self, stage, options);

  job->path = g_strdup (path);
  enqueue (self, job);
}

void
hl_exporter_export_again (HlExporter *self, const HlSaveOptions *options)
{
  Export *job = export_new (self, HL_STAGE_FINAL, options);

  job->again = TRUE;
  job->options.backup = HL_BACKUP_NEVER;
  enqueue (self, job);
}

gboolean
hl_exporter_is_busy (HlExporter *self)
{
  return !g_queue_is_empty (&self->exports);
}

static void
hl_exporter_class_init (HlExporterClass *klass)
{
  name_wanted_signal = g_signal_new ("name-wanted", HL_TYPE_EXPORTER, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
hl_exporter_init (HlExporter *self)
{
}

HlExporter *
hl_exporter_new (GtkWindow *window, HlPreview *preview)
{
  HlExporter *self = g_object_new (HL_TYPE_EXPORTER, NULL);

  self->window = window;
  self->document = hl_preview_get_document (preview);
  self->preview = preview;
  return self;
}
