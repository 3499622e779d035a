/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/files/hl-saver.h"

#include "app/files/hl-save-choices.h"
#include "app/shell/hl-actions.h"
#include "app/shell/hl-choosers.h"
#include "app/shell/hl-messages.h"
#include "engine/hl-stage-list.h"
#include "lab/photo/hl-folder.h"

#include <glib/gi18n.h>

struct _HlSaver
{
  GObject parent_instance;

  GtkWindow *window;
  HlLayout *layout;
  HlDocument *document;
  HlPreview *preview;
  HlExporter *exporter;
  HlSaveOptions options;
};

G_DEFINE_FINAL_TYPE (HlSaver, hl_saver, G_TYPE_OBJECT)

typedef struct
{
  HlSaver *saver;
  GtkFileChooser *chooser;
  HlStageId stage;
  GTask *task; /* of hl_saver_keep_work_async(), or NULL */
} Naming;

static void
on_name_chosen (GtkWindow *window, const char *path, HlBackup backup, gpointer data)
{
  g_autofree Naming *naming = data;
  HlSaver *self = naming->saver;
  g_autoptr (GTask) task = naming->task;
  HlSaveOptions options = hl_save_choices_read (naming->chooser);

  if (path == NULL)
    {
      if (task != NULL)
        g_task_return_int (task, HL_WORK_HELD);
      return;
    }

  if (hl_stage_id_equal (naming->stage, HL_STAGE_FINAL))
    self->options = options;
  options.backup = backup;
  hl_exporter_await (self->exporter, g_steal_pointer (&task));
  hl_exporter_export (self->exporter, naming->stage, path, &options);
}

/* Takes @task over. */
static void
ask_for_name (HlSaver *self, const char *title, HlStageId stage, const char *name, GTask *task)
{
  GtkFileChooserNative *chooser = hl_chooser_new_for_saving (title);
  Naming naming = { self, GTK_FILE_CHOOSER (chooser), stage, task };
  g_autoptr (GtkFileFilter) filter = hl_filter_new_for_pictures ();

  gtk_file_chooser_add_filter (naming.chooser, filter);
  hl_save_choices_add (naming.chooser, self->document, stage, &self->options);
  hl_choose_target_with (self->window, self->document, chooser, name, on_name_chosen,
                         g_memdup2 (&naming, sizeof naming));
}

static void
save_as (HlSaver *self, GTask *task)
{
  const char *saved = hl_document_get_saved_path (self->document);
  g_autofree char *derived = hl_document_derive_name (self->document, HL_RESULT_SUFFIX, NULL);

  ask_for_name (self, _ ("Save As"), HL_STAGE_FINAL, saved != NULL ? saved : derived, task);
}

static void
save (HlSaver *self, GTask *task)
{
  if (hl_document_get_saved_path (self->document) == NULL)
    {
      save_as (self, task);
      return;
    }
  hl_exporter_await (self->exporter, task);
  hl_exporter_export_again (self->exporter, &self->options);
}

static void
on_save_stage (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HlSaver *self = data;
  const HlRecipe *recipe = hl_document_get_recipe (self->document);
  const HlStageId shown = hl_recipe_resolve (recipe, hl_preview_get_stage (self->preview));
  g_autofree char *name = hl_stage_list_get_name (recipe, shown);
  g_autofree char *suffix = g_strconcat ("-", name, NULL);
  g_autofree char *file_name = hl_document_derive_name (self->document, suffix, "png");

  ask_for_name (self, _ ("Save Stage"), shown, file_name, NULL);
}

static void
on_answer (GtkWindow *window, const char *id, gpointer data)
{
  g_autoptr (GTask) task = data;
  HlSaver *self = g_task_get_task_data (task);

  if (g_str_equal (id, "save"))
    save (self, g_steal_pointer (&task));
  else
    g_task_return_int (task, g_str_equal (id, "discard") ? HL_WORK_RELEASED : HL_WORK_HELD);
}

static void
ask_about_changes (HlSaver *self, GTask *task)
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

  hl_ask (self->window, &question, on_answer, g_object_ref (task));
}

void
hl_saver_keep_work_async (HlSaver *self, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (self->window, NULL, callback, data);

  g_task_set_task_data (task, self, NULL);
  if (hl_exporter_is_busy (self->exporter))
    hl_exporter_await (self->exporter, g_steal_pointer (&task));
  else if (hl_document_is_modified (self->document))
    ask_about_changes (self, task);
  else
    g_task_return_int (task, HL_WORK_RELEASED);
}

HlWork
hl_saver_keep_work_finish (GAsyncResult *result)
{
  return (HlWork) g_task_propagate_int (G_TASK (result), NULL);
}

static void
on_save (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  hl_layout_commit_typing (HL_SAVER (data)->layout);
  save (data, NULL);
}

static void
on_save_as (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  hl_layout_commit_typing (HL_SAVER (data)->layout);
  save_as (data, NULL);
}

static void
on_copy (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  hl_layout_commit_typing (HL_SAVER (data)->layout);
  /* The program that pastes it may ignore a colour profile, and must not get the GPS position. */
  hl_exporter_export (HL_SAVER (data)->exporter, HL_STAGE_FINAL, NULL,
                      &(HlSaveOptions){ .depth = HL_DEPTH_8, .strip = TRUE });
}

/* Choices made for one picture could reveal the next one's position, or lower its quality. */
static void
forget_choices (HlSaver *self)
{
  self->options = (HlSaveOptions){ .strip = self->options.strip };
}

const HlSaveOptions *
hl_saver_get_options (HlSaver *self)
{
  return &self->options;
}

static void
hl_saver_finalize (GObject *object)
{
  HlSaver *self = HL_SAVER (object);

  g_object_unref (self->exporter);

  G_OBJECT_CLASS (hl_saver_parent_class)->finalize (object);
}

static void
hl_saver_class_init (HlSaverClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hl_saver_finalize;
}

static void
hl_saver_init (HlSaver *self)
{
}

HlSaver *
hl_saver_new (HlLayout *layout, HlPreview *preview)
{
  static const GActionEntry actions[] = {
    { "save", on_save },
    { "save-as", on_save_as },
    { "save-stage", on_save_stage },
    { "copy", on_copy },
  };
  HlSaver *self = g_object_new (HL_TYPE_SAVER, NULL);

  self->window = hl_layout_get_window (layout);
  self->layout = layout;
  self->document = hl_preview_get_document (preview);
  self->preview = preview;
  self->exporter = hl_exporter_new (self->window, preview);

  g_signal_connect_swapped (self->exporter, "name-wanted", G_CALLBACK (save_as), self);
  g_signal_connect_object (self->document, "source-changed", G_CALLBACK (forget_choices), self,
                           G_CONNECT_SWAPPED);
  hl_actions_add_for_picture (self->window, self->document, actions, G_N_ELEMENTS (actions), self);
  hl_shortcut_add (self->window, "<Control>s", "win.save");
  hl_shortcut_add (self->window, "<Control><Shift>s", "win.save-as");
  hl_shortcut_add (self->window, "<Control>c", "win.copy");
  return self;
}
