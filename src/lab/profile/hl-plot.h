/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-geometry.h"

#include <pango/pangocairo.h>

/* What every chart is drawn with. Text is centred, wrapped to a width, and never markup. */

/* Opacities. */
#define HL_PLOT_DIM 0.72
#define HL_PLOT_FAINT 0.13

/* In ems. */
#define HL_PLOT_GAP 0.5

typedef struct
{
  double red, green, blue;
} HlChartInk;

typedef struct
{
  HlChartInk text, bars;
  const PangoFontDescription *font; /* all lengths follow its size */
} HlChartStyle;

typedef enum
{
  HL_FACE_TITLE,
  HL_FACE_STRONG,
  HL_FACE_PLAIN,
  HL_FACE_SMALL,
} HlFace;

typedef struct
{
  const HlChartStyle *style;
  cairo_t *cr;
  PangoContext *pango;
  double em;
  double left, right, top, bottom; /* of the room that is still free; y grows downwards */
} HlPlot;

void
hl_plot_init (HlPlot *self, cairo_t *cr, double width, double height, const HlChartStyle *style);
void hl_plot_clear (HlPlot *self);

void hl_plot_use_ink (const HlPlot *self, HlChartInk ink, double opacity);
void
hl_plot_draw_line (const HlPlot *self, double x1, double y1, double x2, double y2, double opacity);

HlSize hl_plot_measure (const HlPlot *self, HlFace face, const char *text, double width);

/* Writes around @x, downwards from @y; or, with a @direction of −1, so that it ends there. Returns
 * its other edge. */
double hl_plot_write (const HlPlot *self,
                      HlFace face,
                      const char *text,
                      double x,
                      double y,
                      double width,
                      int direction);

/* The decimals that show so many significant digits of @value. */
int hl_plot_count_decimals (double value, int digits);

/* A round distance between ticks, for an upright axis from 0 to @top. */
double hl_plot_choose_step (const HlPlot *self, double top);

/* Draws what lies above and below the axes, and leaves free what is between. */
void
hl_plot_draw_captions (HlPlot *self, const char *title, const char *conditions, const char *note);

/* On the upright axis. */
void hl_plot_draw_tick (const HlPlot *self, double y, const char *label);
void hl_plot_draw_axes (const HlPlot *self, const char *upright_title);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HlPlot, hl_plot_clear)
