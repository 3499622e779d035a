/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/canvas/hl-canvas.h"

#include "app/canvas/hl-guides.h"
#include "app/canvas/hl-viewport.h"
#include "app/widgets/hl-widgets.h"
#include "core/hl-stats.h"

#include <math.h>

#define CHECKER_SIZE 8
#define SURROUND_GREY 0x1b /* as in the style sheet */

struct _HlCanvas
{
  GtkWidget parent_instance;

  HlPreview *preview;
  HlViewport viewport;
  double notified_zoom;

  GdkTexture *picture, *original;
  gboolean fresh;        /* the textures have not been painted yet */
  double paint_began_ms; /* 0 unless fresh textures are being painted */
  gboolean busy;
  gboolean matted;

  gboolean split;
  double divider; /* 0..1 of the width */
};

static GParamSpec *zoom_property;
static guint draw_signal;

G_DEFINE_FINAL_TYPE (HlCanvas, hl_canvas, GTK_TYPE_WIDGET)

static void
update_busy (HlCanvas *self)
{
  gboolean busy = self->fresh || !hl_preview_is_settled (self->preview);

  if (self->busy == busy)
    return;
  self->busy = busy;
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_BUSY, busy, -1);
}

static void
notify_zoom (HlCanvas *self)
{
  if (self->notified_zoom == hl_canvas_get_zoom (self))
    return;
  self->notified_zoom = hl_canvas_get_zoom (self);
  g_object_notify_by_pspec (G_OBJECT (self), zoom_property);
}

static HlSize
get_device_size (GtkWidget *widget)
{
  float scale = hl_widget_get_screen_scale (widget);

  return (HlSize){ (int) (scale * (float) gtk_widget_get_width (widget)),
                   (int) (scale * (float) gtk_widget_get_height (widget)) };
}

/* Asks for a frame that suits the viewport. Until it comes, the old one is stretched to follow. */
static void
update_view (HlCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  HlImage *source = hl_document_get_source (hl_preview_get_document (self->preview));
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  HlView *view = &self->viewport.view;

  hl_viewport_resize (&self->viewport, get_device_size (widget),
                      hl_widget_get_screen_scale (widget),
                      source != NULL ? hl_image_get_size (source) : (HlSize){ 0 });
  view->checker_size = (int) lroundf (self->viewport.scale * CHECKER_SIZE);
  view->checker_greys[0] = dark ? 0x38 : 0xff;
  view->checker_greys[1] = dark ? 0x4c : 0xd8;
  if (self->matted)
    view->checker_greys[0] = view->checker_greys[1] = SURROUND_GREY;

  hl_preview_set_view (self->preview, view, self->split);
  gtk_widget_queue_draw (widget);
}

static GdkTexture *
make_texture (const HlRendering *rendering)
{
  HlRect area = rendering->placement.area;

  if (rendering->rgb == NULL)
    return NULL;
  return gdk_memory_texture_new (area.width, area.height, GDK_MEMORY_R8G8B8, rendering->rgb,
                                 3 * (gsize) area.width);
}

static void
on_frame (HlCanvas *self)
{
  const HlFrame *frame = hl_preview_get_frame (self->preview);

  if (frame != NULL)
    {
      g_clear_object (&self->picture);
      g_clear_object (&self->original);
      self->picture = make_texture (&frame->picture);
      self->original = make_texture (&frame->original);
      self->viewport.picture =
          self->picture != NULL ? frame->picture.placement.picture : (HlSize){ 0 };
      self->fresh = TRUE;
      gtk_widget_queue_draw (GTK_WIDGET (self));
      notify_zoom (self);
    }
  update_busy (self);
}

static void
on_source_changed (HlCanvas *self)
{
  hl_canvas_set_zoom (self, 0);
}

static void
on_before_paint (HlCanvas *self)
{
  hl_preview_catch_frame (self->preview);
}

static void
on_after_paint (HlCanvas *self)
{
  if (self->paint_began_ms == 0)
    return;
  hl_preview_mark_painted (self->preview, hl_now_ms () - self->paint_began_ms);
  self->paint_began_ms = 0;
  self->fresh = FALSE;
  update_busy (self);
}

static void
draw_between (GtkSnapshot *snapshot,
              GdkTexture *texture,
              graphene_rect_t area,
              float left,
              float right)
{
  gtk_snapshot_push_clip (
      snapshot, &GRAPHENE_RECT_INIT (left, area.origin.y, right - left, area.size.height));
  gtk_snapshot_append_texture (snapshot, texture, &area);
  gtk_snapshot_pop (snapshot);
}

/* At a scale such as 125 %, the widget may begin between two device pixels, and GTK would then
 * resample the picture. This offset moves it to the nearest one. */
static graphene_point_t
find_pixel_offset (HlCanvas *self)
{
  GtkNative *native = gtk_widget_get_native (GTK_WIDGET (self));
  double scale = self->viewport.scale;
  graphene_point_t origin;
  double x, y;

  if (!gtk_widget_compute_point (GTK_WIDGET (self), GTK_WIDGET (native), graphene_point_zero (),
                                 &origin))
    return *graphene_point_zero ();
  gtk_native_get_surface_transform (native, &x, &y);
  x += origin.x;
  y += origin.y;
  return GRAPHENE_POINT_INIT ((float) (round (x * scale) / scale - x),
                              (float) (round (y * scale) / scale - y));
}

static void
hl_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  HlCanvas *self = HL_CANVAS (widget);
  const HlFrame *frame = hl_preview_get_frame (self->preview);
  float width = (float) gtk_widget_get_width (widget);
  float divider = roundf ((float) self->divider * width);
  graphene_point_t offset = find_pixel_offset (self);
  graphene_rect_t area;

  if (self->picture == NULL || hl_size_area (self->viewport.view.size) == 0)
    return;
  if (self->fresh)
    self->paint_began_ms = hl_now_ms ();

  gtk_snapshot_translate (snapshot, &offset);
  area = hl_viewport_locate (&self->viewport, &frame->picture.placement, &frame->picture.placement);
  if (!self->matted)
    hl_guides_draw_edge (widget, snapshot, &area);
  if (self->split && self->original != NULL)
    {
      graphene_rect_t before = hl_viewport_locate (&self->viewport, &frame->original.placement,
                                                   &frame->picture.placement);

      draw_between (snapshot, self->original, before, 0, divider);
      draw_between (snapshot, self->picture, area, divider, width);
      hl_guides_draw_divider (widget, snapshot, divider);
    }
  else
    gtk_snapshot_append_texture (snapshot, self->picture, &area);

  if (hl_preview_get_grid (self->preview))
    hl_guides_draw_grid (widget, snapshot, &area);
  g_signal_emit (self, draw_signal, 0, snapshot);
}

static void
hl_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  HlCanvas *self = HL_CANVAS (widget);

  if (!hl_size_equal (self->viewport.view.size, get_device_size (widget)))
    update_view (self);
}

static GdkSurface *
get_surface (GtkWidget *widget)
{
  return gtk_native_get_surface (gtk_widget_get_native (widget));
}

/* A frame may have waited while another page was open, or while the window was minimised. */
static void
on_shown_again (HlCanvas *self)
{
  hl_preview_mark_unseen (self->preview);
}

static void
hl_canvas_realize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (hl_canvas_parent_class)->realize (widget);
  g_signal_connect_swapped (gtk_widget_get_frame_clock (widget), "before-paint",
                            G_CALLBACK (on_before_paint), widget);
  g_signal_connect_swapped (gtk_widget_get_frame_clock (widget), "after-paint",
                            G_CALLBACK (on_after_paint), widget);
  g_signal_connect_swapped (get_surface (widget), "notify::state", G_CALLBACK (on_shown_again),
                            widget);
  g_signal_connect_swapped (get_surface (widget), "notify::scale", G_CALLBACK (update_view),
                            widget);
}

static void
hl_canvas_unrealize (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_data (gtk_widget_get_frame_clock (widget), widget);
  g_signal_handlers_disconnect_by_data (get_surface (widget), widget);
  GTK_WIDGET_CLASS (hl_canvas_parent_class)->unrealize (widget);
}

static void
hl_canvas_finalize (GObject *object)
{
  HlCanvas *self = HL_CANVAS (object);

  g_clear_object (&self->preview);
  g_clear_object (&self->picture);
  g_clear_object (&self->original);

  G_OBJECT_CLASS (hl_canvas_parent_class)->finalize (object);
}

static void
hl_canvas_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (pspec == zoom_property)
    g_value_set_double (value, hl_canvas_get_zoom (HL_CANVAS (object)));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
hl_canvas_class_init (HlCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_canvas_finalize;
  G_OBJECT_CLASS (klass)->get_property = hl_canvas_get_property;
  widget_class->snapshot = hl_canvas_snapshot;
  widget_class->size_allocate = hl_canvas_size_allocate;
  widget_class->realize = hl_canvas_realize;
  widget_class->unrealize = hl_canvas_unrealize;
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);

  draw_signal = g_signal_new ("draw", HL_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 1, GTK_TYPE_SNAPSHOT);
  zoom_property = g_param_spec_double ("zoom", NULL, NULL, 0, G_MAXDOUBLE, 1,
                                       G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1, zoom_property);
}

static void
hl_canvas_init (HlCanvas *self)
{
  self->viewport.scale = 1;
  hl_viewport_fit (&self->viewport);
  self->divider = 0.5;
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}

void
hl_canvas_set_preview (HlCanvas *self, HlPreview *preview)
{
  self->preview = g_object_ref (preview);
  g_signal_connect_object (preview, "frame", G_CALLBACK (on_frame), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "notify::state", G_CALLBACK (update_busy), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "notify::grid", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (hl_preview_get_document (preview), "source-changed",
                           G_CALLBACK (on_source_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (update_view), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (update_view), NULL);
  g_signal_connect (self, "map", G_CALLBACK (on_shown_again), NULL);
  update_busy (self);
}

const HlRendering *
hl_canvas_get_picture (HlCanvas *self)
{
  return self->picture != NULL ? &hl_preview_get_frame (self->preview)->picture : NULL;
}

gboolean
hl_canvas_to_picture (HlCanvas *self, graphene_point_t point, graphene_point_t *result)
{
  return hl_viewport_to_picture (&self->viewport, point, result);
}

graphene_point_t
hl_canvas_from_picture (HlCanvas *self, graphene_point_t point)
{
  return hl_viewport_from_picture (&self->viewport, point);
}

gboolean
hl_canvas_is_fitted (HlCanvas *self)
{
  return self->viewport.view.zoom == 0;
}

void
hl_canvas_set_filling (HlCanvas *self, gboolean filling)
{
  self->viewport.fills = filling;
  update_view (self);
}

void
hl_canvas_set_matted (HlCanvas *self, gboolean matted)
{
  self->matted = matted;
  hl_widget_set_css_class (GTK_WIDGET (self), "matted", matted);
  update_view (self);
}

void
hl_canvas_look_at (HlCanvas *self, double zoom, double x, double y)
{
  self->viewport.view.zoom = zoom;
  self->viewport.view.centre_x = x;
  self->viewport.view.centre_y = y;
  update_view (self);
  notify_zoom (self);
}

double
hl_canvas_get_zoom (HlCanvas *self)
{
  return hl_viewport_get_zoom (&self->viewport);
}

void
hl_canvas_set_zoom (HlCanvas *self, double zoom)
{
  if (zoom > 0)
    {
      hl_canvas_zoom_at (self, zoom, hl_viewport_get_middle (&self->viewport));
      return;
    }
  hl_viewport_fit (&self->viewport);
  update_view (self);
  notify_zoom (self);
}

void
hl_canvas_zoom_at (HlCanvas *self, double zoom, graphene_point_t anchor)
{
  if (!hl_viewport_zoom_at (&self->viewport, zoom, anchor))
    return;
  update_view (self);
  notify_zoom (self);
}

void
hl_canvas_step_zoom (HlCanvas *self, int direction)
{
  hl_canvas_set_zoom (self, hl_viewport_get_next_zoom (&self->viewport, direction));
}

void
hl_canvas_pan (HlCanvas *self, double dx, double dy)
{
  if (hl_viewport_pan (&self->viewport, dx, dy))
    update_view (self);
}

void
hl_canvas_reveal (HlCanvas *self, graphene_point_t point)
{
  if (hl_viewport_reveal (&self->viewport, point))
    update_view (self);
}

gboolean
hl_canvas_get_split (HlCanvas *self)
{
  return self->split;
}

void
hl_canvas_set_split (HlCanvas *self, gboolean split)
{
  self->split = split;
  update_view (self);
}

double
hl_canvas_get_divider (HlCanvas *self)
{
  return self->divider * gtk_widget_get_width (GTK_WIDGET (self));
}

void
hl_canvas_move_divider (HlCanvas *self, double x)
{
  self->divider = CLAMP (x / gtk_widget_get_width (GTK_WIDGET (self)), 0.01, 0.99);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
