/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/editor/hl-kernel-questions.h"

#include "app/editor/hl-kernel-actions.h"

#include <glib/gi18n.h>

static void
on_consent (HlWindow *window, const char *id, gpointer data)
{
  g_autoptr (HlRecipe) recipe = data;

  if (g_str_equal (id, "cancel"))
    return;

  for (guint i = 0; i < hl_recipe_get_length (recipe); i++)
    if (hl_step_get_code (hl_recipe_get (recipe, i)) != NULL && !g_str_equal (id, "run"))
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
    if (hl_step_get_code (hl_recipe_get (recipe, i)) != NULL)
      {
        g_autofree char *name =
            g_filename_display_name (hl_step_get_code (hl_recipe_get (recipe, i))->path);

        g_string_append_printf (files, "\n%s", name);
      }

  if (files->len > 0)
    ask_for_consent (window, recipe, files->str);
  else
    hl_document_set_recipe (hl_window_get_document (window), recipe, NULL);
}

typedef struct
{
  HlKernelFile *file;
  HlProceedFunc proceed; /* NULL if the window is closing */
} Unsaved;

static void
go_on (HlWindow *window, const char *id, gpointer data)
{
  g_autofree Unsaved *unsaved = data;
  g_autoptr (HlKernelFile) file = unsaved->file;

  if (g_str_equal (id, "cancel"))
    return;
  if (unsaved->proceed != NULL)
    hl_kernel_questions_save_first (window, unsaved->proceed);
  else
    gtk_window_close (GTK_WINDOW (window));
}

static void
save (HlWindow *window, Unsaved *unsaved)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;
  gboolean saved = hl_kernel_file_save (unsaved->file, builder, &error);
  g_auto (GStrv) remarks = g_strv_builder_end (builder);

  if (saved)
    hl_window_show_remarks (window, _ ("Kernel Saved"), (const char *const *) remarks, go_on,
                            unsaved);
  else
    {
      hl_window_show_error (window, _ ("Could Not Save the Kernel"), error);
      go_on (window, "cancel", unsaved);
    }
}

static void
on_saving_answer (HlWindow *window, const char *id, gpointer data)
{
  Unsaved *unsaved = data;

  if (g_str_equal (id, "discard"))
    hl_kernel_file_reload (unsaved->file);
  if (g_str_equal (id, "save"))
    save (window, unsaved);
  else
    go_on (window, id, unsaved);
}

static void
ask_about_edits (HlWindow *window, HlKernelFile *file, HlProceedFunc proceed)
{
  const Unsaved unsaved = { g_object_ref (file), proceed };
  g_autofree char *name = g_filename_display_basename (hl_kernel_file_get_path (file));
  g_autofree char *reason = g_strdup_printf (
      proceed != NULL
          ? _ ("Recipes and commands run “%s” as it is on the disk, without your edits.")
          : _ ("“%s” has edits that are lost unless they are saved."),
      name);
  g_autofree char *body = g_strjoin (
      " ", reason,
      hl_kernel_file_is_outdated (file) ? _ ("Another program has changed the file.") : NULL, NULL);
  const HlQuestion question = {
    .heading = _ ("Save the Kernel?"),
    .body = body,
    .default_id = "save",
    .responses = { { "cancel", _ ("_Cancel") },
                   { "discard", _ ("_Discard"), ADW_RESPONSE_DESTRUCTIVE },
                   { "save", _ ("_Save"), ADW_RESPONSE_SUGGESTED } },
  };

  hl_window_ask (window, &question, on_saving_answer, g_memdup2 (&unsaved, sizeof unsaved));
}

void
hl_kernel_questions_save_first (HlWindow *window, HlProceedFunc proceed)
{
  HlKernelFile *file = hl_kernels_find_unsaved (hl_kernel_actions_get_kernels (window), TRUE);

  if (file != NULL)
    ask_about_edits (window, file, proceed);
  else
    proceed (window);
}

static gboolean
on_close_request (HlWindow *window)
{
  HlKernelFile *file = hl_kernels_find_unsaved (hl_kernel_actions_get_kernels (window), FALSE);

  if (file == NULL)
    return GDK_EVENT_PROPAGATE;

  ask_about_edits (window, file, NULL);
  return GDK_EVENT_STOP;
}

void
hl_kernel_questions_add_to (HlWindow *window)
{
  g_signal_connect (window, "close-request", G_CALLBACK (on_close_request), NULL);
}
