/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/present/hl-scene-dialog.h"

#include "app/present/hl-lessons.h"
#include "app/shell/hl-actions.h"
#include "app/shell/hl-choosers.h"
#include "app/shell/hl-messages.h"

#include <glib/gi18n.h>

/* What the action keeps for as long as the window lives. */
typedef struct
{
  HlStaging staging;
  HlKernelQuestions *questions;
  char *path;     /* of the lesson that was last added to, or NULL */
  HlScene *scene; /* until it has been added, so that a failure loses no words */
} Author;

struct _HlSceneDialog
{
  AdwMessageDialog parent_instance;

  GtkEditable *title, *caption;
  GtkCheckButton *picture;

  Author *author;
};

G_DEFINE_FINAL_TYPE (HlSceneDialog, hl_scene_dialog, ADW_TYPE_MESSAGE_DIALOG)

static void
free_author (gpointer data)
{
  Author *self = data;

  g_free (self->path);
  g_clear_pointer (&self->scene, hl_scene_free);
  g_free (self);
}

static HlDocument *
get_document (const Author *self)
{
  return hl_preview_get_document (self->staging.preview);
}

static void
add (Author *self, const char *path, gboolean afresh, HlBackup backup)
{
  GtkWindow *window = hl_layout_get_window (self->staging.layout);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *last = NULL;
  g_auto (GStrv) remarks = NULL;

  if (self->scene == NULL)
    return;
  if (!hl_lesson_add_scene (path, self->scene, afresh, backup, builder, &error))
    {
      hl_show_error (window, _ ("Could Not Add the Scene"), error);
      return;
    }
  last = self->path;
  self->path = g_strdup (path);
  g_clear_pointer (&self->scene, hl_scene_free);
  remarks = g_strv_builder_end (builder);
  hl_toast_with_remarks (window, _ ("Added the scene"), (const char *const *) remarks);
}

static void
on_new_lesson (GtkWindow *window, const char *path, HlBackup backup, gpointer data)
{
  add (data, path, TRUE, backup);
}

/* Adding loses nothing, so it needs no backup. */
static void
on_old_lesson (GtkWindow *window, const char *path, gpointer data)
{
  add (data, path, FALSE, HL_BACKUP_NEVER);
}

static void
capture (HlSceneDialog *dialog)
{
  Author *self = dialog->author;
  const char *caption = gtk_editable_get_text (dialog->caption);

  g_clear_pointer (&self->scene, hl_scene_free);
  self->scene = hl_staging_capture (&self->staging, gtk_editable_get_text (dialog->title));
  self->scene->caption = *caption != '\0' ? g_strdup (caption) : NULL;
  if (gtk_check_button_get_active (dialog->picture))
    self->scene->picture = g_strdup (hl_document_get_path (get_document (self)));
}

static void
hl_scene_dialog_response (AdwMessageDialog *dialog, const char *id)
{
  Author *self = HL_SCENE_DIALOG (dialog)->author;
  g_autoptr (GtkFileFilter) filter = NULL;
  g_autofree char *name = NULL;
  GtkWindow *window;

  if (g_str_equal (id, "cancel"))
    return;
  capture (HL_SCENE_DIALOG (dialog));
  window = hl_layout_get_window (self->staging.layout);
  filter = hl_filter_new_for_lessons ();
  name = hl_document_derive_name (get_document (self), "", HL_LESSON_EXTENSION);
  if (g_str_equal (id, "new"))
    hl_choose_target (window, get_document (self), _ ("New Lesson"), name, on_new_lesson, self);
  else if (g_str_equal (id, "choose"))
    hl_choose (window, hl_chooser_new_for_opening (_ ("Add to Lesson"), filter), on_old_lesson,
               self);
  else
    on_old_lesson (window, self->path, self);
}

static void
hl_scene_dialog_class_init (HlSceneDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  ADW_MESSAGE_DIALOG_CLASS (klass)->response = hl_scene_dialog_response;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/present/hl-scene-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, HlSceneDialog, title);
  gtk_widget_class_bind_template_child (widget_class, HlSceneDialog, caption);
  gtk_widget_class_bind_template_child (widget_class, HlSceneDialog, picture);
}

static void
hl_scene_dialog_init (HlSceneDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
offer_last_lesson (AdwMessageDialog *dialog, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (GString) label = g_string_new (NULL);

  g_string_printf (label, _ ("Add to “%s”"), name);
  /* A single underscore would mark a mnemonic. */
  g_string_replace (label, "_", "__", 0);
  adw_message_dialog_add_response (dialog, "last", label->str);
  adw_message_dialog_set_response_appearance (dialog, "last", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "last");
}

static void
ask (gpointer data)
{
  Author *self = data;
  HlSceneDialog *dialog = g_object_new (HL_TYPE_SCENE_DIALOG, "transient-for",
                                        hl_layout_get_window (self->staging.layout), NULL);

  dialog->author = self;
  if (self->path != NULL)
    offer_last_lesson (ADW_MESSAGE_DIALOG (dialog), self->path);
  if (self->scene != NULL)
    {
      gtk_editable_set_text (dialog->title, self->scene->title);
      gtk_editable_set_text (dialog->caption,
                             self->scene->caption != NULL ? self->scene->caption : "");
    }
  gtk_widget_set_visible (GTK_WIDGET (dialog->picture),
                          hl_document_get_path (get_document (self)) != NULL);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (GTK_WIDGET (dialog->title));
}

static void
on_add_scene (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Author *self = data;

  hl_layout_commit_typing (self->staging.layout);
  hl_kernel_questions_save_first (self->questions, ask, self);
}

void
hl_scene_dialog_add_to (const HlStaging *staging, HlKernelQuestions *questions)
{
  static const GActionEntry actions[] = { { "add-scene", on_add_scene } };
  GtkWindow *window = hl_layout_get_window (staging->layout);
  Author *self = g_memdup2 (&(Author){ *staging, questions }, sizeof *self);

  g_object_set_data_full (G_OBJECT (window), "hl-author", self, free_author);
  hl_actions_add_for_picture (window, get_document (self), actions, G_N_ELEMENTS (actions), self);
  hl_shortcut_add_overriding (window, "<Control><Shift>a", "win.add-scene");
}
