/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/hl-kernel-questions.h"

#include "app/hl-kernel-actions.h"

#include <glib/gi18n.h>

static void
on_consent (HlWindow *window, const char *id, gpointer data)
{
  g_autoptr (HlRecipe) recipe = data;

  if (g_str_equal (id, "cancel"))
    return;

  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    if (hl_recipe_get (recipe, i)->attachment != NULL && !g_str_equal (id, "run"))
      hl_recipe_edit (recipe, i)->enabled = FALSE;
  hl_kernels_carry_edits (hl_kernel_actions_get_kernels (window), recipe);
  hl_document_set_recipe (hl_window_get_document (window), recipe, NULL);
}

/* @files are lines, each after a line break. */
static void
ask_for_consent (HlWindow *window, const HlRecipe *recipe, const char *files)
{
  g_autofree char *body =
      g_strjoin ("\n",
                 _ ("A kernel is a program, and runs with your rights. If you do not trust these "
                    "files, keep them switched off and read them first."),
                 files, NULL);
  const HlQuestion question = {
    .heading = _ ("Run This Recipe’s Kernels?"),
    .body = body,
    .default_id = "off",
    .responses = { { "cancel", _ ("_Cancel") },
                   { "off", _ ("Keep Switched _Off") },
                   { "run", _ ("_Run") } },
  };

  hl_window_ask (window, &question, on_consent, hl_recipe_copy (recipe));
}

void
hl_kernel_questions_open_recipe (HlWindow *window, const HlRecipe *recipe)
{
  g_autoptr (GString) files = g_string_new (NULL);

  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    if (hl_recipe_get (recipe, i)->attachment != NULL)
      {
        g_autofree char *name =
            g_filename_display_name (hl_recipe_get (recipe, i)->attachment->path);

        g_string_append_printf (files, "\n%s", name);
      }

  if (files->len > 0)
    ask_for_consent (window, recipe, files->str);
  else
    hl_document_set_recipe (hl_window_get_document (window), recipe, NULL);
}

static void
on_closing_answer (HlWindow *window, const char *id, gpointer data)
{
  g_autoptr (HlKernelFile) file = data;
  g_autoptr (GError) error = NULL;

  if (g_str_equal (id, "cancel"))
    return;

  if (g_str_equal (id, "discard"))
    hl_kernel_file_reload (file);
  else if (!hl_kernel_file_save (file, hl_kernel_file_get_path (file), &error))
    {
      hl_window_show_error (window, _ ("Could Not Save the Kernel"), error);
      return;
    }
  gtk_window_close (GTK_WINDOW (window));
}

static void
ask_about_edits (HlWindow *window, HlKernelFile *file)
{
  g_autofree char *name = g_filename_display_basename (hl_kernel_file_get_path (file));
  g_autofree char *body =
      g_strdup_printf (_ ("“%s” has edits that are lost unless they are saved."), name);
  const HlQuestion question = {
    .heading = _ ("Save the Kernel?"),
    .body = body,
    .default_id = "save",
    .responses = { { "cancel", _ ("_Cancel") },
                   { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
                   { "save", _ ("_Save"), ADW_RESPONSE_SUGGESTED } },
  };

  hl_window_ask (window, &question, on_closing_answer, g_object_ref (file));
}

static gboolean
on_close_request (HlWindow *window)
{
  HlKernelFile *file = hl_kernels_find_unsaved (hl_kernel_actions_get_kernels (window));

  if (file == NULL)
    return GDK_EVENT_PROPAGATE;

  ask_about_edits (window, file);
  return GDK_EVENT_STOP;
}

void
hl_kernel_questions_add_to (HlWindow *window)
{
  g_signal_connect (window, "close-request", G_CALLBACK (on_close_request), NULL);
}
