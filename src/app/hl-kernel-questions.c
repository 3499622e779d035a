/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/hl-kernel-questions.h"

#include "app/hl-kernel-actions.h"

#include <glib/gi18n.h>

/* A dialog has let go of its parent by the time that it responds. */
static HlWindow *
get_window (AdwMessageDialog *dialog)
{
  return g_object_get_data (G_OBJECT (dialog), "window");
}

static void
on_consent (AdwMessageDialog *dialog, const char *response, HlRecipe *recipe)
{
  HlWindow *window = get_window (dialog);

  if (g_str_equal (response, "cancel"))
    return;
  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    if (hl_recipe_get (recipe, i)->attachment != NULL && !g_str_equal (response, "run"))
      hl_recipe_edit (recipe, i)->enabled = FALSE;
  hl_kernels_carry_edits (hl_kernel_actions_get_kernels (window), recipe);
  hl_document_set_recipe (hl_window_get_document (window), recipe, NULL);
}

static void
free_recipe (gpointer recipe, GClosure *closure)
{
  hl_recipe_free (recipe);
}

static AdwMessageDialog *
make_dialog (HlWindow *window, const char *heading)
{
  GtkWidget *dialog = adw_message_dialog_new (GTK_WINDOW (window), heading, NULL);

  g_object_set_data (G_OBJECT (dialog), "window", window);
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "cancel", _ ("_Cancel"));
  adw_message_dialog_set_close_response (ADW_MESSAGE_DIALOG (dialog), "cancel");
  return ADW_MESSAGE_DIALOG (dialog);
}

void
hl_kernel_questions_open_recipe (HlWindow *window, const HlRecipe *recipe)
{
  g_autoptr (GString) files = g_string_new (NULL);
  AdwMessageDialog *dialog;

  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    if (hl_recipe_get (recipe, i)->attachment != NULL)
      {
        g_autofree char *name =
            g_filename_display_name (hl_recipe_get (recipe, i)->attachment->path);

        g_string_append_printf (files, "\n%s", name);
      }
  if (files->len == 0)
    {
      hl_document_set_recipe (hl_window_get_document (window), recipe, NULL);
      return;
    }

  dialog = make_dialog (window, _ ("Run This Recipe’s Kernels?"));
  adw_message_dialog_format_body (
      dialog, "%s\n%s",
      _ ("A kernel is a program, and runs with your rights. If you do not trust "
         "these files, keep them switched off and read them first."),
      files->str);
  adw_message_dialog_add_responses (dialog, "off", _ ("Keep Switched _Off"), "run", _ ("_Run"),
                                    NULL);
  adw_message_dialog_set_default_response (dialog, "off");
  g_signal_connect_data (dialog, "response", G_CALLBACK (on_consent), hl_recipe_copy (recipe),
                         free_recipe, 0);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
on_closing_answer (AdwMessageDialog *dialog, const char *response, HlKernelFile *file)
{
  HlWindow *window = get_window (dialog);
  g_autoptr (GError) error = NULL;

  if (g_str_equal (response, "cancel"))
    return;
  if (g_str_equal (response, "discard"))
    hl_kernel_file_reload (file);
  else if (!hl_kernel_file_save (file, hl_kernel_file_get_path (file), &error))
    {
      hl_window_show_error (window, _ ("Could Not Save the Kernel"), error);
      return;
    }
  /* GTK 4.8 crashes if a dialog is destroyed with its parent while it responds. */
  gtk_window_set_transient_for (GTK_WINDOW (dialog), NULL);
  gtk_window_close (GTK_WINDOW (window));
}

static gboolean
on_close_request (HlWindow *window)
{
  HlKernelFile *file = hl_kernels_find_unsaved (hl_kernel_actions_get_kernels (window));
  g_autofree char *name = NULL;
  AdwMessageDialog *dialog;

  if (file == NULL)
    return GDK_EVENT_PROPAGATE;
  name = g_filename_display_basename (hl_kernel_file_get_path (file));
  dialog = make_dialog (window, _ ("Save the Kernel?"));
  adw_message_dialog_format_body (dialog, _ ("“%s” has edits that are lost unless they are saved."),
                                  name);
  adw_message_dialog_add_responses (dialog, "discard", _ ("_Discard"), "save", _ ("_Save"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_closing_answer), file, 0);
  gtk_window_present (GTK_WINDOW (dialog));
  return GDK_EVENT_STOP;
}

void
hl_kernel_questions_add_to (HlWindow *window)
{
  g_signal_connect (window, "close-request", G_CALLBACK (on_close_request), NULL);
}
