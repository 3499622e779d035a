/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An activity is no toast: libadwaita aborts if a toast that another has pushed aside comes back
 * within 300 ms, as it would whenever the work ended that soon. */

#include "config.h"

#include "app/widgets/hl-activity.h"

#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>

#define TICK_MS 100
#define QUIET_TICKS 4
#define FULL 1000

#define LIST_KEY "hl-activities"

struct _HlActivity
{
  HlProgress progress;
  int done; /* of FULL; atomic */

  char *title;
  GtkBox *list;
  GtkWidget *row; /* NULL until it shows */
  GtkProgressBar *bar;
  guint ticks;
  guint tick_id;
};

static void
report (double fraction, gpointer data)
{
  HlActivity *self = data;

  g_atomic_int_set (&self->done, (int) (fraction * FULL));
}

static void
on_cancel (GtkWidget *button, GCancellable *cancellable)
{
  gtk_widget_set_sensitive (button, FALSE);
  g_cancellable_cancel (cancellable);
}

static void
add_row (HlActivity *self)
{
  GtkWidget *cancel = gtk_button_new_with_mnemonic (_ ("_Cancel"));

  self->bar =
      g_object_new (GTK_TYPE_PROGRESS_BAR, "text", self->title, "show-text", TRUE, "ellipsize",
                    PANGO_ELLIPSIZE_MIDDLE, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  hl_widget_set_accessible_label (GTK_WIDGET (self->bar), self->title);
  g_signal_connect_object (cancel, "clicked", G_CALLBACK (on_cancel), self->progress.cancellable,
                           0);

  self->row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  gtk_widget_add_css_class (self->row, "osd");
  gtk_box_append (GTK_BOX (self->row), GTK_WIDGET (self->bar));
  gtk_box_append (GTK_BOX (self->row), cancel);
  gtk_box_append (self->list, self->row);
}

static gboolean
on_tick (gpointer data)
{
  HlActivity *self = data;
  int done = g_atomic_int_get (&self->done);

  if (++self->ticks < QUIET_TICKS)
    return G_SOURCE_CONTINUE;
  if (self->row == NULL)
    add_row (self);
  if (done > 0)
    gtk_progress_bar_set_fraction (self->bar, (double) done / FULL);
  else
    gtk_progress_bar_pulse (self->bar);
  return G_SOURCE_CONTINUE;
}

void
hl_activities_set_list (GtkWindow *window, GtkBox *list)
{
  g_object_set_data (G_OBJECT (window), LIST_KEY, list);
}

HlActivity *
hl_activity_new (GtkWindow *window, const char *title)
{
  HlActivity *self = g_new0 (HlActivity, 1);

  self->progress = (HlProgress){ g_cancellable_new (), report, self };
  self->title = g_strdup (title);
  self->list = g_object_ref (g_object_get_data (G_OBJECT (window), LIST_KEY));
  self->tick_id = g_timeout_add (TICK_MS, on_tick, self);
  return self;
}

void
hl_activity_free (HlActivity *self)
{
  g_source_remove (self->tick_id);
  if (self->row != NULL)
    gtk_box_remove (self->list, self->row);
  g_object_unref (self->list);
  g_object_unref (self->progress.cancellable);
  g_free (self->title);
  g_free (self);
}

const HlProgress *
hl_activity_get_progress (HlActivity *self)
{
  return &self->progress;
}
