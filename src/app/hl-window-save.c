/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Save, Save As and Copy, and the question about unsaved changes. */

#include "config.h"

#include "app/hl-window-private.h"

#include "engine/hl-stage-list.h"

#include <glib/gi18n.h>

typedef struct
{
  GtkFileChooser *chooser;
  HlStageId stage;
  char *proposal;
  GTask *done; /* nullable */
} Question;

/* These are the chooser's own controls, so that saving takes one dialog, also through a portal. */
static void
add_options (GtkFileChooser *chooser, const HlSaveOptions *options)
{
  const char *qualities[] = { "0", "100", "95", "90", "85", "80", "70", "60", "50", NULL };
  const char *labels[G_N_ELEMENTS (qualities)];
  g_autofree char *quality = g_strdup_printf ("%d", options->quality);

  memcpy (labels, qualities, sizeof labels);
  labels[0] = C_ ("quality", "Standard");
  gtk_file_chooser_add_choice (chooser, "quality", _ ("JPEG and WebP quality"), qualities, labels);
  gtk_file_chooser_set_choice (chooser, "quality", quality);
  gtk_file_chooser_add_choice (chooser, "strip", _ ("Leave out camera data and colour profile"),
                               NULL, NULL);
  gtk_file_chooser_set_choice (chooser, "strip", options->strip ? "true" : "false");
}

static void
read_options (GtkFileChooser *chooser, HlSaveOptions *options)
{
  const char *quality = gtk_file_chooser_get_choice (chooser, "quality");

  options->quality = quality != NULL ? (int) g_ascii_strtoll (quality, NULL, 10) : 0;
  options->strip = g_strcmp0 (gtk_file_chooser_get_choice (chooser, "strip"), "true") == 0;
}

/* A name without an extension gets the proposed one, unless that would replace a file that the
 * chooser has not asked about. */
static char *
complete_name (const char *path, const char *proposal)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *completed = g_strconcat (path, strrchr (proposal, '.'), NULL);

  if (strchr (name, '.') != NULL || g_file_test (completed, G_FILE_TEST_EXISTS))
    return g_strdup (path);
  return g_steal_pointer (&completed);
}

static void
on_name_chosen (HlWindow *self, const char *path, gpointer data)
{
  g_autofree Question *question = data;
  g_autofree char *proposal = question->proposal;
  g_autoptr (GTask) done = question->done;

  if (path != NULL)
    {
      g_autofree char *completed = complete_name (path, proposal);

      read_options (question->chooser, &self->save_options);
      hl_window_export (self, question->stage, completed, g_steal_pointer (&done));
    }
  else if (done != NULL)
    g_task_return_boolean (done, FALSE);
}

/* Takes @proposal and @done over. */
static void
ask_for_name (HlWindow *self, const char *title, HlStageId stage, char *proposal, GTask *done)
{
  GtkFileChooserNative *chooser = hl_chooser_new_for_saving (title, proposal);
  Question question = { GTK_FILE_CHOOSER (chooser), stage, proposal, done };
  g_autoptr (GtkFileFilter) filter = hl_filter_new_for_pictures ();

  gtk_file_chooser_add_filter (question.chooser, filter);
  add_options (question.chooser, &self->save_options);
  hl_window_choose_or_not (self, chooser, on_name_chosen, g_memdup2 (&question, sizeof question));
}

static void
save_as (HlWindow *self, GTask *done)
{
  const char *saved = hl_document_get_saved_path (self->document);

  ask_for_name (self, _ ("Save As"), HL_STAGE_FINAL,
                saved != NULL ? g_strdup (saved)
                              : hl_document_derive_name (self->document, HL_RESULT_SUFFIX, NULL),
                done);
}

static void
save (HlWindow *self, GTask *done)
{
  const char *saved = hl_document_get_saved_path (self->document);

  if (saved != NULL)
    hl_window_export (self, HL_STAGE_FINAL, saved, done);
  else
    save_as (self, done);
}

void
hl_window_save_stage (HlWindow *self, HlStageId stage)
{
  const HlRecipe *recipe = hl_document_get_recipe (self->document);
  const HlStageId shown = hl_recipe_resolve (recipe, stage);
  g_autofree char *name = hl_stage_list_get_name (recipe, shown);
  g_autofree char *suffix = g_strconcat ("-", name, NULL);

  ask_for_name (self, _ ("Save Stage"), shown,
                hl_document_derive_name (self->document, suffix, "png"), NULL);
}

static void
on_answer (HlWindow *self, const char *id, gpointer data)
{
  g_autoptr (GTask) task = data;

  if (g_str_equal (id, "save"))
    save (self, g_steal_pointer (&task));
  else
    g_task_return_boolean (task, g_str_equal (id, "discard"));
}

static void
ask_about_changes (HlWindow *self, GTask *task)
{
  g_autofree char *body = g_strdup_printf (_ ("“%s” has changes that have not been saved."),
                                           hl_document_get_name (self->document));
  const HlQuestion question = {
    .heading = _ ("Save Changes?"),
    .body = body,
    .default_id = "save",
    .responses = { { "cancel", _ ("_Cancel") },
                   { "discard", _ ("_Don’t Save"), ADW_RESPONSE_DESTRUCTIVE },
                   { "save", _ ("_Save"), ADW_RESPONSE_SUGGESTED } },
  };

  hl_window_ask (self, &question, on_answer, g_object_ref (task));
}

void
hl_window_keep_work (HlWindow *self, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, data);

  if (hl_document_is_modified (self->document))
    ask_about_changes (self, task);
  else
    g_task_return_boolean (task, TRUE);
}

static void
on_save (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  hl_window_take_typed_value (data);
  save (data, NULL);
}

static void
on_save_as (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  hl_window_take_typed_value (data);
  save_as (data, NULL);
}

static void
on_copy (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  hl_window_take_typed_value (data);
  hl_window_export (data, HL_STAGE_FINAL, NULL, NULL);
}

void
hl_window_init_saving (HlWindow *self)
{
  static const GActionEntry actions[] = {
    { "save", on_save },
    { "save-as", on_save_as },
    { "copy", on_copy },
  };

  hl_window_add_actions (self, actions, G_N_ELEMENTS (actions), self);
  hl_window_add_shortcut (self, "<Control>s", "win.save");
  hl_window_add_shortcut (self, "<Control><Shift>s", "win.save-as");
  hl_window_add_shortcut (self, "<Control>c", "win.copy");
}
