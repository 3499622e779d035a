/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"

#include <adwaita.h>

/* Shows a preview's frames, zoomed and panned. Points and distances are in the widget's
 * coordinates, unless they are the picture's.
 *
 * Property, read-only:
 *   zoom (double)
 *
 * Signal:
 *   draw (GtkSnapshot *)  to draw over the picture */
#define HL_TYPE_CANVAS (hl_canvas_get_type ())
G_DECLARE_FINAL_TYPE (HlCanvas, hl_canvas, HL, CANVAS, GtkWidget)

void hl_canvas_set_preview (HlCanvas *self, HlPreview *preview);

/* What is on screen, with its placement and its values; NULL before the first frame. */
const HlRendering *hl_canvas_get_picture (HlCanvas *self);

/* Between the widget's coordinates and the picture's, where pixel (x, y) covers x … x + 1. The
 * first returns whether the point lies on the picture. */
gboolean hl_canvas_to_picture (HlCanvas *self, graphene_point_t point, graphene_point_t *result);
graphene_point_t hl_canvas_from_picture (HlCanvas *self, graphene_point_t point);

/* In device pixels per picture pixel. Setting 0 fits the picture. */
double hl_canvas_get_zoom (HlCanvas *self);
void hl_canvas_set_zoom (HlCanvas *self, double zoom);
gboolean hl_canvas_is_fitted (HlCanvas *self);

/* Whether a fitted picture fills the canvas, even if its pixels then differ in size. */
void hl_canvas_set_filling (HlCanvas *self, gboolean filling);

/* Whether the picture has a margin, and lies straight on the surround, with no checkerboard or
 * edge. */
void hl_canvas_set_matted (HlCanvas *self, gboolean matted);

/* Sets the zoom and the point in the middle, as 0..1 of whatever picture comes. */
void hl_canvas_look_at (HlCanvas *self, double zoom, double x, double y);

/* What is under @anchor stays there. */
void hl_canvas_zoom_at (HlCanvas *self, double zoom, graphene_point_t anchor);

/* Goes to the next round zoom: in if @direction is positive, else out. */
void hl_canvas_step_zoom (HlCanvas *self, int direction);

void hl_canvas_pan (HlCanvas *self, double dx, double dy);

/* Pans, if need be, so that this point of the picture is in view. */
void hl_canvas_reveal (HlCanvas *self, graphene_point_t point);

/* The before/after split, and the x of its divider. */
gboolean hl_canvas_get_split (HlCanvas *self);
void hl_canvas_set_split (HlCanvas *self, gboolean split);
double hl_canvas_get_divider (HlCanvas *self);
void hl_canvas_move_divider (HlCanvas *self, double x);
