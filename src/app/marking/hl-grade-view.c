/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/marking/hl-grade-view.h"

#include "app/marking/hl-exhibits.h"
#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>

struct _HlGradeView
{
  GtkBox parent_instance;

  GtkLabel *title, *diagnosis, *pixels, *remarks;
  HlExhibits *exhibits;

  GCancellable *reading;
};

G_DEFINE_FINAL_TYPE (HlGradeView, hl_grade_view, GTK_TYPE_BOX)

typedef struct
{
  HlAnswerKey *key;
  char *path;
  guint task;
} Order;

static void
free_order (gpointer data)
{
  Order *order = data;

  hl_answer_key_unref (order->key);
  g_free (order->path);
  g_free (order);
}

static void
read_in_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  const Order *order = data;
  GError *error = NULL;
  HlVerdict *verdict = hl_check_task (order->key, order->path, order->task, cancellable, &error);

  if (verdict != NULL)
    g_task_return_pointer (task, verdict, (GDestroyNotify) hl_verdict_unref);
  else
    g_task_return_error (task, error);
}

/* @self may be gone if the task was cancelled. */
static void
on_read (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HlVerdict) verdict = g_task_propagate_pointer (G_TASK (result), &error);
  g_autofree char *pixels = verdict != NULL ? hl_difference_describe (&verdict->difference) : NULL;
  HlGradeView *self = data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  hl_label_show_text (self->pixels, error != NULL ? error->message : pixels);
  hl_exhibits_set_verdict (self->exhibits, verdict);
}

static void
stop_reading (HlGradeView *self)
{
  g_cancellable_cancel (self->reading);
  g_clear_object (&self->reading);
}

void
hl_grade_view_show (HlGradeView *self, HlAnswerKey *key, const HlGradebookRow *row, guint task)
{
  const char *name = hl_assignment_get_task (hl_answer_key_get_assignment (key), task)->name;
  const HlGrade *grade = &row->grades[task];
  g_autofree char *title =
      g_strjoin (" · ", row->name, grade->file != NULL ? grade->file : name, NULL);
  g_autofree char *remarks = g_strjoinv (" ", row->remarks);
  g_autoptr (GTask) reading = NULL;

  stop_reading (self);
  gtk_label_set_text (self->title, title);
  hl_label_show_text (self->diagnosis, row->fault != NULL ? row->fault : grade->diagnosis);
  hl_label_show_text (self->pixels, NULL);
  hl_label_show_text (self->remarks, remarks);
  hl_exhibits_set_verdict (self->exhibits, NULL);
  if (grade->status == HL_STATUS_MISSING)
    return;

  self->reading = g_cancellable_new ();
  reading = g_task_new (NULL, self->reading, on_read, self);
  g_task_set_task_data (
      reading,
      g_memdup2 (&(Order){ hl_answer_key_ref (key), g_strdup (row->path), task }, sizeof (Order)),
      free_order);
  g_task_run_in_thread (reading, read_in_thread);
}

static void
hl_grade_view_dispose (GObject *object)
{
  stop_reading (HL_GRADE_VIEW (object));

  G_OBJECT_CLASS (hl_grade_view_parent_class)->dispose (object);
}

static void
hl_grade_view_class_init (HlGradeViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hl_grade_view_dispose;

  g_type_ensure (HL_TYPE_EXHIBITS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/marking/hl-grade-view.ui");
  gtk_widget_class_bind_template_child (widget_class, HlGradeView, title);
  gtk_widget_class_bind_template_child (widget_class, HlGradeView, diagnosis);
  gtk_widget_class_bind_template_child (widget_class, HlGradeView, pixels);
  gtk_widget_class_bind_template_child (widget_class, HlGradeView, remarks);
  gtk_widget_class_bind_template_child (widget_class, HlGradeView, exhibits);
}

static void
hl_grade_view_init (HlGradeView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
