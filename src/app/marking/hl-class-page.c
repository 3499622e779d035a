/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/marking/hl-class-page.h"

#include "app/marking/hl-class-job.h"
#include "app/marking/hl-class-table.h"
#include "app/marking/hl-grade-view.h"
#include "app/shell/hl-actions.h"
#include "app/shell/hl-choosers.h"
#include "app/shell/hl-messages.h"
#include "app/widgets/hl-widgets.h"
#include "lab/mark/hl-marking.h"

#include <glib/gi18n.h>

#define NO_CELL (-1)

struct _HlClassPage
{
  AdwBin parent_instance;

  GtkStack *views;
  AdwStatusPage *status;
  GtkWidget *status_button;
  GtkLabel *summary, *assignment;
  GtkScrolledWindow *table;
  GtkListBox *mistakes;
  HlGradeView *grade_view;

  GtkWindow *window;
  HlLayout *layout;
  HlDocument *document;
  HlAssignmentChoice *choice;
  GActionGroup *actions;
  GStrv paths;
  GCancellable *running;
  HlAnswerKey *key; /* this and the gradebook are set while the table shows */
  HlGradebook *gradebook;
};

G_DEFINE_FINAL_TYPE (HlClassPage, hl_class_page, ADW_TYPE_BIN)

static void
update_actions (HlClassPage *self)
{
  g_simple_action_set_enabled (hl_actions_get (self->window, "save-marks"),
                               self->gradebook != NULL);
  g_simple_action_set_enabled (hl_actions_get (self->window, "save-feedback"),
                               self->gradebook != NULL && self->running == NULL);
}

static void
forget (HlClassPage *self)
{
  g_cancellable_cancel (self->running);
  g_clear_object (&self->running);
  g_clear_pointer (&self->key, hl_answer_key_unref);
  g_clear_pointer (&self->gradebook, hl_gradebook_unref);
}

static void
show_status (HlClassPage *self, const char *title, const char *description)
{
  g_autofree char *markup = g_markup_escape_text (description, -1);

  adw_status_page_set_title (self->status, title);
  adw_status_page_set_description (self->status, markup);
  gtk_widget_set_visible (self->status_button, self->running == NULL);
  gtk_stack_set_visible_child_name (self->views, "status");
  gtk_scrolled_window_set_child (self->table, NULL);
}

static void
on_cell_chosen (GSimpleAction *action, GVariant *state, gpointer data)
{
  HlClassPage *self = data;
  int cell = g_variant_get_int32 (state);
  int n_tasks = (int) hl_assignment_count_tasks (self->gradebook->assignment);

  g_simple_action_set_state (action, state);
  gtk_widget_set_visible (GTK_WIDGET (self->grade_view), cell != NO_CELL);
  if (cell != NO_CELL)
    hl_grade_view_show (self->grade_view, self->key, &self->gradebook->rows[cell / n_tasks],
                        (guint) (cell % n_tasks));
}

static GtkWidget *
make_mistake_row (const HlGradebook *gradebook, const HlCommonMistake *mistake)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE,
                                 "subtitle-lines", 1, NULL);
  g_autofree char *count = g_strdup_printf ("%u", mistake->n_students);
  g_autofree char *tooltip =
      g_strdup_printf (ngettext ("%u student, in %s. Click for an example.",
                                 "%u students, in %s. Click for an example.", mistake->n_students),
                       mistake->n_students, mistake->tasks);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", count, "width-chars", 2, NULL);
  guint n_tasks = hl_assignment_count_tasks (gradebook->assignment);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), hl_common_mistake_get_title (mistake));
  adw_action_row_set_subtitle (ADW_ACTION_ROW (row), mistake->tasks);
  gtk_widget_add_css_class (label, "title-4");
  adw_action_row_add_prefix (ADW_ACTION_ROW (row), label);
  gtk_widget_set_tooltip_text (row, tooltip);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "i",
                                    (int) (mistake->example_row * n_tasks + mistake->example_task));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "class.cell");
  return row;
}

static void
show_gradebook (HlClassPage *self)
{
  g_autoptr (GArray) mistakes = hl_gradebook_count_mistakes (self->gradebook);
  g_autofree char *summary = hl_gradebook_summarise (self->gradebook);
  const char *title = hl_assignment_get_title (self->gradebook->assignment);
  GtkListBoxRow *row;

  gtk_label_set_text (self->summary, summary);
  gtk_label_set_text (self->assignment, title != NULL ? title : _ ("Built-in assignment"));
  g_action_group_change_action_state (self->actions, "cell", g_variant_new_int32 (NO_CELL));
  gtk_scrolled_window_set_child (self->table, hl_class_table_new (self->gradebook));
  while ((row = gtk_list_box_get_row_at_index (self->mistakes, 0)) != NULL)
    gtk_list_box_remove (self->mistakes, GTK_WIDGET (row));
  for (guint i = 0; i < mistakes->len; i++)
    gtk_list_box_append (
        self->mistakes,
        make_mistake_row (self->gradebook, &g_array_index (mistakes, HlCommonMistake, i)));
  gtk_stack_set_visible_child_name (self->views, "marks");
}

/* The page cancels a job only when it has moved on, or is gone. */
static gboolean
is_superseded (GAsyncResult *result)
{
  return g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result)));
}

static void
on_marked (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  const HlMarkedClass *outcome = hl_class_mark_finish (result, &error);
  HlClassPage *self = data;

  if (is_superseded (result))
    return;
  g_clear_object (&self->running);
  if (outcome != NULL)
    {
      self->key = hl_answer_key_ref (outcome->key);
      self->gradebook = hl_gradebook_ref (outcome->gradebook);
      show_gradebook (self);
    }
  else
    show_status (self, _ ("Not Marked"),
                 g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)
                     ? _ ("The marking was cancelled")
                     : error->message);
  update_actions (self);
}

static void
mark (HlClassPage *self)
{
  guint count = self->paths != NULL ? g_strv_length (self->paths) : 0;
  g_autofree char *description =
      g_strdup_printf (ngettext ("%u submission", "%u submissions", count), count);

  if (count == 0)
    return;
  forget (self);
  self->running = g_cancellable_new ();
  hl_class_mark_async (self->window, self->choice, NULL, (const char *const *) self->paths, NULL,
                       self->running, on_marked, self);
  show_status (self, _ ("Marking…"), description);
  update_actions (self);
}

void
hl_class_page_mark (HlClassPage *self, const char *const *paths)
{
  g_strfreev (self->paths);
  self->paths = g_strdupv ((GStrv) paths);
  mark (self);
  hl_layout_show_page (self->layout, "class");
}

static void
on_class_chosen (GtkWindow *window, const char *folder, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) paths = hl_list_submissions (folder, &error);

  if (paths == NULL)
    hl_show_error (window, _ ("Could Not Mark the Class"), error);
  else if (paths[0] == NULL)
    hl_toast (window, _ ("A class’s folder holds a folder or a zip for each student"));
  else
    hl_class_page_mark (data, (const char *const *) paths);
}

static void
on_mark_class (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  hl_choose (HL_CLASS_PAGE (data)->window,
             hl_chooser_new_for_folder (_ ("Folder of Submissions"), _ ("_Mark")), on_class_chosen,
             data);
}

static void
on_marks_target_chosen (GtkWindow *window, const char *path, HlBackup backup, gpointer data)
{
  const HlGradebook *gradebook = HL_CLASS_PAGE (data)->gradebook;
  g_autofree char *csv = gradebook != NULL ? hl_gradebook_to_csv (gradebook) : NULL;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) remarks = NULL;

  if (csv == NULL)
    return;
  if (!hl_file_write (path, csv, strlen (csv), backup, builder, &error))
    {
      hl_show_error (window, _ ("Could Not Save the Marks"), error);
      return;
    }
  remarks = g_strv_builder_end (builder);
  hl_toast_with_remarks (window, _ ("Saved the marks"), (const char *const *) remarks);
}

static void
on_save_marks (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HlClassPage *self = data;

  hl_choose_target (self->window, self->document, _ ("Save Marks"),
                    /* Translators: a file's name. */
                    _ ("marks.csv"), on_marks_target_chosen, self);
}

static void
on_feedback_written (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  const HlMarkedClass *outcome = hl_class_mark_finish (result, &error);
  guint count = outcome != NULL ? outcome->gradebook->n_rows : 0;
  g_autofree char *message = g_strdup_printf (
      ngettext ("Saved %u page of feedback", "Saved %u pages of feedback", count), count);
  HlClassPage *self = data;

  if (is_superseded (result))
    return;
  g_clear_object (&self->running);
  update_actions (self);
  if (outcome == NULL)
    {
      hl_show_error (self->window, _ ("Could Not Save the Feedback"), error);
      return;
    }

  /* The files may have changed meanwhile, and the marks have to agree with the pages. */
  hl_gradebook_unref (self->gradebook);
  self->gradebook = hl_gradebook_ref (outcome->gradebook);
  show_gradebook (self);
  hl_toast_with_remarks (self->window, message, (const char *const *) outcome->remarks);
}

static void
on_feedback_folder_chosen (GtkWindow *window, const char *folder, gpointer data)
{
  HlClassPage *self = data;

  if (self->gradebook == NULL || self->running != NULL)
    return;
  self->running = g_cancellable_new ();
  hl_class_mark_async (window, self->choice, self->key, (const char *const *) self->paths, folder,
                       self->running, on_feedback_written, self);
  update_actions (self);
}

static void
on_save_feedback (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  hl_choose (HL_CLASS_PAGE (data)->window,
             hl_chooser_new_for_folder (_ ("Folder for the Feedback"), _ ("_Save")),
             on_feedback_folder_chosen, data);
}

static void
hl_class_page_dispose (GObject *object)
{
  HlClassPage *self = HL_CLASS_PAGE (object);

  forget (self);
  g_clear_object (&self->actions);
  g_clear_pointer (&self->paths, g_strfreev);

  G_OBJECT_CLASS (hl_class_page_parent_class)->dispose (object);
}

static void
hl_class_page_class_init (HlClassPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hl_class_page_dispose;

  g_type_ensure (HL_TYPE_GRADE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/marking/hl-class-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HlClassPage, views);
  gtk_widget_class_bind_template_child (widget_class, HlClassPage, status);
  gtk_widget_class_bind_template_child (widget_class, HlClassPage, status_button);
  gtk_widget_class_bind_template_child (widget_class, HlClassPage, summary);
  gtk_widget_class_bind_template_child (widget_class, HlClassPage, assignment);
  gtk_widget_class_bind_template_child (widget_class, HlClassPage, table);
  gtk_widget_class_bind_template_child (widget_class, HlClassPage, mistakes);
  gtk_widget_class_bind_template_child (widget_class, HlClassPage, grade_view);
}

static void
hl_class_page_init (HlClassPage *self)
{
  static const GActionEntry actions[] = { { "cell", NULL, "i", "-1", on_cell_chosen } };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->actions = G_ACTION_GROUP (g_simple_action_group_new ());
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), actions, G_N_ELEMENTS (actions),
                                   self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "class", self->actions);
}

HlClassPage *
hl_class_page_add_to (HlLayout *layout, HlDocument *document, HlAssignmentChoice *choice)
{
  static const GActionEntry for_picture[] = { { "mark-class", on_mark_class } };
  static const GActionEntry for_marks[] = {
    { "save-marks", on_save_marks },
    { "save-feedback", on_save_feedback },
  };
  HlClassPage *self = g_object_new (HL_TYPE_CLASS_PAGE, NULL);

  self->window = hl_layout_get_window (layout);
  self->layout = layout;
  self->document = document;
  self->choice = choice;
  hl_actions_add_for_picture (self->window, document, for_picture, G_N_ELEMENTS (for_picture),
                              self);
  hl_actions_add (self->window, for_marks, G_N_ELEMENTS (for_marks), self);
  update_actions (self);
  g_signal_connect_object (choice, "changed", G_CALLBACK (mark), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->window, "unrealize", G_CALLBACK (forget), self, G_CONNECT_SWAPPED);
  hl_layout_add_page (layout, "class", _ ("Class"), GTK_WIDGET (self));
  return self;
}
