/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/profile/hl-plot.h"

typedef enum
{
  HL_STROKE_SOLID,
  HL_STROKE_DASHED,
  HL_STROKE_DOTTED,
} HlStroke;

/* NAN in `y` leaves a gap. `low` and `high` end its error bar; both 0 for none. */
typedef struct
{
  double y, low, high;
} HlCurvePoint;

typedef struct
{
  char *label; /* for the legend, or NULL */
  guint pen;   /* curves with the same pen have the same colour and marker */
  HlStroke stroke;
  HlCurvePoint *points; /* one for each value */
  double mark;          /* an x at which to put a ring on it, or 0 */
} HlCurve;

/* Curves over values, which are placed as numbers if they all are, and otherwise evenly. Either
 * axis is logarithmic where that shows more. */
typedef struct
{
  const GPtrArray *values; /* of strings */
  const char *x_title, *y_title;
  GArray *curves; /* of HlCurve */
} HlLineChart;

void hl_line_chart_init (HlLineChart *self,
                         const GPtrArray *values,
                         const char *x_title,
                         const char *y_title);
void hl_line_chart_clear (HlLineChart *self);

/* Takes @label over. The curve is all gaps, and valid until the next is added. */
HlCurve *hl_line_chart_add (HlLineChart *self, char *label, guint pen, HlStroke stroke);

/* Fills the room that is free in @plot. */
void hl_line_chart_draw (const HlLineChart *self, HlPlot *plot);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HlLineChart, hl_line_chart_clear)
