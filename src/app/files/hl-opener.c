/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/files/hl-opener.h"

#include "app/files/hl-extension.h"
#include "app/files/hl-step-files.h"
#include "app/shell/hl-actions.h"
#include "app/shell/hl-choosers.h"
#include "app/shell/hl-messages.h"
#include "app/widgets/hl-activity.h"
#include "lab/lesson/hl-lesson.h"

#include <glib/gi18n.h>

#define SAMPLE_URI "resource:///org/halation/Halation/sample.jpg"
#define MAX_NAMED_FAILURES 3

struct _HlOpener
{
  GObject parent_instance;

  GtkWindow *window;
  HlDocument *document;
  HlSaver *saver;
  HlRecipeFiles *recipes;
  HlKernelActions *kernels;
  GCancellable *loading; /* the newest load's, while it runs */
  GPtrArray *step_files; /* of GFile; they wait for that load */
};

G_DEFINE_FINAL_TYPE (HlOpener, hl_opener, G_TYPE_OBJECT)

/* One of `file`, `stream` and `texture` is set. `paths`, if any, start with the file's. */
typedef struct
{
  GFile *file;
  GInputStream *stream;
  GdkTexture *texture;
  GStrv paths;

  HlOpener *opener;
  char *name;
  HlActivity *activity;
  HlPicture *picture;
} Load;

static void
load_free (Load *load)
{
  g_clear_object (&load->file);
  g_clear_object (&load->stream);
  g_clear_object (&load->texture);
  g_strfreev (load->paths);
  g_free (load->name);
  g_clear_pointer (&load->picture, hl_picture_free);
  g_free (load);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Load, load_free)

static const char *
get_path (const Load *load)
{
  return load->file != NULL ? g_file_peek_path (load->file) : NULL;
}

static GBytes *
read_bytes (const Load *load, GCancellable *cancellable, GError **error)
{
  g_autoptr (GOutputStream) memory = NULL;

  if (load->file != NULL)
    return g_file_load_bytes (load->file, cancellable, NULL, error);
  if (load->texture != NULL)
    return gdk_texture_save_to_png_bytes (load->texture);

  memory = g_memory_output_stream_new_resizable ();
  if (g_output_stream_splice (memory, load->stream, G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET,
                              cancellable, error)
      < 0)
    return NULL;
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));
}

static void
note_failure (GString *failures, guint number, const GError *error)
{
  if (number <= MAX_NAMED_FAILURES)
    g_string_append_printf (failures, "\n%s", error->message);
  else if (number == MAX_NAMED_FAILURES + 1)
    g_string_append (failures, "\n…");
}

/* The files that were passed over are the error if none opens, and otherwise a remark. */
static void
load_first (Load *load, const HlProgress *progress, GError **error)
{
  g_autoptr (GStrvBuilder) remarks = g_strv_builder_new ();
  g_autoptr (GString) failures = g_string_new (NULL);
  g_autofree char *passed = NULL;
  guint i;

  for (i = 0; load->paths[i] != NULL && !g_cancellable_is_cancelled (progress->cancellable); i++)
    {
      g_autoptr (GError) failure = NULL;

      if ((load->picture = hl_load_file (load->paths[i], progress, &failure)) != NULL)
        break;
      note_failure (failures, i + 1, failure);
    }
  if (load->picture == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, g_strchug (failures->str));
  if (load->picture == NULL || i == 0)
    return;

  g_object_unref (load->file);
  load->file = g_file_new_for_path (load->paths[i]);
  g_free (load->name);
  load->name = g_file_get_basename (load->file);
  passed = g_strdup_printf (ngettext ("Passed over %u file.", "Passed over %u files.", i), i);
  g_strv_builder_addv (remarks, (const char **) load->picture->remarks);
  g_strv_builder_add (remarks, g_string_prepend (failures, passed)->str);
  g_strfreev (load->picture->remarks);
  load->picture->remarks = g_strv_builder_end (remarks);
}

static void
load_in_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  Load *load = data;
  const HlProgress *progress = hl_activity_get_progress (load->activity);
  g_autofree char *name = g_filename_display_name (load->name);
  g_autoptr (GBytes) bytes = NULL;
  GError *error = NULL;

  if (load->paths != NULL)
    load_first (load, progress, &error);
  else if (get_path (load) != NULL)
    load->picture = hl_load_file (get_path (load), progress, &error);
  else if ((bytes = read_bytes (load, cancellable, &error)) != NULL)
    load->picture = hl_load_bytes (bytes, name, progress, &error);

  if (load->picture != NULL)
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
add_step_files (HlOpener *self)
{
  for (guint i = 0; i < self->step_files->len; i++)
    hl_step_files_open (self->window, self->document, self->step_files->pdata[i]);
  g_ptr_array_set_size (self->step_files, 0);
}

static void
on_work_kept (GObject *window, GAsyncResult *result, gpointer data)
{
  g_autoptr (Load) load = data;
  HlOpener *self = load->opener;
  HlWork work = hl_saver_keep_work_finish (result);

  if (work == HL_WORK_SAVED)
    hl_saver_keep_work_async (self->saver, on_work_kept, g_steal_pointer (&load));
  else if (work != HL_WORK_RELEASED)
    g_ptr_array_set_size (self->step_files, 0);
  if (work != HL_WORK_RELEASED)
    return;
  hl_document_open (self->document, load->picture, load->file, load->name);
  add_step_files (self);
  hl_toast_with_remarks (self->window, NULL, (const char *const *) load->picture->remarks);
  if (get_path (load) != NULL)
    hl_choosers_remember_folder (get_path (load));
}

static void
on_loaded (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkWindow) window = data;
  g_autoptr (Load) load = g_task_get_task_data (G_TASK (result));
  HlOpener *self = load->opener;
  const gboolean is_newest = self->loading == g_task_get_cancellable (G_TASK (result));
  g_autoptr (GError) error = NULL;

  if (is_newest)
    self->loading = NULL;
  hl_activity_free (load->activity);

  /* The question about unsaved changes comes only once the new picture has been read. */
  if (g_task_propagate_boolean (G_TASK (result), &error))
    hl_saver_keep_work_async (self->saver, on_work_kept, g_steal_pointer (&load));
  else
    hl_show_error (self->window, _ ("Could Not Open the Picture"), error);
  if (error != NULL && is_newest)
    g_ptr_array_set_size (self->step_files, 0);
}

/* Takes over the references in @from. */
static void
start_load (HlOpener *self, Load from)
{
  Load *load = g_memdup2 (&from, sizeof from);
  g_autofree char *shown = NULL, *title = NULL;
  g_autoptr (GTask) task = NULL;

  load->opener = self;
  load->name = load->file != NULL ? g_file_get_basename (load->file) : NULL;
  if (load->name == NULL)
    load->name = g_strdup (_ ("Pasted Picture"));
  shown = g_filename_display_name (load->name);
  title = g_strdup_printf (_ ("Opening “%s”…"), shown);
  load->activity = hl_activity_new (self->window, title);

  g_cancellable_cancel (self->loading);
  self->loading = hl_activity_get_progress (load->activity)->cancellable;
  /* The task may be freed on its thread, so it must not hold the window's last reference. */
  task = g_task_new (NULL, self->loading, on_loaded, g_object_ref (self->window));
  g_task_set_task_data (task, load, NULL);
  g_task_run_in_thread (task, load_in_thread);
}

/* A kernel needs a picture, and the sample will do. */
static void
open_kernel (HlOpener *self, GFile *file)
{
  if (hl_kernel_actions_open (self->kernels, g_file_peek_path (file))
      && hl_document_get_source (self->document) == NULL && self->loading == NULL)
    start_load (self, (Load){ .file = g_file_new_for_uri (SAMPLE_URI) });
}

/* Its step follows the picture's starting steps, so it waits for those. */
static void
open_step_file (HlOpener *self, GFile *file)
{
  g_ptr_array_add (self->step_files, g_object_ref (file));
  if (self->loading != NULL)
    return;
  if (hl_document_get_source (self->document) != NULL)
    add_step_files (self);
  else
    start_load (self, (Load){ .file = g_file_new_for_uri (SAMPLE_URI) });
}

gboolean
hl_opener_is_step (GFile *file)
{
  return hl_kernel_actions_accept (file) || hl_step_files_find_type (file) != NULL;
}

gboolean
hl_opener_is_lesson (GFile *file)
{
  return hl_extension_is (file, HL_LESSON_EXTENSION);
}

void
hl_opener_open (HlOpener *self, GFile *file)
{
  if (hl_recipe_files_accept (file))
    hl_recipe_files_open (self->recipes, g_file_peek_path (file));
  else if (hl_kernel_actions_accept (file))
    open_kernel (self, file);
  else if (hl_step_files_find_type (file) != NULL)
    open_step_file (self, file);
  else if (hl_opener_is_lesson (file))
    gtk_widget_activate_action (GTK_WIDGET (self->window), "win.open-lesson", "^ay",
                                g_file_peek_path (file));
  else
    start_load (self, (Load){ .file = g_object_ref (file) });
}

void
hl_opener_open_first (HlOpener *self, GStrv paths)
{
  start_load (self, (Load){ .file = g_file_new_for_path (paths[0]), .paths = paths });
}

void
hl_opener_open_stream (HlOpener *self, GInputStream *stream)
{
  start_load (self, (Load){ .stream = g_object_ref (stream) });
}

void
hl_opener_open_texture (HlOpener *self, GdkTexture *texture)
{
  start_load (self, (Load){ .texture = g_object_ref (texture) });
}

static void
open_path (GtkWindow *window, const char *path, gpointer data)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  hl_opener_open (data, file);
}

static void
on_open (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autoptr (GtkFileFilter) filter = hl_filter_new_for_pictures ();

  hl_choose (HL_OPENER (data)->window, hl_chooser_new_for_opening (_ ("Open Picture"), filter),
             open_path, data);
}

static void
on_open_uri (GSimpleAction *action, GVariant *uri, gpointer data)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  hl_opener_open (data, file);
}

gboolean
hl_opener_is_busy (HlOpener *self)
{
  return self->loading != NULL;
}

void
hl_opener_cancel (HlOpener *self)
{
  g_cancellable_cancel (self->loading);
}

static void
hl_opener_finalize (GObject *object)
{
  g_ptr_array_unref (HL_OPENER (object)->step_files);

  G_OBJECT_CLASS (hl_opener_parent_class)->finalize (object);
}

static void
hl_opener_class_init (HlOpenerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hl_opener_finalize;
}

static void
hl_opener_init (HlOpener *self)
{
  self->step_files = g_ptr_array_new_with_free_func (g_object_unref);
}

HlOpener *
hl_opener_new (GtkWindow *window,
               HlDocument *document,
               HlSaver *saver,
               HlRecipeFiles *recipes,
               HlKernelActions *kernels)
{
  static const GActionEntry actions[] = {
    { "open", on_open },
    { "open-uri", on_open_uri, "s" },
  };
  HlOpener *self = g_object_new (HL_TYPE_OPENER, NULL);

  self->window = window;
  self->document = document;
  self->saver = saver;
  self->recipes = recipes;
  self->kernels = kernels;

  hl_actions_add (window, actions, G_N_ELEMENTS (actions), self);
  hl_shortcut_add (window, "<Control>o", "win.open");
  return self;
}
