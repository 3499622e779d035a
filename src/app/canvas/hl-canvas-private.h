/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"

struct _HlCanvas
{
  GtkWidget parent_instance;

  HlPreview *preview;
  HlView view;
  double shown_zoom;

  GdkTexture *picture, *original;
  gboolean fresh;        /* the textures have not been painted yet */
  double paint_began_ms; /* 0 unless fresh textures are being painted */
  gboolean busy;

  gboolean split;
  double divider; /* 0..1 of the width */

  graphene_point_t pointer;
  graphene_point_t drag_start, dragged;
  gboolean drags_divider;
  double pinch_zoom;
};

/* Device pixels for each of the widget's. */
float hl_canvas_get_scale (HlCanvas *self);
HlSize hl_canvas_get_device_size (HlCanvas *self);

/* Tell the preview of a new view, and others of a new zoom. */
void hl_canvas_update_view (HlCanvas *self);
void hl_canvas_update_zoom (HlCanvas *self);

/* Points and distances are in the widget's coordinates. */
void hl_canvas_zoom_at (HlCanvas *self, double zoom, graphene_point_t anchor);
void hl_canvas_pan (HlCanvas *self, double dx, double dy);
void hl_canvas_move_divider (HlCanvas *self, double x);

void hl_canvas_init_input (HlCanvas *self);

void hl_canvas_draw_edge (HlCanvas *self, GtkSnapshot *snapshot, const graphene_rect_t *area);
void hl_canvas_draw_grid (HlCanvas *self, GtkSnapshot *snapshot, const graphene_rect_t *area);
void hl_canvas_draw_divider (HlCanvas *self, GtkSnapshot *snapshot, float x);
