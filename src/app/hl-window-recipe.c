/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Recipe files, and the steps as a command line. */

#include "config.h"

#include "app/hl-window-private.h"

#include "app/editor/hl-kernel-questions.h"
#include "app/hl-save-choices.h"
#include "engine/hl-recipe-text.h"

#include <glib/gi18n.h>

#define EXTENSION "recipe"

gboolean
hl_window_is_recipe (GFile *file)
{
  const char *path = g_file_peek_path (file);
  const char *dot = path != NULL ? strrchr (path, '.') : NULL;

  return dot != NULL && g_ascii_strcasecmp (dot + 1, EXTENSION) == 0;
}

void
hl_window_open_recipe (HlWindow *self, const char *path, gpointer unused)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HlRecipe) recipe = hl_recipe_load (path, &error);

  if (recipe == NULL)
    hl_window_show_error (self, _ ("Could Not Open the Recipe"), error);
  else
    hl_kernel_questions_open_recipe (self, recipe);
}

static void
on_open_recipe (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("Recipes"));
  gtk_file_filter_add_suffix (filter, EXTENSION);
  gtk_file_filter_add_suffix (filter, "txt");
  hl_window_choose (data, hl_chooser_new_for_opening (_ ("Open Recipe"), filter),
                    hl_window_open_recipe, NULL);
}

static void
write_recipe (HlWindow *self, const char *path, HlBackup backup, gpointer data)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *text = hl_recipe_to_text (hl_document_get_recipe (self->document), folder);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;
  gboolean saved = hl_file_write (path, text, strlen (text), backup, builder, &error);
  g_auto (GStrv) remarks = g_strv_builder_end (builder);

  if (saved)
    hl_window_toast_with_remarks (self, _ ("Saved the recipe"), (const char *const *) remarks);
  else
    hl_window_show_error (self, _ ("Could Not Save"), error);
}

static void
save_recipe (HlWindow *self)
{
  g_autofree char *name = hl_document_derive_name (self->document, "", EXTENSION);

  hl_window_choose_target (self, _ ("Save Recipe"), name, write_recipe, NULL);
}

static void
on_save_recipe (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  hl_window_take_typed_value (data);
  hl_kernel_questions_save_first (data, save_recipe);
}

static char *
make_command (HlWindow *self, const char *input)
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

  hl_save_choices_append_words (command, &self->save_options);
  return g_string_free (command, FALSE);
}

static void
copy_command (HlWindow *self)
{
  const char *input = hl_document_get_path (self->document);
  g_autofree char *command = make_command (self, input != NULL ? input : "IMAGE");

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), command);
  hl_window_toast (self, input != NULL
                             ? _ ("Copied the command")
                             /* Translators: leave IMAGE as it is. */
                             : _ ("Copied the command. Put a file’s name in place of IMAGE."));
}

static void
on_copy_command (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  hl_window_take_typed_value (data);
  hl_kernel_questions_save_first (data, copy_command);
}

void
hl_window_init_recipes (HlWindow *self)
{
  static const GActionEntry actions[] = {
    { "open-recipe", on_open_recipe },
    { "save-recipe", on_save_recipe },
    { "copy-command", on_copy_command },
  };

  hl_window_add_actions (self, actions, G_N_ELEMENTS (actions), self);
  hl_window_add_shortcut (self, "<Control><Shift>o", "win.open-recipe");
  hl_window_add_shortcut (self, "<Control><Shift>c", "win.copy-command");
}
