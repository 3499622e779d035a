/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The canvas's pointer, touch and key handling. */

#include "config.h"

#include "app/canvas/hl-canvas-private.h"

#include "app/widgets/hl-widgets.h"

#include <math.h>

#define DIVIDER_REACH 16
#define KEY_STEP 48
#define ZOOM_PER_CLICK 1.25
#define PIXELS_PER_CLICK 30

static double
get_divider_x (HlCanvas *self)
{
  return self->divider * gtk_widget_get_width (GTK_WIDGET (self));
}

static gboolean
is_on_divider (HlCanvas *self, double x)
{
  return self->split && fabs (x - get_divider_x (self)) <= DIVIDER_REACH;
}

static void
on_motion (HlCanvas *self, double x, double y)
{
  if (is_on_divider (self, x) != is_on_divider (self, self->pointer.x))
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                     is_on_divider (self, x) ? "col-resize" : NULL);
  self->pointer = GRAPHENE_POINT_INIT ((float) x, (float) y);
}

static void
on_drag_begin (HlCanvas *self, double x, double y)
{
  self->drag_start = GRAPHENE_POINT_INIT ((float) x, (float) y);
  self->dragged = GRAPHENE_POINT_INIT (0, 0);
  self->drags_divider = is_on_divider (self, x);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_drag_update (HlCanvas *self, double dx, double dy, GtkGesture *gesture)
{
  GdkEventSequence *sequence = gtk_gesture_get_last_updated_sequence (gesture);

  if (gtk_gesture_get_sequence_state (gesture, sequence) != GTK_EVENT_SEQUENCE_CLAIMED
      && !gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, (int) dx, (int) dy))
    return;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);

  if (self->drags_divider)
    {
      hl_canvas_move_divider (self, self->drag_start.x + dx);
      return;
    }
  /* Whole steps, so that rounding does not let the picture slip from under the pointer. */
  hl_canvas_pan (self, round (dx) - self->dragged.x, round (dy) - self->dragged.y);
  self->dragged = GRAPHENE_POINT_INIT (roundf ((float) dx), roundf ((float) dy));
}

/* A wheel zooms. Two fingers on a touchpad pan, or zoom with Ctrl. */
static gboolean
on_scroll (HlCanvas *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  GdkModifierType state =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));
  gboolean wheel = gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL;
  double clicks = wheel ? dy : dy / PIXELS_PER_CLICK;

  if (wheel || (state & GDK_CONTROL_MASK) != 0)
    hl_canvas_zoom_at (self, hl_canvas_get_zoom (self) * pow (ZOOM_PER_CLICK, -clicks),
                       self->pointer);
  else
    hl_canvas_pan (self, -dx, -dy);
  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (HlCanvas *self)
{
  self->pinch_zoom = hl_canvas_get_zoom (self);
}

static void
on_pinch (HlCanvas *self, double scale, GtkGesture *gesture)
{
  double x, y;

  if (gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    hl_canvas_zoom_at (self, self->pinch_zoom * scale, GRAPHENE_POINT_INIT ((float) x, (float) y));
}

static void
on_click (HlCanvas *self, int count, double x, double y)
{
  if (count != 2)
    return;
  if (self->view.zoom != 0)
    hl_canvas_set_zoom (self, 0);
  else
    hl_canvas_zoom_at (self, hl_canvas_get_zoom (self) < 1 ? 1 : 4 * hl_canvas_get_zoom (self),
                       GRAPHENE_POINT_INIT ((float) x, (float) y));
}

static gboolean
on_key (HlCanvas *self, guint key, guint code, GdkModifierType state)
{
  int dx, dy;

  if (!hl_key_is_arrow (key, &dx, &dy))
    return GDK_EVENT_PROPAGATE;
  if (self->split && (state & GDK_CONTROL_MASK) != 0)
    hl_canvas_move_divider (self, get_divider_x (self) + KEY_STEP * dx);
  else
    hl_canvas_pan (self, -KEY_STEP * dx, -KEY_STEP * dy);
  return GDK_EVENT_STOP;
}

static gpointer
add (HlCanvas *self, gpointer controller, const char *signal, GCallback callback)
{
  g_signal_connect_swapped (controller, signal, callback, self);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  return controller;
}

void
hl_canvas_init_input (HlCanvas *self)
{
  GtkGesture *drag = add (self, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (on_drag_begin));
  GtkGesture *pinch = add (self, gtk_gesture_zoom_new (), "begin", G_CALLBACK (on_pinch_begin));
  GtkEventController *motion =
      add (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  add (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
       G_CALLBACK (on_scroll));
  add (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_click));
  add (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
}
