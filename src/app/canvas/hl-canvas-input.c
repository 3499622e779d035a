/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/canvas/hl-canvas-input.h"

#include "app/widgets/hl-widgets.h"

#include <math.h>

#define DIVIDER_REACH 16
#define KEY_STEP 48
#define ZOOM_PER_CLICK 1.25
#define PIXELS_PER_CLICK 30

typedef struct
{
  HlCanvas *canvas;
  graphene_point_t pointer;
  graphene_point_t drag_start, dragged;
  gboolean drags_divider;
  double pinch_zoom; /* the zoom when the pinch began */
} Input;

static gboolean
is_on_divider (Input *self, double x)
{
  return hl_canvas_get_split (self->canvas)
         && fabs (x - hl_canvas_get_divider (self->canvas)) <= DIVIDER_REACH;
}

static void
on_motion (Input *self, double x, double y)
{
  if (is_on_divider (self, x) != is_on_divider (self, self->pointer.x))
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self->canvas),
                                     is_on_divider (self, x) ? "col-resize" : NULL);
  self->pointer = GRAPHENE_POINT_INIT ((float) x, (float) y);
}

static void
on_drag_begin (Input *self, double x, double y)
{
  self->drag_start = GRAPHENE_POINT_INIT ((float) x, (float) y);
  self->dragged = GRAPHENE_POINT_INIT (0, 0);
  self->drags_divider = is_on_divider (self, x);
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

static void
on_drag_update (Input *self, double dx, double dy, GtkGesture *gesture)
{
  GdkEventSequence *sequence = gtk_gesture_get_last_updated_sequence (gesture);

  if (gtk_gesture_get_sequence_state (gesture, sequence) != GTK_EVENT_SEQUENCE_CLAIMED
      && !gtk_drag_check_threshold (GTK_WIDGET (self->canvas), 0, 0, (int) dx, (int) dy))
    return;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);

  if (self->drags_divider)
    {
      hl_canvas_move_divider (self->canvas, self->drag_start.x + dx);
      return;
    }
  /* Whole steps, so that rounding does not let the picture slip from under the pointer. */
  hl_canvas_pan (self->canvas, round (dx) - self->dragged.x, round (dy) - self->dragged.y);
  self->dragged = GRAPHENE_POINT_INIT (roundf ((float) dx), roundf ((float) dy));
}

/* A wheel zooms. Two fingers on a touchpad pan, or zoom with Ctrl. */
static gboolean
on_scroll (Input *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  GdkModifierType state =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (scroll));
  gboolean wheel = gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL;
  double clicks = wheel ? dy : dy / PIXELS_PER_CLICK;

  if (wheel || (state & GDK_CONTROL_MASK) != 0)
    hl_canvas_zoom_at (self->canvas,
                       hl_canvas_get_zoom (self->canvas) * pow (ZOOM_PER_CLICK, -clicks),
                       self->pointer);
  else
    hl_canvas_pan (self->canvas, -dx, -dy);
  return GDK_EVENT_STOP;
}

static void
on_pinch_begin (Input *self)
{
  self->pinch_zoom = hl_canvas_get_zoom (self->canvas);
}

static void
on_pinch (Input *self, double scale, GtkGesture *gesture)
{
  double x, y;

  if (gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    hl_canvas_zoom_at (self->canvas, self->pinch_zoom * scale,
                       GRAPHENE_POINT_INIT ((float) x, (float) y));
}

static void
on_click (Input *self, int count, double x, double y)
{
  if (count != 2)
    return;
  if (!hl_canvas_is_fitted (self->canvas))
    hl_canvas_set_zoom (self->canvas, 0);
  else
    hl_canvas_zoom_at (
        self->canvas,
        hl_canvas_get_zoom (self->canvas) < 1 ? 1 : 4 * hl_canvas_get_zoom (self->canvas),
        GRAPHENE_POINT_INIT ((float) x, (float) y));
}

static gboolean
on_key (Input *self, guint key, guint code, GdkModifierType state)
{
  int dx, dy;

  if (!hl_key_is_arrow (key, &dx, &dy))
    return GDK_EVENT_PROPAGATE;
  if (hl_canvas_get_split (self->canvas) && (state & GDK_CONTROL_MASK) != 0)
    hl_canvas_move_divider (self->canvas, hl_canvas_get_divider (self->canvas) + KEY_STEP * dx);
  else
    hl_canvas_pan (self->canvas, -KEY_STEP * dx, -KEY_STEP * dy);
  return GDK_EVENT_STOP;
}

static gpointer
add (Input *self, gpointer controller, const char *signal, GCallback callback)
{
  g_signal_connect_swapped (controller, signal, callback, self);
  gtk_widget_add_controller (GTK_WIDGET (self->canvas), controller);
  return controller;
}

void
hl_canvas_input_add_to (HlCanvas *canvas)
{
  Input *self = g_memdup2 (&(Input){ .canvas = canvas }, sizeof (Input));
  GtkGesture *drag = add (self, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (on_drag_begin));
  GtkGesture *pinch = add (self, gtk_gesture_zoom_new (), "begin", G_CALLBACK (on_pinch_begin));
  GtkEventController *motion =
      add (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));

  g_object_set_data_full (G_OBJECT (canvas), "hl-canvas-input", self, g_free);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  add (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
       G_CALLBACK (on_scroll));
  add (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_click));
  add (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
}
