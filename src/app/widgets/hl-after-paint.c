/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/widgets/hl-after-paint.h"

typedef struct
{
  GtkWidget *widget;
  void (*func) (GtkWidget *widget);
} Call;

static void
on_painted (GdkFrameClock *clock, Call *call)
{
  if (gtk_widget_get_mapped (call->widget))
    call->func (call->widget);
  g_signal_handlers_disconnect_by_data (clock, call);
}

static void
free_call (gpointer call, GClosure *closure)
{
  g_free (call);
}

void
hl_after_paint (GtkWidget *widget, void (*func) (GtkWidget *widget))
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (gtk_widget_get_root (widget)));
  GClosure *closure;

  if (clock == NULL)
    return;
  closure = g_cclosure_new (G_CALLBACK (on_painted),
                            g_memdup2 (&(Call){ widget, func }, sizeof (Call)), free_call);
  g_object_watch_closure (G_OBJECT (widget), closure);
  g_signal_connect_closure (clock, "after-paint", closure, TRUE);
  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
}

static void
focus (GtkWidget *widget)
{
  gtk_widget_grab_focus (widget);
}

void
hl_focus_firmly (GtkWidget *widget)
{
  focus (widget);
  hl_after_paint (widget, focus);
}
