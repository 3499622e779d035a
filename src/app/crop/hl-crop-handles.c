/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/crop/hl-crop-handles.h"

#include "app/canvas/hl-guides.h"
#include "app/widgets/hl-quantity.h"
#include "app/widgets/hl-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

/* In the widget's pixels. */
#define REACH 18
#define KEY_STEP 8

typedef struct
{
  HlCanvas *canvas;
  HlCropping *cropping;
  gboolean is_shown;
  gboolean is_dragging;
  HlGrip grip;
  HlFraming start;         /* as the drag began */
  graphene_point_t anchor; /* where it did, on the framing */
} Handles;

/* Where the framing's canvas lies on the widget. A user's kernel may show it at another size. */
static graphene_rect_t
locate (Handles *self)
{
  const HlSize size = hl_canvas_get_picture (self->canvas)->placement.picture;
  const graphene_point_t low = hl_canvas_from_picture (self->canvas, *graphene_point_zero ());
  const graphene_point_t high = hl_canvas_from_picture (
      self->canvas, GRAPHENE_POINT_INIT ((float) size.width, (float) size.height));

  return GRAPHENE_RECT_INIT (low.x, low.y, high.x - low.x, high.y - low.y);
}

/* NULL if there is no frame to be seen. */
static const HlFraming *
get_framing (Handles *self)
{
  return hl_canvas_get_picture (self->canvas) != NULL ? hl_cropping_get_framing (self->cropping)
                                                      : NULL;
}

/* The framing's pixels for each of the widget's. */
static double
get_scale (Handles *self)
{
  return (double) get_framing (self)->size.width / locate (self).size.width;
}

static graphene_point_t
to_framing (Handles *self, double x, double y)
{
  const graphene_rect_t area = locate (self);
  const HlSize size = get_framing (self)->size;

  return GRAPHENE_POINT_INIT (
      (float) (((x - area.origin.x) / area.size.width - 0.5) * size.width),
      (float) (((y - area.origin.y) / area.size.height - 0.5) * size.height));
}

static void
on_draw (Handles *self, GtkSnapshot *snapshot)
{
  const HlFraming *framing = get_framing (self);
  g_autofree char *size = NULL;
  graphene_rect_t area, frame;
  HlRect kept;

  if (framing == NULL)
    return;
  area = locate (self);
  kept = hl_box_round (framing->frame, framing->size);
  frame =
      GRAPHENE_RECT_INIT ((float) kept.x, (float) kept.y, (float) kept.width, (float) kept.height);
  graphene_rect_scale (&frame, area.size.width / (float) framing->size.width,
                       area.size.height / (float) framing->size.height, &frame);
  graphene_rect_offset (&frame, area.origin.x, area.origin.y);
  size = hl_quantity_size (hl_cropping_measure (self->cropping));
  hl_guides_draw_frame (GTK_WIDGET (self->canvas), snapshot, &area, &frame, self->is_dragging,
                        size);
}

static gboolean
find_grip (Handles *self, double x, double y, HlGrip *grip)
{
  graphene_point_t point;

  if (get_framing (self) == NULL)
    return FALSE;
  point = to_framing (self, x, y);
  return hl_framing_find_grip (get_framing (self), point.x, point.y, REACH * get_scale (self),
                               grip);
}

static void
on_motion (Handles *self, double x, double y)
{
  static const char *const cursors[3][3] = {
    { "nw-resize", "n-resize", "ne-resize" },
    { "w-resize", "move", "e-resize" },
    { "sw-resize", "s-resize", "se-resize" },
  };
  HlGrip grip;

  if (self->is_shown && !self->is_dragging)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self->canvas),
                                     find_grip (self, x, y, &grip) ? cursors[grip.y + 1][grip.x + 1]
                                                                   : NULL);
}

/* Outside the frame a drag pans, as usual. */
static void
on_drag_begin (Handles *self, double x, double y, GtkGesture *gesture)
{
  self->is_dragging = find_grip (self, x, y, &self->grip);
  gtk_gesture_set_state (gesture, self->is_dragging ? GTK_EVENT_SEQUENCE_CLAIMED
                                                    : GTK_EVENT_SEQUENCE_DENIED);
  if (!self->is_dragging)
    return;
  self->start = *get_framing (self);
  self->anchor = to_framing (self, x, y);
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  gtk_widget_queue_draw (GTK_WIDGET (self->canvas));
}

static void
on_drag_update (Handles *self, double dx, double dy, GtkGestureDrag *gesture)
{
  HlFraming framing = self->start;
  graphene_point_t point;
  double x, y;

  if (!self->is_dragging || !gtk_gesture_drag_get_start_point (gesture, &x, &y))
    return;
  point = to_framing (self, x + dx, y + dy);
  hl_framing_drag (&framing, self->grip, point.x - self->anchor.x, point.y - self->anchor.y);
  hl_cropping_try_framing (self->cropping, &framing);
}

static void
on_drag_end (Handles *self)
{
  if (!self->is_dragging)
    return;
  self->is_dragging = FALSE;
  hl_cropping_set_framing (self->cropping, get_framing (self));
}

static gboolean
on_key (Handles *self, guint key, guint code, GdkModifierType state)
{
  const int resizes = (state & GDK_SHIFT_MASK) != 0;
  HlFraming framing;
  double step;
  int dx, dy;

  if (get_framing (self) == NULL || (state & GDK_ALT_MASK) || !hl_key_is_arrow (key, &dx, &dy))
    return GDK_EVENT_PROPAGATE;
  framing = *get_framing (self);
  step = state & GDK_CONTROL_MASK ? 1 : ceil (KEY_STEP * get_scale (self));
  hl_framing_drag (&framing, (HlGrip){ resizes * ABS (dx), resizes * ABS (dy) }, step * dx,
                   step * dy);
  hl_cropping_set_framing (self->cropping, &framing);
  return GDK_EVENT_STOP;
}

static void
describe (Handles *self, const HlFraming *framing)
{
  const HlRect kept = hl_box_round (framing->frame, framing->size);
  g_autofree char *size = hl_quantity_size (hl_cropping_measure (self->cropping));
  /* Translators: for a screen reader. A size in pixels, then the x and y of a corner. */
  g_autofree char *text = g_strdup_printf (
      _ ("Crop to %s at %d, %d. Arrow keys move the frame, and resize it with Shift"), size, kept.x,
      kept.y);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self->canvas),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

static void
on_changed (HlCanvas *canvas)
{
  Handles *self = g_object_get_data (G_OBJECT (canvas), "hl-crop-handles");
  const HlFraming *framing = hl_cropping_get_framing (self->cropping);

  if (framing != NULL)
    describe (self, framing);
  else
    {
      self->is_dragging = FALSE;
      gtk_widget_set_cursor (GTK_WIDGET (canvas), NULL);
      gtk_accessible_reset_property (GTK_ACCESSIBLE (canvas), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION);
    }
  if (self->is_shown != (framing != NULL))
    {
      self->is_shown = framing != NULL;
      hl_canvas_set_matted (canvas, self->is_shown);
      hl_canvas_set_zoom (canvas, 0);
      gtk_widget_grab_focus (GTK_WIDGET (canvas));
    }
  gtk_widget_queue_draw (GTK_WIDGET (canvas));
}

/* It sees events before the canvas's own controllers do. */
static gpointer
add (Handles *self, gpointer controller, const char *signal, GCallback callback)
{
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (controller, signal, callback, self);
  gtk_widget_add_controller (GTK_WIDGET (self->canvas), controller);
  return controller;
}

static void
free_handles (gpointer data)
{
  g_object_unref (((Handles *) data)->cropping);
  g_free (data);
}

void
hl_crop_handles_add_to (HlCanvas *canvas, HlCropping *cropping)
{
  Handles *self = g_memdup2 (&(Handles){ canvas, g_object_ref (cropping) }, sizeof (Handles));
  GtkGesture *drag = add (self, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (on_drag_begin));

  g_object_set_data_full (G_OBJECT (canvas), "hl-crop-handles", self, free_handles);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  add (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  add (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
  g_signal_connect_swapped (canvas, "draw", G_CALLBACK (on_draw), self);
  g_signal_connect_object (cropping, "changed", G_CALLBACK (on_changed), canvas, G_CONNECT_SWAPPED);
}
