/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtk/gtk.h>

/* What @widget draws over a picture that covers @area. Everything is light with a dark edge, to
 * show on any picture and in any theme. */
void hl_guides_draw_edge (GtkWidget *widget, GtkSnapshot *snapshot, const graphene_rect_t *area);
void hl_guides_draw_grid (GtkWidget *widget, GtkSnapshot *snapshot, const graphene_rect_t *area);
void hl_guides_draw_divider (GtkWidget *widget, GtkSnapshot *snapshot, float x);

/* Dims what lies outside @frame, and gives that handles, a @label, and perhaps lines at its thirds.
 */
void hl_guides_draw_frame (GtkWidget *widget,
                           GtkSnapshot *snapshot,
                           const graphene_rect_t *area,
                           const graphene_rect_t *frame,
                           gboolean with_thirds,
                           const char *label);
