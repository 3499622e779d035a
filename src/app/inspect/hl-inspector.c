/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/inspect/hl-inspector.h"

#include "app/canvas/hl-pixel-grid.h"
#include "app/inspect/hl-pixel-markup.h"
#include "app/inspect/hl-readings.h"
#include "app/model/hl-live-query.h"
#include "app/shell/hl-actions.h"
#include "app/widgets/hl-widgets.h"

#include <math.h>

#define MIN_MARKER 9.0f
#define LONG_STRIDE 10

struct _HlInspector
{
  AdwBin parent_instance;

  GtkAdjustment *x, *y;
  GtkEditable *x_entry, *y_entry;
  GtkToggleButton *pin;
  GtkGrid *readings;
  GtkLabel *sum;
  GtkWidget *sheet;

  HlPreview *preview;
  HlCanvas *canvas;
  HlLiveQuery *query;
  GSimpleAction *pixel;
  gboolean asked;     /* for a pixel of the picture that is still to come */
  gboolean following; /* the position is being set by something other than its own entries */
  gboolean moved;     /* the position or the stage, since the last trace */
};

G_DEFINE_FINAL_TYPE (HlInspector, hl_inspector, ADW_TYPE_BIN)

static graphene_point_t
get_pixel (HlInspector *self)
{
  return GRAPHENE_POINT_INIT (round (gtk_adjustment_get_value (self->x)),
                              round (gtk_adjustment_get_value (self->y)));
}

static void
set_pixel (HlInspector *self, graphene_point_t point)
{
  self->following = TRUE;
  gtk_adjustment_set_value (self->x, floorf (point.x));
  gtk_adjustment_set_value (self->y, floorf (point.y));
  self->following = FALSE;
}

static gpointer
prepare_trace (GtkWidget *widget, int first_changed)
{
  HlInspector *self = HL_INSPECTOR (widget);
  HlDocument *document = hl_preview_get_document (self->preview);
  gboolean substituted = hl_preview_get_substitute (self->preview) != NULL;
  graphene_point_t pixel;

  /* A substitute picture has no stages. */
  gtk_widget_set_visible (self->sheet, !substituted);
  if (substituted || (!self->moved && first_changed == G_MAXINT))
    return NULL;

  self->moved = FALSE;
  pixel = get_pixel (self);
  return hl_trace_new (hl_document_get_recipe (document),
                       hl_image_get_size (hl_document_get_source (document)),
                       hl_preview_get_stage (self->preview), (int) pixel.x, (int) pixel.y);
}

static void
show_trace (GtkWidget *widget, gpointer job)
{
  HlInspector *self = HL_INSPECTOR (widget);
  const HlTrace *trace = job;
  g_autofree char *sum = trace->neighbours != NULL ? hl_pixel_markup_explain (trace) : NULL;

  hl_readings_show (self->readings, trace);
  gtk_label_set_markup (self->sum, sum != NULL ? sum : "");
  gtk_widget_set_visible (GTK_WIDGET (self->sum), sum != NULL);
}

static void
trace_again (HlInspector *self)
{
  self->moved = TRUE;
  hl_live_query_wake (self->query);
}

/* As 0..1 of the picture. */
static GVariant *
get_place (HlInspector *self)
{
  const graphene_point_t pixel = get_pixel (self);

  return g_variant_new ("(dd)", (pixel.x + 0.5) / (gtk_adjustment_get_upper (self->x) + 1),
                        (pixel.y + 0.5) / (gtk_adjustment_get_upper (self->y) + 1));
}

static void
on_position_changed (HlInspector *self)
{
  graphene_point_t pixel = get_pixel (self);

  if (!self->following)
    {
      gtk_toggle_button_set_active (self->pin, TRUE);
      hl_canvas_reveal (self->canvas, GRAPHENE_POINT_INIT (pixel.x + 0.5f, pixel.y + 0.5f));
    }
  if (!self->asked)
    g_simple_action_set_state (self->pixel, get_place (self));
  gtk_widget_queue_draw (GTK_WIDGET (self->canvas));
  trace_again (self);
}

static void
go_to_asked_place (HlInspector *self, HlSize picture)
{
  g_autoptr (GVariant) place = g_action_get_state (G_ACTION (self->pixel));
  double x, y;

  g_variant_get (place, "(dd)", &x, &y);
  set_pixel (self, GRAPHENE_POINT_INIT (x * picture.width, y * picture.height));
  self->asked = FALSE;
}

/* Keeps the position within the picture that has just arrived. */
static void
on_frame (HlInspector *self)
{
  const HlFrame *frame = hl_preview_get_frame (self->preview);

  if (frame == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  gtk_adjustment_set_upper (self->x, frame->picture.placement.picture.width - 1);
  gtk_adjustment_set_upper (self->y, frame->picture.placement.picture.height - 1);
  set_pixel (self, get_pixel (self));
  if (self->asked && hl_preview_is_settled (self->preview))
    go_to_asked_place (self, frame->picture.placement.picture);
}

static void
on_place_asked (HlInspector *self, GVariant *place)
{
  g_simple_action_set_state (self->pixel, place);
  gtk_toggle_button_set_active (self->pin, TRUE);
  self->asked = TRUE;
}

static gboolean
point_at (HlInspector *self, double x, double y)
{
  graphene_point_t point;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self))
      || !hl_canvas_to_picture (self->canvas, GRAPHENE_POINT_INIT (x, y), &point))
    return FALSE;
  set_pixel (self, point);
  return TRUE;
}

static void
on_motion (HlInspector *self, double x, double y)
{
  if (!gtk_toggle_button_get_active (self->pin))
    point_at (self, x, y);
}

static void
on_click (HlInspector *self, int presses, double x, double y)
{
  if (point_at (self, x, y))
    gtk_toggle_button_set_active (self->pin, TRUE);
}

static gboolean
on_key (HlInspector *self, guint key, guint code, GdkModifierType modifiers)
{
  int stride = (modifiers & GDK_SHIFT_MASK) != 0 ? LONG_STRIDE : 1;
  GtkAdjustment *axis;
  int dx, dy;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || !hl_key_is_arrow (key, &dx, &dy)
      || (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0)
    return GDK_EVENT_PROPAGATE;
  axis = dx != 0 ? self->x : self->y;
  gtk_adjustment_set_value (axis, gtk_adjustment_get_value (axis) + stride * (dx + dy));
  return GDK_EVENT_STOP;
}

static void
draw_outline (GtkSnapshot *snapshot, graphene_rect_t *bounds, float grey, float width)
{
  const GdkRGBA colour = { grey, grey, grey, 1 };
  GskRoundedRect outline;

  graphene_rect_inset (bounds, -width, -width);
  gsk_rounded_rect_init_from_rect (&outline, bounds, 0);
  gtk_snapshot_append_border (snapshot, &outline, (float[]){ width, width, width, width },
                              (GdkRGBA[]){ colour, colour, colour, colour });
}

/* White within black shows on any picture. */
static void
draw_marker (HlInspector *self, GtkSnapshot *snapshot)
{
  graphene_point_t pixel = get_pixel (self);
  graphene_point_t centre;
  graphene_rect_t bounds;
  float side;

  if (hl_canvas_get_picture (self->canvas) == NULL)
    return;
  centre =
      hl_canvas_from_picture (self->canvas, GRAPHENE_POINT_INIT (pixel.x + 0.5f, pixel.y + 0.5f));
  side = MAX (MIN_MARKER,
              hl_canvas_get_zoom (self->canvas) / hl_widget_get_screen_scale (GTK_WIDGET (self)));
  bounds = GRAPHENE_RECT_INIT (roundf (centre.x - side / 2), roundf (centre.y - side / 2),
                               roundf (side), roundf (side));
  draw_outline (snapshot, &bounds, 1, 2);
  draw_outline (snapshot, &bounds, 0, 1);
}

static void
on_magnify (HlInspector *self)
{
  graphene_point_t pixel = get_pixel (self);

  gtk_toggle_button_set_active (self->pin, TRUE);
  hl_pixel_grid_zoom_to (self->canvas, (int) pixel.x, (int) pixel.y);
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

static void
hl_inspector_map (GtkWidget *widget)
{
  HlInspector *self = HL_INSPECTOR (widget);
  GtkWidget *canvas = GTK_WIDGET (self->canvas);

  GTK_WIDGET_CLASS (hl_inspector_parent_class)->map (widget);
  on_frame (self);
  on_motion (self, gtk_widget_get_width (canvas) / 2.0, gtk_widget_get_height (canvas) / 2.0);
  g_signal_connect_object (canvas, "draw", G_CALLBACK (draw_marker), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_widget_queue_draw (canvas);
}

static void
hl_inspector_unmap (GtkWidget *widget)
{
  HlInspector *self = HL_INSPECTOR (widget);

  g_signal_handlers_disconnect_by_func (self->canvas, draw_marker, self);
  gtk_widget_queue_draw (GTK_WIDGET (self->canvas));
  GTK_WIDGET_CLASS (hl_inspector_parent_class)->unmap (widget);
}

/* The focus goes to the canvas, where the arrow keys move the pixel. */
static gboolean
hl_inspector_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (HL_INSPECTOR (widget)->canvas));
}

static void
hl_inspector_dispose (GObject *object)
{
  g_clear_pointer (&HL_INSPECTOR (object)->query, hl_live_query_free);
  G_OBJECT_CLASS (hl_inspector_parent_class)->dispose (object);
}

static void
hl_inspector_class_init (HlInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hl_inspector_dispose;
  widget_class->grab_focus = hl_inspector_grab_focus;
  widget_class->map = hl_inspector_map;
  widget_class->unmap = hl_inspector_unmap;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/halation/Halation/inspect/hl-inspector.ui");
  gtk_widget_class_bind_template_child (widget_class, HlInspector, x);
  gtk_widget_class_bind_template_child (widget_class, HlInspector, y);
  gtk_widget_class_bind_template_child (widget_class, HlInspector, x_entry);
  gtk_widget_class_bind_template_child (widget_class, HlInspector, y_entry);
  gtk_widget_class_bind_template_child (widget_class, HlInspector, pin);
  gtk_widget_class_bind_template_child (widget_class, HlInspector, readings);
  gtk_widget_class_bind_template_child (widget_class, HlInspector, sum);
  gtk_widget_class_bind_template_child (widget_class, HlInspector, sheet);
  gtk_widget_class_bind_template_callback (widget_class, on_position_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_magnify);
}

static void
hl_inspector_init (HlInspector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  hl_editable_select_on_enter (self->x_entry);
  hl_editable_select_on_enter (self->y_entry);
}

static void
listen_to_canvas (HlInspector *self, gpointer controller, const char *signal, GCallback handler)
{
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  g_signal_connect_object (controller, signal, handler, self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_WIDGET (self->canvas), controller);
}

GtkWidget *
hl_inspector_new (HlPreview *preview, HlCanvas *canvas)
{
  static const HlLiveQueryFuncs funcs = { prepare_trace, hl_trace_work, show_trace, hl_trace_free };
  HlInspector *self = g_object_new (HL_TYPE_INSPECTOR, NULL);

  self->preview = preview;
  self->canvas = canvas;
  self->pixel = hl_actions_get (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (canvas))), "pixel");
  g_signal_connect_object (self->pixel, "change-state", G_CALLBACK (on_place_asked), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->preview, "frame", G_CALLBACK (on_frame), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->preview, "stage-changed", G_CALLBACK (trace_again), self,
                           G_CONNECT_SWAPPED);
  self->query = hl_live_query_new (GTK_WIDGET (self), self->preview, &funcs);
  listen_to_canvas (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  listen_to_canvas (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_click));
  listen_to_canvas (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
  return GTK_WIDGET (self);
}

void
hl_inspector_add_actions (GtkWindow *window)
{
  static const GActionEntry actions[] = { { "pixel", NULL, "(dd)", "(0.5, 0.5)" } };

  hl_actions_add (window, actions, G_N_ELEMENTS (actions), NULL);
}
