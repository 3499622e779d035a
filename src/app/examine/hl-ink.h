/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/examine/hl-projection.h"

/* What a mark on the picture means. The hues follow Okabe and Ito's palette for the colour-blind,
 * and the inks of one view also differ in lightness. */
typedef enum
{
  HL_INK_GRID,
  HL_INK_GROUP, /* or warp */
  HL_INK_PIXEL,
  HL_INK_ITEM_READS,  /* or what a warp asks for */
  HL_INK_GROUP_READS, /* or what a warp is sent */
  HL_INK_FINDING,
  HL_INK_RUNNING,
  HL_INK_WAITING,
  HL_INK_VEIL,
} HlInk;

/* At full strength, and as a fill through which the picture shows. */
GdkRGBA hl_ink_get_colour (HlInk ink);
GdkRGBA hl_ink_get_fill (HlInk ink);

/* These draw in device pixels. Outlines have a dark edge, to show on any picture. */
void hl_ink_fill (HlInk ink, GtkSnapshot *snapshot, const cairo_region_t *region);
void hl_ink_outline (HlInk ink, GtkSnapshot *snapshot, const cairo_region_t *region, int width);
void hl_ink_draw_line (HlInk ink,
                       GtkSnapshot *snapshot,
                       graphene_point_t from,
                       graphene_point_t to,
                       int width,
                       gboolean is_arrow);

/* Draws @text on a dark plate above @subject or else below it, and within @canvas. */
void hl_ink_draw_label (HlInk ink,
                        GtkSnapshot *snapshot,
                        GtkWidget *canvas,
                        const char *text,
                        HlRect subject);

/* A sample for a legend. */
void hl_ink_draw_swatch (HlInk ink, cairo_t *cr, int width, int height);
