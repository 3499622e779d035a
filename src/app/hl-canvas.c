/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/hl-canvas-private.h"

#include <math.h>

#include "core/hl-stats.h"

#define MAX_ZOOM 128
#define MAX_FIT_ZOOM 32
#define CHECKER_SIZE 8

enum
{
  DRAW,
  ZOOM_CHANGED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (HlCanvas, hl_canvas, GTK_TYPE_WIDGET)

static float
get_scale (HlCanvas *self)
{
  return (float) gtk_widget_get_scale_factor (GTK_WIDGET (self));
}

static graphene_point_t
get_middle (HlCanvas *self)
{
  return GRAPHENE_POINT_INIT ((float) self->view.size.width / get_scale (self) / 2,
                              (float) self->view.size.height / get_scale (self) / 2);
}

/* Where the picture belongs now. A frame that is still on its way will lie there. */
static HlPlacement
place (HlCanvas *self)
{
  const HlRendering *picture = hl_canvas_get_picture (self);

  if (picture == NULL || hl_size_area (self->view.size) == 0)
    return (HlPlacement){ .picture = { 1, 1 }, .zoom = 1 };
  return hl_view_place (&self->view, picture->placement.picture);
}

static void
update_zoom (HlCanvas *self)
{
  if (self->shown_zoom == place (self).zoom)
    return;
  self->shown_zoom = place (self).zoom;
  g_signal_emit (self, signals[ZOOM_CHANGED], 0);
}

static void
update_view (HlCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  HlImage *source = hl_document_get_source (hl_preview_get_document (self->preview));
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  int scale = gtk_widget_get_scale_factor (widget);
  HlView *view = &self->view;

  view->size =
      (HlSize){ scale * gtk_widget_get_width (widget), scale * gtk_widget_get_height (widget) };
  view->checker_size = scale * CHECKER_SIZE;
  view->checker_greys[0] = dark ? 0x38 : 0xff;
  view->checker_greys[1] = dark ? 0x4c : 0xd8;
  /* Only a whole factor keeps a small picture's pixels all of one size. */
  if (source != NULL)
    view->max_fit_zoom =
        CLAMP (MIN (view->size.width / source->width, view->size.height / source->height), scale,
               MAX_FIT_ZOOM * scale);

  hl_preview_set_view (self->preview, view, self->split);
  gtk_widget_queue_draw (widget);
}

/* Shows the picture at @zoom, with its @point under the widget's @anchor. */
static void
pin (HlCanvas *self, double zoom, graphene_point_t point, graphene_point_t anchor)
{
  HlSize size = place (self).picture;
  graphene_point_t middle = get_middle (self);

  self->view.zoom = zoom;
  self->view.centre_x = (point.x + (middle.x - anchor.x) * get_scale (self) / zoom) / size.width;
  self->view.centre_y = (point.y + (middle.y - anchor.y) * get_scale (self) / zoom) / size.height;
  update_view (self);
  update_zoom (self);
}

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
      update_zoom (self);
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
  graphene_rect_scale (&rect, 1 / get_scale (self), 1 / get_scale (self), &rect);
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

static void
hl_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  HlCanvas *self = HL_CANVAS (widget);
  const HlFrame *frame = hl_preview_get_frame (self->preview);
  float width = (float) gtk_widget_get_width (widget);
  float divider = roundf ((float) self->divider * width);
  graphene_rect_t area;

  if (self->picture == NULL || hl_size_area (self->view.size) == 0)
    return;
  if (self->fresh)
    self->paint_began_ms = hl_now_ms ();

  area = locate (self, &frame->picture);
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
  g_signal_emit (self, signals[DRAW], 0, snapshot);
}

static void
hl_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  HlCanvas *self = HL_CANVAS (widget);
  int scale = gtk_widget_get_scale_factor (widget);

  if (!hl_size_equal (self->view.size, (HlSize){ scale * width, scale * height }))
    update_view (self);
}

static void
hl_canvas_realize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (hl_canvas_parent_class)->realize (widget);
  g_signal_connect_swapped (gtk_widget_get_frame_clock (widget), "after-paint",
                            G_CALLBACK (on_after_paint), widget);
}

static void
hl_canvas_unrealize (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_data (gtk_widget_get_frame_clock (widget), widget);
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

  signals[DRAW] = g_signal_new ("draw", HL_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, GTK_TYPE_SNAPSHOT);
  signals[ZOOM_CHANGED] = g_signal_new ("zoom-changed", HL_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL,
                                        NULL, NULL, G_TYPE_NONE, 0);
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
                           G_CALLBACK (update_view), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (update_view), NULL);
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
  HlPlacement at = place (self);

  result->x = (float) ((point.x * get_scale (self) - (float) at.left) / at.zoom);
  result->y = (float) ((point.y * get_scale (self) - (float) at.top) / at.zoom);
  return self->picture != NULL && result->x >= 0 && result->x < (float) at.picture.width
         && result->y >= 0 && result->y < (float) at.picture.height;
}

graphene_point_t
hl_canvas_from_picture (HlCanvas *self, graphene_point_t point)
{
  HlPlacement at = place (self);

  return GRAPHENE_POINT_INIT ((float) (at.left + at.zoom * point.x) / get_scale (self),
                              (float) (at.top + at.zoom * point.y) / get_scale (self));
}

double
hl_canvas_get_zoom (HlCanvas *self)
{
  return place (self).zoom;
}

void
hl_canvas_set_zoom (HlCanvas *self, double zoom)
{
  if (zoom > 0)
    {
      hl_canvas_zoom_at (self, zoom, get_middle (self));
      return;
    }
  self->view.zoom = 0;
  self->view.centre_x = self->view.centre_y = 0.5;
  update_view (self);
  update_zoom (self);
}

void
hl_canvas_zoom_at (HlCanvas *self, double zoom, graphene_point_t anchor)
{
  HlView fitted = self->view;
  graphene_point_t point;

  if (self->picture == NULL)
    return;

  /* Zooming out ends at the fit, or at 100 % for a picture that fitting enlarges. */
  fitted.zoom = 0;
  if (zoom < 1 && zoom <= hl_view_place (&fitted, place (self).picture).zoom)
    {
      if (hl_view_place (&fitted, place (self).picture).zoom <= 1)
        {
          hl_canvas_set_zoom (self, 0);
          return;
        }
      zoom = 1;
    }
  hl_canvas_to_picture (self, anchor, &point);
  pin (self, MIN (zoom, MAX_ZOOM * get_scale (self)), point, anchor);
}

void
hl_canvas_step_zoom (HlCanvas *self, int direction)
{
  double level = log2 (hl_canvas_get_zoom (self));

  /* The margin passes over a power of two that is too near to be worth a step. */
  hl_canvas_set_zoom (self,
                      exp2 (direction > 0 ? floor (level + 0.1) + 1 : ceil (level - 0.1) - 1));
}

void
hl_canvas_pan (HlCanvas *self, double dx, double dy)
{
  graphene_point_t corner;

  if (self->view.zoom == 0)
    return;
  hl_canvas_to_picture (self, GRAPHENE_POINT_INIT (0, 0), &corner);
  pin (self, self->view.zoom, corner, GRAPHENE_POINT_INIT ((float) dx, (float) dy));
}

void
hl_canvas_reveal (HlCanvas *self, graphene_point_t point)
{
  graphene_point_t at = hl_canvas_from_picture (self, point);
  graphene_point_t middle = get_middle (self);
  float dx = CLAMP (at.x, middle.x / 4, middle.x * 7 / 4) - at.x;
  float dy = CLAMP (at.y, middle.y / 4, middle.y * 7 / 4) - at.y;

  if (dx != 0 || dy != 0)
    hl_canvas_pan (self, dx, dy);
}

void
hl_canvas_set_split (HlCanvas *self, gboolean split)
{
  self->split = split;
  update_view (self);
}

void
hl_canvas_move_divider (HlCanvas *self, double x)
{
  self->divider = CLAMP (x / gtk_widget_get_width (GTK_WIDGET (self)), 0.01, 0.99);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
