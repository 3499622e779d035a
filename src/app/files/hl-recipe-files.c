/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/files/hl-recipe-files.h"

#include "app/files/hl-extension.h"
#include "app/files/hl-save-choices.h"
#include "app/model/hl-drafts.h"
#include "app/model/hl-watch.h"
#include "app/shell/hl-actions.h"
#include "app/shell/hl-choosers.h"
#include "app/shell/hl-messages.h"
#include "engine/hl-recipe-text.h"
#include "io/hl-backup.h"
#include "lab/photo/hl-folder.h"

#include <glib/gi18n.h>

#define EXTENSION "recipe"

struct _HlRecipeFiles
{
  GObject parent_instance;

  GtkWindow *window;
  HlLayout *layout;
  HlDocument *document;
  HlPreview *preview;
  HlSaver *saver;
  HlKernelQuestions *questions;
  char *opened_stamp; /* of the picture's file, when it was opened */
};

G_DEFINE_FINAL_TYPE (HlRecipeFiles, hl_recipe_files, G_TYPE_OBJECT)

gboolean
hl_recipe_files_accept (GFile *file)
{
  return hl_extension_is (file, EXTENSION);
}

void
hl_recipe_files_open (HlRecipeFiles *self, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HlRecipe) recipe = hl_recipe_load (path, &error);

  if (recipe == NULL)
    hl_show_error (self->window, _ ("Could Not Open the Recipe"), error);
  else
    hl_kernel_questions_open_recipe (self->questions, recipe);
}

static void
on_recipe_chosen (GtkWindow *window, const char *path, gpointer data)
{
  hl_recipe_files_open (data, path);
}

static void
on_open_recipe (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("Recipes"));
  gtk_file_filter_add_suffix (filter, EXTENSION);
  gtk_file_filter_add_suffix (filter, "txt");
  hl_choose (HL_RECIPE_FILES (data)->window, hl_chooser_new_for_opening (_ ("Open Recipe"), filter),
             on_recipe_chosen, data);
}

/* No other machine has the drafts' folder, so the recipe names copies beside itself. */
static gboolean
bring_drafts_along (HlRecipe *recipe, const char *folder, GStrvBuilder *remarks, GError **error)
{
  g_autoptr (GHashTable) copies = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    {
      const HlStepFile *code = hl_step_get_code (hl_recipe_get (recipe, i));
      g_autofree char *copy = NULL, *name = NULL, *remark = NULL;

      if (code == NULL || !hl_drafts_contain (code->path))
        continue;
      if ((copy = hl_drafts_copy_to (code->path, folder, error)) == NULL
          || !hl_step_set_file (hl_recipe_edit (recipe, i), copy, code->text, error))
        return FALSE;
      name = g_filename_display_basename (copy);
      remark = g_strdup_printf (_ ("Its kernel is beside it, as “%s”."), name);
      if (g_hash_table_add (copies, g_steal_pointer (&copy)))
        g_strv_builder_add (remarks, remark);
    }
  return TRUE;
}

static gboolean
write_steps (const HlRecipe *steps,
             const char *path,
             HlBackup backup,
             GStrvBuilder *remarks,
             GError **error)
{
  g_autoptr (HlRecipe) recipe = hl_recipe_copy (steps);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *text = NULL;

  if (!bring_drafts_along (recipe, folder, remarks, error))
    return FALSE;
  text = hl_recipe_to_text (recipe, folder);
  return hl_file_write (path, text, strlen (text), backup, remarks, error);
}

void
hl_recipe_files_write (GtkWindow *window,
                       const HlRecipe *recipe,
                       const char *path,
                       HlBackup backup,
                       const char *message)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;
  gboolean saved = write_steps (recipe, path, backup, builder, &error);
  g_auto (GStrv) remarks = g_strv_builder_end (builder);

  if (saved)
    hl_toast_with_remarks (window, message, (const char *const *) remarks);
  else
    hl_show_error (window, _ ("Could Not Save"), error);
}

static void
write_recipe (GtkWindow *window, const char *path, HlBackup backup, gpointer data)
{
  hl_recipe_files_write (window, hl_document_get_recipe (HL_RECIPE_FILES (data)->document), path,
                         backup, _ ("Saved the recipe"));
}

static void
save_recipe (gpointer data)
{
  HlRecipeFiles *self = data;
  g_autofree char *name = hl_document_derive_name (self->document, "", EXTENSION);

  hl_choose_target (self->window, self->document, _ ("Save Recipe"), name, write_recipe, self);
}

static void
on_save_recipe (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HlRecipeFiles *self = data;

  hl_layout_commit_typing (self->layout);
  hl_kernel_questions_save_first (self->questions, save_recipe, self);
}

static char *
make_command (HlRecipeFiles *self, const char *input)
{
  HlRequest request = hl_preview_get_request (self->preview);
  const HlReport *report = hl_preview_get_report (self->preview);
  const char *saved = hl_document_get_saved_path (self->document);
  g_autofree char *output = hl_document_derive_name (
      self->document, HL_RESULT_SUFFIX, saved != NULL ? strrchr (saved, '.') + 1 : NULL);
  int device = report != NULL && request.wish.device != NULL ? report->device.index : -1;
  HlPath path = report != NULL ? report->path : HL_PATH_TUNED;
  g_autofree char *steps = hl_recipe_to_command (
      request.recipe, input, output, request.wish.has_path ? request.wish.path : path, device);
  GString *command = g_string_new (steps);

  hl_save_choices_append_words (command, hl_saver_get_options (self->saver));
  return g_string_free (command, FALSE);
}

static void
note_opened_file (HlRecipeFiles *self)
{
  const char *path = hl_document_get_path (self->document);

  g_free (self->opened_stamp);
  self->opened_stamp = path != NULL ? hl_watch_get_stamp (path) : NULL;
}

/* The file that still holds the picture as it was opened: @path or, after a save over that, one of
 * its backups. NULL if there is none. */
static char *
find_original (HlRecipeFiles *self, const char *path)
{
  g_autofree char *target = realpath (path, NULL);

  for (guint number = 0;; number++)
    {
      g_autofree char *candidate =
          number == 0 ? g_strdup (path)
                      : hl_backup_get_path (target != NULL ? target : path, number);
      g_autofree char *stamp = hl_watch_get_stamp (candidate);

      if (stamp == NULL)
        return NULL;
      if (g_strcmp0 (stamp, self->opened_stamp) == 0)
        return g_steal_pointer (&candidate);
    }
}

static void
copy_command (gpointer data)
{
  HlRecipeFiles *self = data;
  const char *path = hl_document_get_path (self->document);
  g_autofree char *original = path != NULL ? find_original (self, path) : NULL;
  g_autofree char *command = make_command (self, original != NULL ? original : "IMAGE");
  const char *changed[] = { _ ("The picture’s file has changed since it was opened."), NULL };
  /* Translators: leave IMAGE as it is. */
  const char *incomplete = _ ("Copied the command. Put a file’s name in place of IMAGE.");

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self->window)), command);
  if (original != NULL)
    hl_toast (self->window, _ ("Copied the command"));
  else if (path != NULL)
    hl_toast_with_remarks (self->window, incomplete, changed);
  else
    hl_toast (self->window, incomplete);
}

static void
on_copy_command (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HlRecipeFiles *self = data;

  hl_layout_commit_typing (self->layout);
  hl_kernel_questions_save_first (self->questions, copy_command, self);
}

static void
hl_recipe_files_finalize (GObject *object)
{
  HlRecipeFiles *self = HL_RECIPE_FILES (object);

  g_free (self->opened_stamp);

  G_OBJECT_CLASS (hl_recipe_files_parent_class)->finalize (object);
}

static void
hl_recipe_files_class_init (HlRecipeFilesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hl_recipe_files_finalize;
}

static void
hl_recipe_files_init (HlRecipeFiles *self)
{
}

HlRecipeFiles *
hl_recipe_files_new (HlLayout *layout,
                     HlPreview *preview,
                     HlSaver *saver,
                     HlKernelQuestions *questions)
{
  static const GActionEntry actions[] = {
    { "open-recipe", on_open_recipe },
    { "save-recipe", on_save_recipe },
    { "copy-command", on_copy_command },
  };
  HlRecipeFiles *self = g_object_new (HL_TYPE_RECIPE_FILES, NULL);

  self->window = hl_layout_get_window (layout);
  self->layout = layout;
  self->document = hl_preview_get_document (preview);
  self->preview = preview;
  self->saver = saver;
  self->questions = questions;

  g_signal_connect_object (self->document, "source-changed", G_CALLBACK (note_opened_file), self,
                           G_CONNECT_SWAPPED);
  hl_actions_add_for_picture (self->window, self->document, actions, G_N_ELEMENTS (actions), self);
  hl_shortcut_add (self->window, "<Control><Shift>o", "win.open-recipe");
  hl_shortcut_add (self->window, "<Control><Shift>c", "win.copy-command");
  return self;
}
