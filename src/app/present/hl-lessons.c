/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/present/hl-lessons.h"

#include "app/files/hl-kernel-questions.h"
#include "app/shell/hl-actions.h"
#include "app/shell/hl-choosers.h"
#include "app/shell/hl-messages.h"
#include "engine/hl-recipe-text.h"
#include "lab/lesson/hl-bundled-lessons.h"

#include <glib/gi18n.h>

#define SAMPLE "resource:///org/halation/Halation/sample.jpg"

struct _HlLessons
{
  GObject parent_instance;

  GtkWindow *window; /* which owns it */
  HlDocument *document;
  HlOpener *opener;
  HlSaver *saver;
  HlPlayer *player;

  HlLesson *waiting; /* for a picture */
  gboolean waiting_is_bundled;
};

G_DEFINE_FINAL_TYPE (HlLessons, hl_lessons, G_TYPE_OBJECT)

/* A lesson on its way through the questions. */
typedef struct
{
  HlLessons *lessons;
  HlLesson *lesson;
  HlTrust trust;
} Start;

static void
start_free (Start *start)
{
  g_clear_pointer (&start->lesson, hl_lesson_free);
  g_free (start);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Start, start_free)

/* A lecturer should hear of a mistake before the class does. */
static void
play (Start *start)
{
  const GPtrArray *scenes = start->lesson->scenes;
  guint i = 1;

  while (i < scenes->len && ((const HlScene *) scenes->pdata[i])->problem == NULL)
    i++;
  if (i < scenes->len)
    {
      g_autofree char *message = g_strdup_printf (_ ("Scene %u cannot run."), i + 1);

      hl_toast_with_remarks (
          start->lessons->window, message,
          (const char *[]){ ((const HlScene *) scenes->pdata[i])->problem, NULL });
    }
  hl_player_play (start->lessons->player, g_steal_pointer (&start->lesson), start->trust);
}

static void
on_work_kept (GObject *window, GAsyncResult *result, gpointer data)
{
  g_autoptr (Start) start = data;
  HlSaver *saver = start->lessons->saver;
  const HlWork work = hl_saver_keep_work_finish (result);

  if (work == HL_WORK_SAVED)
    hl_saver_keep_work_async (saver, on_work_kept, g_steal_pointer (&start));
  else if (work == HL_WORK_RELEASED)
    play (start);
}

/* Another picture ends the history, which is where the user's own steps wait. Takes @data over. */
static void
keep_work_and_play (Start *data)
{
  g_autoptr (Start) start = data;
  HlSaver *saver = start->lessons->saver;

  for (guint i = 0; i < start->lesson->scenes->len; i++)
    if (((const HlScene *) start->lesson->scenes->pdata[i])->picture != NULL)
      {
        hl_saver_keep_work_async (saver, on_work_kept, g_steal_pointer (&start));
        return;
      }
  play (start);
}

static void
on_consent (GtkWindow *window, const char *id, gpointer data)
{
  Start *start = data;

  start->trust = g_str_equal (id, "run") ? HL_TRUST_STEPS : HL_TRUST_NONE;
  if (g_str_equal (id, "cancel"))
    start_free (start);
  else
    keep_work_and_play (start);
}

static void
start_waiting_lesson (HlLessons *self)
{
  g_autoptr (GPtrArray) paths = NULL;
  Start *start;

  if (self->waiting == NULL)
    return;
  paths = hl_lesson_list_kernels (self->waiting);
  start = g_new (Start, 1);
  *start = (Start){ self, g_steal_pointer (&self->waiting),
                    self->waiting_is_bundled ? HL_TRUST_ALL : HL_TRUST_STEPS };
  if (start->trust == HL_TRUST_ALL || paths->len == 0)
    keep_work_and_play (start);
  else
    hl_ask_for_consent (self->window, _ ("Run This Lesson’s Kernels?"), paths, on_consent, start);
}

/* Any lesson can be given on the sample. */
static gboolean
open_text (HlLessons *self, const char *text, const char *folder, GError **error)
{
  g_autoptr (GFile) sample = g_file_new_for_uri (SAMPLE);

  g_clear_pointer (&self->waiting, hl_lesson_free);
  self->waiting = hl_lesson_from_text (text, folder, error);
  if (self->waiting == NULL)
    return FALSE;
  self->waiting_is_bundled = hl_bundled_lessons_contain (self->waiting, text);
  if (hl_document_get_source (self->document) != NULL)
    start_waiting_lesson (self);
  else if (!hl_opener_is_busy (self->opener))
    hl_opener_open (self->opener, sample);
  return TRUE;
}

static void
open_path (GtkWindow *window, const char *path, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = hl_recipe_load_text (path, &error);
  g_autofree char *folder = g_path_get_dirname (path);

  if (text == NULL || !open_text (data, text, folder, &error))
    hl_show_error (window, _ ("Could Not Open the Lesson"), error);
}

static void
on_open (GSimpleAction *action, GVariant *path, gpointer data)
{
  open_path (HL_LESSONS (data)->window, g_variant_get_bytestring (path), data);
}

GtkFileFilter *
hl_filter_new_for_lessons (void)
{
  GtkFileFilter *filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("Lessons"));
  gtk_file_filter_add_suffix (filter, HL_LESSON_EXTENSION);
  return filter;
}

static void
on_choose (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autoptr (GtkFileFilter) filter = hl_filter_new_for_lessons ();

  hl_choose (HL_LESSONS (data)->window, hl_chooser_new_for_opening (_ ("Open Lesson"), filter),
             open_path, data);
}

static void
on_bundled (GSimpleAction *action, GVariant *name, gpointer data)
{
  HlLessons *self = data;
  g_autofree char *text = hl_bundled_lessons_get_text (g_variant_get_string (name, NULL));
  g_autofree char *folder = g_canonicalize_filename ("halation/lessons", g_get_user_data_dir ());
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) remarks = NULL;

  if (text == NULL)
    return;
  if (!hl_bundled_lessons_unpack (folder, builder, &error)
      || !open_text (self, text, folder, &error))
    hl_show_error (self->window, _ ("Could Not Open the Lesson"), error);
  remarks = g_strv_builder_end (builder);
  hl_toast_with_remarks (self->window, NULL, (const char *const *) remarks);
}

void
hl_lessons_offer (GtkFlowBox *list, GMenu *menu)
{
  for (const char *const *name = hl_bundled_lessons_list (); *name != NULL; name++)
    {
      g_autofree char *text = hl_bundled_lessons_get_text (*name);
      g_autofree char *action = g_strconcat ("win.lesson::", *name, NULL);
      g_autoptr (HlLesson) lesson = hl_lesson_skim (text, NULL);
      GtkWidget *button = gtk_button_new_with_label (lesson->title);

      gtk_widget_set_tooltip_text (button, lesson->summary);
      gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), action);
      gtk_flow_box_append (list, button);
      gtk_widget_set_focusable (gtk_widget_get_parent (button), FALSE);
      g_menu_append (menu, lesson->title, action);
    }
}

static void
hl_lessons_finalize (GObject *object)
{
  g_clear_pointer (&HL_LESSONS (object)->waiting, hl_lesson_free);
  G_OBJECT_CLASS (hl_lessons_parent_class)->finalize (object);
}

static void
hl_lessons_class_init (HlLessonsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hl_lessons_finalize;
}

static void
hl_lessons_init (HlLessons *self)
{
}

HlLessons *
hl_lessons_new (GtkWindow *window,
                HlDocument *document,
                HlOpener *opener,
                HlSaver *saver,
                HlPlayer *player)
{
  static const GActionEntry actions[] = {
    { "lesson", on_bundled, "s" },
    { "open-lesson", on_open, "ay" },
    { "choose-lesson", on_choose },
  };
  HlLessons *self = g_object_new (HL_TYPE_LESSONS, NULL);

  self->window = window;
  self->document = document;
  self->opener = opener;
  self->saver = saver;
  self->player = player;
  g_signal_connect_object (document, "source-changed", G_CALLBACK (start_waiting_lesson), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  hl_actions_add (window, actions, G_N_ELEMENTS (actions), self);
  return self;
}
