/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/marking/hl-class-table.h"

#include "app/widgets/hl-widgets.h"
#include "lab/causes/hl-cause.h"

#include <glib/gi18n.h>

/* What a column's factory shows. */
typedef struct
{
  HlGradebook *gradebook;
  guint task;
} Column;

typedef void (*ItemFunc) (GtkListItemFactory *factory, GtkListItem *item, const Column *column);

static const HlGradebookRow *
get_row (GtkListItem *item, const Column *column)
{
  return &column->gradebook->rows[gtk_list_item_get_position (item)];
}

static void
set_up_name (GtkListItemFactory *factory, GtkListItem *item, const Column *column)
{
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (
      item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "width-chars", 10, "max-width-chars", 18,
                          "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "single-line-mode", TRUE, NULL));
}

static void
bind_name (GtkListItemFactory *factory, GtkListItem *item, const Column *column)
{
  GtkWidget *label = gtk_list_item_get_child (item);

  gtk_label_set_text (GTK_LABEL (label), get_row (item, column)->name);
  gtk_widget_set_tooltip_text (label, get_row (item, column)->name);
}

static void
set_up_marks (GtkListItemFactory *factory, GtkListItem *item, const Column *column)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, NULL);

  gtk_widget_add_css_class (label, "numeric");
  gtk_list_item_set_child (item, label);
}

static void
bind_marks (GtkListItemFactory *factory, GtkListItem *item, const Column *column)
{
  const HlGradebookRow *row = get_row (item, column);
  g_autofree char *marks = g_strdup_printf ("%g", row->marks);

  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)), marks);
}

static void
set_up_cell (GtkListItemFactory *factory, GtkListItem *item, const Column *column)
{
  gtk_list_item_set_child (item, gtk_toggle_button_new ());
}

static void
bind_cell (GtkListItemFactory *factory, GtkListItem *item, const Column *column)
{
  const HlAssignment *assignment = column->gradebook->assignment;
  const HlGradebookRow *row = get_row (item, column);
  const HlGrade *grade = &row->grades[column->task];
  GtkWidget *button = gtk_list_item_get_child (item);
  const char *verdict = row->fault != NULL ? _ ("Unreadable") : hl_status_get_title (grade->status);
  const char *icon = "list-remove-symbolic", *style = "dim-label";
  g_autofree char *causes = grade->causes != 0 ? hl_causes_describe (grade->causes) : NULL;
  g_autofree char *label = g_strdup_printf (
      "%s, %s: %s", row->name, hl_assignment_get_task (assignment, column->task)->name, verdict);
  guint cell =
      gtk_list_item_get_position (item) * hl_assignment_count_tasks (assignment) + column->task;

  if (row->fault != NULL)
    {
      icon = "dialog-warning-symbolic";
      style = "warning";
    }
  else if (grade->status == HL_STATUS_RIGHT)
    {
      icon = "object-select-symbolic";
      style = "success";
    }
  else if (grade->status == HL_STATUS_WRONG)
    {
      icon = grade->causes & HL_CAUSE_INHERITED ? "go-previous-symbolic" : "window-close-symbolic";
      style = "error";
    }
  gtk_button_set_icon_name (GTK_BUTTON (button), icon);
  gtk_widget_set_css_classes (button, (const char *[]){ "flat", style, NULL });
  gtk_widget_set_tooltip_text (button, causes != NULL ? causes : verdict);
  hl_widget_set_accessible_label (button, label);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "i", (int) cell);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "class.cell");
}

static void
free_column (gpointer data, GClosure *closure)
{
  hl_gradebook_unref (((Column *) data)->gradebook);
  g_free (data);
}

static GtkColumnViewColumn *
add_column (GtkColumnView *view, const char *title, Column shown, ItemFunc set_up, ItemFunc bind)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (title, factory);

  hl_gradebook_ref (shown.gradebook);
  g_signal_connect (factory, "setup", G_CALLBACK (set_up), NULL);
  g_signal_connect_data (factory, "bind", G_CALLBACK (bind), g_memdup2 (&shown, sizeof shown),
                         free_column, G_CONNECT_DEFAULT);
  gtk_column_view_append_column (view, column);
  return column;
}

GtkWidget *
hl_class_table_new (HlGradebook *gradebook)
{
  GtkStringList *names = gtk_string_list_new (NULL);
  GtkColumnView *view;

  for (guint i = 0; i < gradebook->n_rows; i++)
    gtk_string_list_append (names, gradebook->rows[i].name);
  view = GTK_COLUMN_VIEW (
      gtk_column_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (names)))));
  gtk_column_view_set_reorderable (view, FALSE);
  gtk_column_view_set_show_row_separators (view, TRUE);
  gtk_widget_add_css_class (GTK_WIDGET (view), "data-table");

  gtk_column_view_column_set_expand (
      add_column (view, _ ("Submission"), (Column){ gradebook }, set_up_name, bind_name), TRUE);
  add_column (view, _ ("Marks"), (Column){ gradebook }, set_up_marks, bind_marks);
  for (guint task = 0; task < hl_assignment_count_tasks (gradebook->assignment); task++)
    add_column (view, hl_assignment_get_task (gradebook->assignment, task)->name,
                (Column){ gradebook, task }, set_up_cell, bind_cell);
  return GTK_WIDGET (view);
}
