/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/photo/hl-look-saver.h"

#include "app/files/hl-recipe-files.h"
#include "app/shell/hl-actions.h"
#include "app/widgets/hl-widgets.h"
#include "lab/photo/hl-look-library.h"

#include <glib/gi18n.h>

typedef struct
{
  HlLayout *layout;
  HlDocument *document;
  HlKernelQuestions *questions;
  GtkEditable *entry; /* of the open dialog */
} LookSaver;

/* NULL unless the text can be a look's name. */
static char *
get_typed_path (GtkEditable *entry)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (entry)));
  g_autofree char *name = g_filename_from_utf8 (text, -1, NULL, NULL, NULL);

  if (name == NULL || *name == '\0' || *name == '.' || strchr (name, G_DIR_SEPARATOR) != NULL)
    return NULL;
  return hl_look_library_get_path (name);
}

static void
on_typed (GtkEditable *entry, AdwMessageDialog *dialog)
{
  g_autofree char *path = get_typed_path (entry);
  const gboolean replaces = path != NULL && g_file_test (path, G_FILE_TEST_EXISTS);
  const char *body = _ ("It keeps the steps, but not this picture’s crop or turn.");

  if (replaces)
    body = _ ("You already have a look of that name.");
  else if (path == NULL && *gtk_editable_get_text (entry) != '\0')
    body = _ ("A name cannot start with a dot or contain a slash.");
  adw_message_dialog_set_body (dialog, body);
  adw_message_dialog_set_response_enabled (dialog, "save", path != NULL);
  adw_message_dialog_set_response_label (dialog, "save", replaces ? _ ("_Replace") : _ ("_Save"));
  adw_message_dialog_set_response_appearance (
      dialog, "save", replaces ? ADW_RESPONSE_DESTRUCTIVE : ADW_RESPONSE_SUGGESTED);
}

static gboolean
make_folder (GtkWindow *window, const char *folder)
{
  g_autoptr (GError) error = NULL;

  if (!hl_file_make_folder (folder, &error))
    hl_show_error (window, _ ("Could Not Make the Folder of Looks"), error);
  return error == NULL;
}

static void
on_named (GtkWindow *window, const char *id, gpointer data)
{
  LookSaver *self = data;
  g_autoptr (GtkEditable) entry = g_steal_pointer (&self->entry);
  g_autofree char *folder = hl_look_library_get_folder ();
  g_autofree char *path = get_typed_path (entry);
  g_autoptr (HlRecipe) look = hl_document_copy_look (self->document);

  if (g_str_equal (id, "save") && path != NULL && make_folder (window, folder))
    hl_recipe_files_write (window, look, path, HL_BACKUP_UNLESS_OWN, _ ("Saved the look"));
}

static void
ask_for_name (gpointer data)
{
  LookSaver *self = data;
  const HlQuestion question = {
    .heading = _ ("Save as Look"),
    .default_id = "save",
    .responses = { { "cancel", _ ("_Cancel") }, { "save", _ ("_Save") } },
  };
  AdwMessageDialog *dialog;

  if (self->entry != NULL)
    return;
  self->entry = g_object_ref_sink (g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Name"),
                                                 "activates-default", TRUE, NULL));
  hl_widget_set_accessible_label (GTK_WIDGET (self->entry), _ ("Name"));
  dialog = hl_ask (hl_layout_get_window (self->layout), &question, on_named, self);
  adw_message_dialog_set_extra_child (dialog, GTK_WIDGET (self->entry));
  g_signal_connect_object (self->entry, "changed", G_CALLBACK (on_typed), dialog, 0);
  on_typed (self->entry, dialog);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}

static void
on_save_look (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LookSaver *self = data;

  hl_layout_commit_typing (self->layout);
  hl_kernel_questions_save_first (self->questions, ask_for_name, self);
}

static void
on_show_looks (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  GtkWindow *window = hl_layout_get_window (((LookSaver *) data)->layout);
  g_autofree char *folder = hl_look_library_get_folder ();
  g_autofree char *uri = g_filename_to_uri (folder, NULL, NULL);

  if (make_folder (window, folder))
    gtk_show_uri (window, uri, GDK_CURRENT_TIME);
}

void
hl_look_saver_add_to (HlLayout *layout, HlDocument *document, HlKernelQuestions *questions)
{
  static const GActionEntry actions[] = {
    { "save-look", on_save_look },
    { "show-looks", on_show_looks },
  };
  GtkWindow *window = hl_layout_get_window (layout);
  LookSaver *self = g_memdup2 (&(LookSaver){ layout, document, questions }, sizeof *self);

  g_object_set_data_full (G_OBJECT (window), "hl-look-saver", self, g_free);
  hl_actions_add_for_picture (window, document, actions, G_N_ELEMENTS (actions), self);
}
