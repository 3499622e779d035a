/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Save, Save As and Copy, and the question about unsaved changes. */

#include "config.h"

#include "app/hl-window-private.h"

#include "app/hl-save-choices.h"
#include "engine/hl-stage-list.h"

#include <glib/gi18n.h>

typedef struct
{
  GtkFileChooser *chooser;
  HlStageId stage;
  GTask *task; /* of hl_window_keep_work(), or NULL */
} Question;

static void
on_name_chosen (HlWindow *self, const char *path, HlBackup backup, gpointer data)
{
  g_autofree Question *question = data;
  g_autoptr (GTask) task = question->task;
  HlSaveOptions options = hl_save_choices_read (question->chooser);

  if (path == NULL)
    {
      if (task != NULL)
        g_task_return_int (task, HL_WORK_HELD);
      return;
    }

  if (hl_stage_id_equal (question->stage, HL_STAGE_FINAL))
    self->save_options = options;
  options.backup = backup;
  hl_window_await_exports (self, g_steal_pointer (&task));
  hl_window_export (self, question->stage, path, &options);
}

/* Takes @task over. */
static void
ask_for_name (HlWindow *self, const char *title, HlStageId stage, const char *name, GTask *task)
{
  GtkFileChooserNative *chooser = hl_chooser_new_for_saving (title);
  Question question = { GTK_FILE_CHOOSER (chooser), stage, task };
  g_autoptr (GtkFileFilter) filter = hl_filter_new_for_pictures ();

  gtk_file_chooser_add_filter (question.chooser, filter);
  hl_save_choices_add (question.chooser, self->document, stage, &self->save_options);
  hl_window_choose_target_with (self, chooser, name, on_name_chosen,
                                g_memdup2 (&question, sizeof question));
}

void
hl_window_save_as (HlWindow *self, GTask *task)
{
  const char *saved = hl_document_get_saved_path (self->document);
  g_autofree char *derived = hl_document_derive_name (self->document, HL_RESULT_SUFFIX, NULL);

  ask_for_name (self, _ ("Save As"), HL_STAGE_FINAL, saved != NULL ? saved : derived, task);
}

static void
save (HlWindow *self, GTask *task)
{
  if (hl_document_get_saved_path (self->document) == NULL)
    {
      hl_window_save_as (self, task);
      return;
    }
  hl_window_await_exports (self, task);
  hl_window_export_again (self);
}

void
hl_window_save_stage (HlWindow *self, HlStageId stage)
{
  const HlRecipe *recipe = hl_document_get_recipe (self->document);
  const HlStageId shown = hl_recipe_resolve (recipe, stage);
  g_autofree char *name = hl_stage_list_get_name (recipe, shown);
  g_autofree char *suffix = g_strconcat ("-", name, NULL);
  g_autofree char *file_name = hl_document_derive_name (self->document, suffix, "png");

  ask_for_name (self, _ ("Save Stage"), shown, file_name, NULL);
}

static void
on_answer (HlWindow *self, const char *id, gpointer data)
{
  g_autoptr (GTask) task = data;

  if (g_str_equal (id, "save"))
    save (self, g_steal_pointer (&task));
  else
    g_task_return_int (task, g_str_equal (id, "discard") ? HL_WORK_RELEASED : HL_WORK_HELD);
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

  if (!g_queue_is_empty (&self->exports))
    hl_window_await_exports (self, g_steal_pointer (&task));
  else if (hl_document_is_modified (self->document))
    ask_about_changes (self, task);
  else
    g_task_return_int (task, HL_WORK_RELEASED);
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
  hl_window_save_as (data, NULL);
}

static void
on_copy (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  hl_window_take_typed_value (data);
  /* Whatever a copy is pasted into may ignore a profile, and should not learn where it was
   * taken. */
  hl_window_export (data, HL_STAGE_FINAL, NULL, &(HlSaveOptions){ .strip = TRUE });
}

/* What was right for one picture may give away, or spoil, the next. */
static void
forget_choices (HlWindow *self)
{
  self->save_options = (HlSaveOptions){ .strip = self->save_options.strip };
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
  hl_window_watch (self, self->document, "source-changed", forget_choices);
  hl_window_add_shortcut (self, "<Control>s", "win.save");
  hl_window_add_shortcut (self, "<Control><Shift>s", "win.save-as");
  hl_window_add_shortcut (self, "<Control>c", "win.copy");
}
