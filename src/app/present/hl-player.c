/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/present/hl-player.h"

#include "app/shell/hl-actions.h"

#include <glib/gi18n.h>

struct _HlPlayer
{
  GObject parent_instance;

  HlStaging staging;
  GtkWindow *window; /* which owns it */
  HlDocument *document;
  HlPresentation *presentation;

  HlLesson *lesson; /* or NULL */
  HlTrust trust;
  guint index;
  GCancellable *loading; /* of a scene's picture */

  /* While a scene's own picture is open: its path, and the picture that it has displaced. */
  char *scene_picture;
  HlPicture home;
  GFile *home_file;
  char *home_name;
};

G_DEFINE_FINAL_TYPE (HlPlayer, hl_player, G_TYPE_OBJECT)

static HlScene *
get_scene (HlPlayer *self)
{
  return self->lesson->scenes->pdata[self->index];
}

static void
enable (HlPlayer *self, gboolean playing)
{
  g_simple_action_set_enabled (hl_actions_get (self->window, "next-scene"), playing);
  g_simple_action_set_enabled (hl_actions_get (self->window, "previous-scene"), playing);
  g_simple_action_set_enabled (hl_actions_get (self->window, "resume-lesson"),
                               !playing && self->lesson != NULL);
}

static void
forget_home (HlPlayer *self)
{
  g_clear_pointer (&self->scene_picture, g_free);
  g_clear_pointer (&self->home.image, hl_image_unref);
  g_clear_pointer (&self->home.metadata, hl_metadata_unref);
  g_clear_object (&self->home_file);
  g_clear_pointer (&self->home_name, g_free);
}

static void
open_scene_picture (HlPlayer *self, const HlPicture *picture, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *name = g_file_get_basename (file);

  if (self->scene_picture == NULL)
    {
      self->home.image = hl_image_ref (hl_document_get_source (self->document));
      self->home.metadata = hl_metadata_ref (hl_document_get_metadata (self->document));
      self->home.format = hl_document_get_format (self->document);
      g_set_object (&self->home_file, hl_document_get_file (self->document));
      self->home_name = self->home_file != NULL ? g_file_get_basename (self->home_file)
                                                : g_strdup (hl_document_get_name (self->document));
    }
  g_free (self->scene_picture);
  self->scene_picture = g_strdup (path);
  g_signal_handlers_block_by_func (self->document, forget_home, self);
  hl_document_open (self->document, picture, file, name);
  g_signal_handlers_unblock_by_func (self->document, forget_home, self);
}

static gboolean
has_kernels (const HlRecipe *recipe)
{
  for (guint i = 0; recipe != NULL && i < hl_recipe_get_length (recipe); i++)
    if (hl_step_get_code (hl_recipe_get (recipe, i)) != NULL)
      return TRUE;
  return FALSE;
}

/* The kernels can still be read, in the editor. */
static void
switch_kernels_off (HlScene *scene)
{
  if (!has_kernels (scene->recipe) && !has_kernels (scene->compared))
    return;
  for (guint i = 0; i < hl_recipe_get_length (scene->recipe); i++)
    if (hl_step_get_code (hl_recipe_get (scene->recipe, i)) != NULL)
      hl_recipe_edit (scene->recipe, i)->enabled = FALSE;
  g_clear_pointer (&scene->compared, hl_recipe_free);
  scene->problem =
      g_strdup (_ ("This scene’s kernels are switched off. Open the lesson again to run them."));
}

static void
stage (HlPlayer *self, const char *problem)
{
  const HlScene *scene = get_scene (self);
  const HlSceneText text = { scene->title, scene->caption, problem, self->index + 1,
                             self->lesson->scenes->len };

  /* The presentation must have begun, and must have the last word on the focus. */
  g_action_group_change_action_state (G_ACTION_GROUP (self->window), "present",
                                      g_variant_new_boolean (TRUE));
  hl_staging_apply (&self->staging, scene, self->lesson->folder, self->trust == HL_TRUST_ALL);
  hl_presentation_show_scene (self->presentation, &text, scene->sliders);
}

static void
load_in_thread (GTask *task, gpointer unused, gpointer path, GCancellable *cancellable)
{
  GError *error = NULL;
  HlPicture *picture = hl_load_file (path, &(HlProgress){ cancellable }, &error);

  if (picture != NULL)
    g_task_return_pointer (task, picture, (GDestroyNotify) hl_picture_free);
  else
    g_task_return_error (task, error);
}

static void
on_loaded (GObject *unused, GAsyncResult *result, gpointer data)
{
  HlPlayer *self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (HlPicture) picture = g_task_propagate_pointer (G_TASK (result), &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  if (picture != NULL)
    open_scene_picture (self, picture, get_scene (self)->picture);
  stage (self, error != NULL ? error->message : get_scene (self)->problem);
}

static void
stop_loading (HlPlayer *self)
{
  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
}

static void
show (HlPlayer *self)
{
  const HlScene *scene = get_scene (self);
  g_autoptr (GTask) task = NULL;

  stop_loading (self);
  enable (self, TRUE);
  if (scene->picture == NULL && self->scene_picture != NULL)
    {
      g_signal_handlers_block_by_func (self->document, forget_home, self);
      hl_document_open (self->document, &self->home, self->home_file, self->home_name);
      g_signal_handlers_unblock_by_func (self->document, forget_home, self);
      forget_home (self);
    }
  if (g_strcmp0 (scene->picture, self->scene_picture) == 0)
    {
      stage (self, scene->problem);
      return;
    }

  self->loading = g_cancellable_new ();
  task = g_task_new (NULL, self->loading, on_loaded, self);
  g_task_set_task_data (task, g_strdup (scene->picture), g_free);
  g_task_run_in_thread (task, load_in_thread);
}

/* The editor's undo brings a kernel's edits back. */
static void
reset (HlPlayer *self)
{
  if (get_scene (self)->panel == HL_PANEL_EDITOR
      && hl_kernels_get_current (self->staging.kernels) != NULL)
    hl_kernel_file_reload (hl_kernels_get_current (self->staging.kernels));
  show (self);
}

static void
on_move (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HlPlayer *self = data;
  const guint index = g_str_equal (g_action_get_name (G_ACTION (action)), "next-scene")
                          ? self->index + 1
                          : self->index - 1;

  if (index >= self->lesson->scenes->len)
    return;
  self->index = index;
  show (self);
}

static void
on_resume (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  show (data);
}

static void
on_ended (HlPlayer *self)
{
  stop_loading (self);
  enable (self, FALSE);
  g_action_group_change_action_state (G_ACTION_GROUP (self->window), "highlight",
                                      g_variant_new_strv (NULL, 0));
}

static void
hl_player_finalize (GObject *object)
{
  HlPlayer *self = HL_PLAYER (object);

  stop_loading (self);
  forget_home (self);
  g_clear_pointer (&self->lesson, hl_lesson_free);
  G_OBJECT_CLASS (hl_player_parent_class)->finalize (object);
}

static void
hl_player_class_init (HlPlayerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hl_player_finalize;
}

static void
hl_player_init (HlPlayer *self)
{
}

HlPlayer *
hl_player_new (const HlStaging *staging, HlPresentation *presentation)
{
  static const GActionEntry actions[] = {
    { "next-scene", on_move },
    { "previous-scene", on_move },
    { "resume-lesson", on_resume },
  };
  HlPlayer *self = g_object_new (HL_TYPE_PLAYER, NULL);

  self->staging = *staging;
  self->window = hl_layout_get_window (staging->layout);
  self->document = hl_preview_get_document (staging->preview);
  self->presentation = presentation;
  g_signal_connect_object (presentation, "reset", G_CALLBACK (reset), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (presentation, "ended", G_CALLBACK (on_ended), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "source-changed", G_CALLBACK (forget_home), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->window, "unrealize", G_CALLBACK (stop_loading), self,
                           G_CONNECT_SWAPPED);
  hl_actions_add (self->window, actions, G_N_ELEMENTS (actions), self);
  /* A clicker's slide-show button sends these and Escape in turn. */
  hl_shortcut_add (self->window, "F5|<Shift>F5", "win.resume-lesson");
  enable (self, FALSE);
  return self;
}

void
hl_player_play (HlPlayer *self, HlLesson *lesson, HlTrust trust)
{
  g_clear_pointer (&self->lesson, hl_lesson_free);
  self->lesson = lesson;
  self->trust = trust;
  self->index = 0;
  for (guint i = 0; trust == HL_TRUST_NONE && i < lesson->scenes->len; i++)
    switch_kernels_off (lesson->scenes->pdata[i]);
  show (self);
}
