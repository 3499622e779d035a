/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/widgets/hl-activity.h"

#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>

#define TICK_MS 100
#define QUIET_TICKS 4
#define FULL 1000

struct _HlActivity
{
  HlProgress progress;
  int done; /* of FULL; atomic */

  AdwToastOverlay *toasts;
  AdwToast *toast;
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

static gboolean
on_tick (gpointer data)
{
  HlActivity *self = data;
  int done = g_atomic_int_get (&self->done);

  if (++self->ticks == QUIET_TICKS)
    adw_toast_overlay_add_toast (self->toasts, g_object_ref (self->toast));
  if (done > 0)
    gtk_progress_bar_set_fraction (self->bar, (double) done / FULL);
  else
    gtk_progress_bar_pulse (self->bar);
  return G_SOURCE_CONTINUE;
}

HlActivity *
hl_activity_new (AdwToastOverlay *toasts, const char *title)
{
  HlActivity *self = g_new0 (HlActivity, 1);

  self->progress = (HlProgress){ g_cancellable_new (), report, self };
  self->toasts = g_object_ref (toasts);
  self->bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "text", title, "show-text", TRUE, "ellipsize",
                            PANGO_ELLIPSIZE_MIDDLE, "valign", GTK_ALIGN_CENTER, NULL);
  hl_widget_set_accessible_label (GTK_WIDGET (self->bar), title);
  self->toast =
      g_object_new (ADW_TYPE_TOAST, "custom-title", self->bar, "button-label", _ ("_Cancel"),
                    "timeout", 0, "priority", ADW_TOAST_PRIORITY_HIGH, NULL);
  g_signal_connect_object (self->toast, "button-clicked", G_CALLBACK (g_cancellable_cancel),
                           self->progress.cancellable, G_CONNECT_SWAPPED);
  self->tick_id = g_timeout_add (TICK_MS, on_tick, self);
  return self;
}

void
hl_activity_free (HlActivity *self)
{
  g_source_remove (self->tick_id);
  if (self->ticks >= QUIET_TICKS)
    adw_toast_dismiss (self->toast);
  g_object_unref (self->toast);
  g_object_unref (self->toasts);
  g_object_unref (self->progress.cancellable);
  g_free (self);
}

const HlProgress *
hl_activity_get_progress (HlActivity *self)
{
  return &self->progress;
}
