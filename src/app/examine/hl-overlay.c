/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/examine/hl-overlay.h"

#include "app/examine/hl-ink.h"
#include "app/examine/hl-item-marks.h"
#include "app/examine/hl-layers.h"
#include "app/widgets/hl-widgets.h"

#include <math.h>

#define STRONG_GRID 0.65f
#define FAINT_GRID 0.35f

/* What a layer was made from. */
typedef struct
{
  HlProjection projection;
  guint serial;
  HlShowMode mode;
  const HlFinding *finding;
} LayerKey;

typedef struct
{
  HlCanvas *canvas;
  HlSpotlight *spotlight;
  HlExaminer *examiner;
  const HlSpotlightState *state;
  GdkTexture *layer;
  LayerKey key;
} Overlay;

static HlShowMode
get_mode (const Overlay *self)
{
  return self->state->is_open ? self->state->mode : HL_SHOW_FINDINGS;
}

static gboolean
find_projection (Overlay *self, HlProjection *projection)
{
  return hl_spotlight_fits_picture (self->spotlight)
         && (get_mode (self) != HL_SHOW_FINDINGS || self->state->has_marks)
         && hl_projection_init (projection, self->canvas);
}

/* In the panel, the first finding stands out until another is chosen. */
static const HlFinding *
get_strong_finding (Overlay *self)
{
  const HlFinding *finding = hl_examiner_get_finding (self->examiner);
  const GPtrArray *findings = hl_examiner_get_examination (self->examiner)->findings;

  if (finding == NULL && self->state->is_open && findings->len > 0)
    finding = findings->pdata[0];
  return finding != NULL && finding->pixels != NULL
                 && g_ptr_array_find (self->state->launch->findings, finding, NULL)
             ? finding
             : NULL;
}

/* The grid or the findings. It is kept, since a slider or the pointer changes neither. */
static void
draw_layer (Overlay *self, GtkSnapshot *snapshot, const HlProjection *projection)
{
  const HlSpotlightState *state = self->state;
  const LayerKey key = { *projection, state->serial, get_mode (self), get_strong_finding (self) };

  if (!hl_projection_equal (projection, &self->key.projection) || key.serial != self->key.serial
      || key.mode != self->key.mode || key.finding != self->key.finding)
    g_clear_object (&self->layer);
  self->key = key;
  if (self->layer == NULL && key.mode == HL_SHOW_FINDINGS)
    self->layer = hl_layer_new_findings (projection, state->launch->findings, key.finding);
  else if (self->layer == NULL && hl_group_map_is_known (&state->map))
    self->layer = hl_layer_new_grid (projection, &state->map,
                                     key.mode == HL_SHOW_GROUPS ? STRONG_GRID : FAINT_GRID);
  if (self->layer != NULL)
    hl_layer_draw (self->layer, snapshot, projection);
}

static void
draw (Overlay *self, GtkSnapshot *snapshot)
{
  const HlSpotlightState *state = self->state;
  const HlFinding *finding = hl_examiner_get_finding (self->examiner);
  const HlShowMode mode = get_mode (self);
  HlProjection projection;
  float scale;

  if (!find_projection (self, &projection))
    {
      g_clear_object (&self->layer);
      return;
    }
  scale = hl_widget_get_screen_scale (GTK_WIDGET (self->canvas));
  gtk_snapshot_save (snapshot);
  gtk_snapshot_scale (snapshot, 1 / scale, 1 / scale);
  /* In the editor, the picture is what is being worked on. */
  if (mode == HL_SHOW_FINDINGS && state->is_open)
    {
      const GdkRGBA veil = hl_ink_get_fill (HL_INK_VEIL);
      const graphene_rect_t clip = hl_rect_to_graphene (projection.clip);

      gtk_snapshot_append_color (snapshot, &veil, &clip);
    }
  if (mode == HL_SHOW_REPLAY && hl_group_map_is_known (&state->map))
    {
      g_autoptr (GdkTexture) cover =
          hl_layer_new_replay (&projection, &state->map, state->progress, state->seed);

      hl_layer_draw (cover, snapshot, &projection);
    }
  draw_layer (self, snapshot, &projection);
  if (mode == HL_SHOW_FINDINGS && finding != NULL && finding->pixels != NULL)
    hl_item_marks_draw_finding (snapshot, self->canvas, &projection, state, finding);
  if (hl_show_mode_has_item (mode) && state->footprint != NULL)
    hl_item_marks_draw (snapshot, self->canvas, &projection, state);
  gtk_snapshot_restore (snapshot);
}

static gboolean
find_pixel (Overlay *self, double x, double y, HlProjection *projection, HlPixelPosition *pixel)
{
  float scale;
  HlRect at;

  if (!find_projection (self, projection))
    return FALSE;
  scale = hl_widget_get_screen_scale (GTK_WIDGET (self->canvas));
  at = (HlRect){ (int) (scale * x), (int) (scale * y), 1, 1 };
  pixel->x = hl_projection_find_column (projection, self->state->launch->size, at.x);
  pixel->y = hl_projection_find_row (projection, self->state->launch->size, at.y);
  /* Many findings lie on the very edge, which is hard to hit from one side only. */
  return hl_rect_contains (hl_rect_grow (projection->clip, projection->em / 2), at);
}

static void
on_motion (Overlay *self, double x, double y)
{
  HlProjection projection;
  HlPixelPosition pixel;

  if (hl_show_mode_has_item (get_mode (self)) && !self->state->is_pinned
      && find_pixel (self, x, y, &projection, &pixel))
    hl_spotlight_set_pixel (self->spotlight, pixel, FALSE);
}

static void
on_click (Overlay *self, int presses, double x, double y)
{
  HlProjection projection;
  HlPixelPosition pixel;

  if (!find_pixel (self, x, y, &projection, &pixel))
    return;
  if (get_mode (self) == HL_SHOW_FINDINGS)
    hl_spotlight_choose_finding_near (
        self->spotlight, pixel,
        (int) (projection.em / 2.0
               / hl_projection_get_zoom (&projection, self->state->launch->size)));
  else
    hl_spotlight_set_pixel (self->spotlight, pixel, TRUE);
}

/* With Shift, the step is a whole group. */
static gboolean
on_key (Overlay *self, guint key, guint code, GdkModifierType modifiers)
{
  const HlSpotlightState *state = self->state;
  int dx, dy;

  if (state->launch == NULL || !hl_show_mode_has_item (get_mode (self))
      || !hl_key_is_arrow (key, &dx, &dy) || (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0)
    return GDK_EVENT_PROPAGATE;
  if ((modifiers & GDK_SHIFT_MASK) != 0)
    {
      dx *= (int) state->launch->range.local[0];
      dy *= (int) state->launch->range.local[1];
    }
  hl_spotlight_set_pixel (self->spotlight,
                          (HlPixelPosition){ state->pixel.x + dx, state->pixel.y + dy }, TRUE);
  hl_spotlight_reveal (self->spotlight, HL_SAME_ZOOM);
  return GDK_EVENT_STOP;
}

static void
on_reveal (HlSpotlight *spotlight, double zoom, HlCanvas *canvas)
{
  const HlSpotlightState *state = hl_spotlight_get_state (spotlight);
  const HlRendering *picture = hl_canvas_get_picture (canvas);
  const HlSize size = state->launch->size;
  graphene_point_t point, at;

  if (picture == NULL || hl_size_area (size) == 0)
    return;
  point.x = (float) ((state->pixel.x + 0.5) * picture->placement.picture.width / size.width);
  point.y = (float) ((state->pixel.y + 0.5) * picture->placement.picture.height / size.height);
  if (zoom < 0)
    {
      hl_canvas_reveal (canvas, point);
      return;
    }
  hl_canvas_set_zoom (canvas, zoom);
  at = hl_canvas_from_picture (canvas, point);
  hl_canvas_pan (canvas, gtk_widget_get_width (GTK_WIDGET (canvas)) / 2.0 - at.x,
                 gtk_widget_get_height (GTK_WIDGET (canvas)) / 2.0 - at.y);
}

static void
listen_to_canvas (Overlay *self, gpointer controller, const char *signal, GCallback handler)
{
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (controller, signal, handler, self);
  gtk_widget_add_controller (GTK_WIDGET (self->canvas), controller);
}

static void
free_overlay (gpointer data)
{
  Overlay *self = data;

  g_clear_object (&self->layer);
  g_object_unref (self->spotlight);
  g_free (self);
}

void
hl_overlay_add_to (HlCanvas *canvas, HlSpotlight *spotlight, HlExaminer *examiner)
{
  Overlay *self = g_new (Overlay, 1);

  *self =
      (Overlay){ canvas, g_object_ref (spotlight), examiner, hl_spotlight_get_state (spotlight) };
  g_object_set_data_full (G_OBJECT (canvas), "hl-overlay", self, free_overlay);
  g_signal_connect_swapped (canvas, "draw", G_CALLBACK (draw), self);
  g_signal_connect_object (spotlight, "changed", G_CALLBACK (gtk_widget_queue_draw), canvas,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (spotlight, "reveal", G_CALLBACK (on_reveal), canvas, 0);
  listen_to_canvas (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  listen_to_canvas (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_click));
  listen_to_canvas (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
}
