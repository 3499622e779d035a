/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/canvas/hl-canvas-private.h"

#include "core/hl-stats.h"

#include <math.h>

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
      self->fresh = TRUE;
      gtk_widget_queue_draw (GTK_WIDGET (self));
      hl_canvas_update_zoom (self);
    }
  update_busy (self);
}

static void
on_source_changed (HlCanvas *self)
{
  hl_canvas_set_zoom (self, 0);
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

/* Where a rendering goes. That is 1:1 in device pixels unless the view has moved on since, when
 * the old pixels are stretched to follow the hand until the new ones arrive. */
static graphene_rect_t
locate (HlCanvas *self, const HlRendering *rendering)
{
  const HlPlacement *old = &rendering->placement;
  const HlPlacement *result = &hl_preview_get_frame (self->preview)->picture.placement;
  /* The original keeps its scale beside the result, which a step may have resized. */
  float stretch = (float) (hl_view_place (&self->view, result->picture).zoom / result->zoom);
  HlView view = self->view;
  HlPlacement now;
  graphene_rect_t rect;

  view.zoom = old->zoom * stretch;
  now = hl_view_place (&view, old->picture);

  rect = GRAPHENE_RECT_INIT (now.left + stretch * (old->area.x - old->left),
                             now.top + stretch * (old->area.y - old->top),
                             stretch * old->area.width, stretch * old->area.height);
  graphene_rect_scale (&rect, 1 / hl_canvas_get_scale (self), 1 / hl_canvas_get_scale (self),
                       &rect);
  return rect;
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
 * resample the picture. This is the way from there to the nearest one. */
static graphene_point_t
find_pixel_offset (HlCanvas *self)
{
  GtkNative *native = gtk_widget_get_native (GTK_WIDGET (self));
  double scale = hl_canvas_get_scale (self);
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

  if (self->picture == NULL || hl_size_area (self->view.size) == 0)
    return;
  if (self->fresh)
    self->paint_began_ms = hl_now_ms ();

  gtk_snapshot_translate (snapshot, &offset);
  area = locate (self, &frame->picture);
  hl_canvas_draw_edge (self, snapshot, &area);
  if (self->split && self->original != NULL)
    {
      draw_between (snapshot, self->original, locate (self, &frame->original), 0, divider);
      draw_between (snapshot, self->picture, area, divider, width);
      hl_canvas_draw_divider (self, snapshot, divider);
    }
  else
    gtk_snapshot_append_texture (snapshot, self->picture, &area);

  if (hl_preview_get_grid (self->preview))
    hl_canvas_draw_grid (self, snapshot, &area);
  g_signal_emit (self, draw_signal, 0, snapshot);
}

static void
hl_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  HlCanvas *self = HL_CANVAS (widget);

  if (!hl_size_equal (self->view.size, hl_canvas_get_device_size (self)))
    hl_canvas_update_view (self);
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
  g_signal_connect_swapped (gtk_widget_get_frame_clock (widget), "after-paint",
                            G_CALLBACK (on_after_paint), widget);
  g_signal_connect_swapped (get_surface (widget), "notify::state", G_CALLBACK (on_shown_again),
                            widget);
  g_signal_connect_swapped (get_surface (widget), "notify::scale",
                            G_CALLBACK (hl_canvas_update_view), widget);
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
hl_canvas_class_init (HlCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_canvas_finalize;
  widget_class->snapshot = hl_canvas_snapshot;
  widget_class->size_allocate = hl_canvas_size_allocate;
  widget_class->realize = hl_canvas_realize;
  widget_class->unrealize = hl_canvas_unrealize;
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);

  draw_signal = g_signal_new ("draw", HL_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 1, GTK_TYPE_SNAPSHOT);
  g_signal_new ("zoom-changed", HL_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
hl_canvas_init (HlCanvas *self)
{
  self->view.centre_x = self->view.centre_y = self->divider = 0.5;
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  hl_canvas_init_input (self);
}

void
hl_canvas_set_preview (HlCanvas *self, HlPreview *preview)
{
  self->preview = g_object_ref (preview);
  g_signal_connect_object (preview, "frame", G_CALLBACK (on_frame), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "requested", G_CALLBACK (update_busy), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "grid-changed", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (hl_preview_get_document (preview), "source-changed",
                           G_CALLBACK (on_source_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (hl_canvas_update_view), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (hl_canvas_update_view), NULL);
  g_signal_connect (self, "map", G_CALLBACK (on_shown_again), NULL);
  update_busy (self);
}

const HlRendering *
hl_canvas_get_picture (HlCanvas *self)
{
  return self->picture != NULL ? &hl_preview_get_frame (self->preview)->picture : NULL;
}

void
hl_canvas_set_split (HlCanvas *self, gboolean split)
{
  self->split = split;
  hl_canvas_update_view (self);
}

void
hl_canvas_move_divider (HlCanvas *self, double x)
{
  self->divider = CLAMP (x / gtk_widget_get_width (GTK_WIDGET (self)), 0.01, 0.99);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
