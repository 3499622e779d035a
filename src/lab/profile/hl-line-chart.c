/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/profile/hl-line-chart.h"

#include "core/hl-text.h"

#include <math.h>

/* An axis whose ends are further apart than this factor may be logarithmic. */
#define LOGARITHMIC_X 7
#define LOGARITHMIC_Y 20

/* In ems. */
#define MARKER 0.3
#define SWATCH 2.6
#define INSET 1.6

/* They stand out on white and on black, and stay apart for those who confuse red and green. */
static const HlChartInk inks[] = {
  { 0.16, 0.5, 0.86 }, { 0.9, 0.42, 0.05 },  { 0.0, 0.62, 0.47 }, { 0.8, 0.36, 0.66 },
  { 0.7, 0.58, 0.05 }, { 0.52, 0.52, 0.56 }, { 0.85, 0.2, 0.24 },
};

/* Markers tell the curves apart in print: polygons with so many corners, and this turn. */
static const struct
{
  int corners;
  double turn, radius;
} markers[] = { { 24, 0, 1 }, { 4, 0.125, 1.25 }, { 3, 0, 1.4 }, { 4, 0, 1.35 }, { 3, 0.5, 1.4 } };

typedef struct
{
  double low, high;
  gboolean is_logarithmic;
} Scale;

typedef struct
{
  double x;
  guint value;
} Column;

typedef struct
{
  const HlLineChart *chart;
  HlPlot *plot;
  Column *columns; /* from left to right */
  guint n_columns;
  Scale x, y;
} Drawing;

static void
clear_curve (gpointer data)
{
  g_free (((HlCurve *) data)->label);
  g_free (((HlCurve *) data)->points);
}

void
hl_line_chart_init (HlLineChart *self,
                    const GPtrArray *values,
                    const char *x_title,
                    const char *y_title)
{
  *self = (HlLineChart){ values, x_title, y_title, g_array_new (FALSE, FALSE, sizeof (HlCurve)) };
  g_array_set_clear_func (self->curves, clear_curve);
}

void
hl_line_chart_clear (HlLineChart *self)
{
  g_array_unref (self->curves);
}

static HlCurve *
get_curve (const HlLineChart *self, guint index)
{
  return &g_array_index (self->curves, HlCurve, index);
}

HlCurve *
hl_line_chart_add (HlLineChart *self, char *label, guint pen, HlStroke stroke)
{
  HlCurve curve = { label, pen, stroke, g_new (HlCurvePoint, self->values->len) };

  for (guint i = 0; i < self->values->len; i++)
    curve.points[i] = (HlCurvePoint){ NAN };
  g_array_append_val (self->curves, curve);
  return get_curve (self, self->curves->len - 1);
}

/* From 0 to 1. */
static double
locate (const Scale *scale, double value)
{
  if (scale->high == scale->low)
    return 0.5;
  value = CLAMP (value, scale->low, scale->high);
  return scale->is_logarithmic ? log (value / scale->low) / log (scale->high / scale->low)
                               : (value / 2 - scale->low / 2) / (scale->high / 2 - scale->low / 2);
}

static double
get_x (const Drawing *self, double x)
{
  const HlPlot *plot = self->plot;

  return plot->left + INSET * plot->em
         + (plot->right - plot->left - 2 * INSET * plot->em) * locate (&self->x, x);
}

static double
get_y (const Drawing *self, double y)
{
  return self->plot->bottom - (self->plot->bottom - self->plot->top) * locate (&self->y, y);
}

static int
compare_columns (const void *a, const void *b)
{
  const double x = ((const Column *) a)->x, other = ((const Column *) b)->x;

  return (x > other) - (x < other);
}

static gboolean
has_points (const HlLineChart *chart, guint value)
{
  for (guint i = 0; i < chart->curves->len; i++)
    if (!isnan (get_curve (chart, i)->points[value].y))
      return TRUE;
  return FALSE;
}

/* A mistyped value among numbers is left out. */
static void
place_columns (Drawing *self)
{
  const GPtrArray *values = self->chart->values;
  gboolean has_words = FALSE;
  double number;

  for (guint i = 0; i < values->len; i++)
    if (hl_text_parse_number (values->pdata[i], &number))
      self->columns[self->n_columns++] = (Column){ number, i };
    else
      has_words |= has_points (self->chart, i);
  if (has_words || self->n_columns == 0)
    for (self->n_columns = 0; self->n_columns < values->len; self->n_columns++)
      self->columns[self->n_columns] = (Column){ self->n_columns, self->n_columns };
  qsort (self->columns, self->n_columns, sizeof (Column), compare_columns);
}

static void
scale_x (Drawing *self)
{
  const guint count = self->n_columns;
  double middle;

  /* Values such as 1 2 4 8 crowd at the left of a linear axis. */
  self->x = (Scale){ self->columns[0].x, self->columns[count - 1].x };
  middle = (self->columns[(count - 1) / 2].x + self->columns[count / 2].x) / 2;
  self->x.is_logarithmic = self->x.low > 0 && self->x.high > LOGARITHMIC_X * self->x.low
                           && locate (&self->x, middle) < 0.35;
}

static void
scale_y (Drawing *self)
{
  double low = INFINITY, high = 0, tallest_bar = 0;

  for (guint i = 0; i < self->chart->curves->len; i++)
    for (guint k = 0; k < self->chart->values->len; k++)
      {
        const HlCurvePoint *point = &get_curve (self->chart, i)->points[k];

        if (point->y > 0)
          {
            low = MIN (low, point->y);
            high = MAX (high, point->y);
            tallest_bar = MAX (tallest_bar, point->high);
          }
      }
  /* One slow run must not squash the curves: its error bar is cut off. */
  if (high > LOGARITHMIC_Y * low)
    self->y = (Scale){ low / 1.6, high * 1.6, TRUE };
  else
    self->y = (Scale){ 0, high > 0 ? 1.06 * CLAMP (tallest_bar, high, 1.25 * high) : 1 };
}

static void
draw_level (const Drawing *self, double value, int decimals)
{
  g_autofree char *label = g_strdup_printf ("%'.*f", decimals, value);
  const double y = round (get_y (self, value)) + 0.5;

  hl_plot_draw_line (self->plot, self->plot->left, y, self->plot->right, y, HL_PLOT_FAINT);
  hl_plot_draw_tick (self->plot, y, label);
}

static void
draw_y_axis (const Drawing *self)
{
  static const int multiples[] = { 1, 2, 5 };
  const HlPlot *plot = self->plot;

  hl_plot_draw_axes (plot, self->chart->y_title);
  if (self->y.is_logarithmic)
    {
      const double decade = (plot->bottom - plot->top) / log10 (self->y.high / self->y.low);

      for (int power = (int) floor (log10 (self->y.low)); power <= log10 (self->y.high); power++)
        for (int i = 0; i < (decade > 5 * plot->em ? 3 : 1); i++)
          {
            const double value = multiples[i] * pow (10, power);

            if (value >= self->y.low && value <= self->y.high)
              draw_level (self, value, MAX (-power, 0));
          }
    }
  else
    {
      const double step = hl_plot_choose_step (plot, self->y.high);

      for (int i = 0; i * step <= self->y.high; i++)
        draw_level (self, i * step, hl_plot_count_decimals (step, 1));
    }
}

/* A value that would run into the one before it gets only its tick. */
static void
draw_x_axis (const Drawing *self)
{
  const HlPlot *plot = self->plot;
  const double gap = HL_PLOT_GAP * plot->em;
  double free_from = 0;

  for (guint i = 0; i < self->n_columns; i++)
    {
      const char *value = self->chart->values->pdata[self->columns[i].value];
      const double x = round (get_x (self, self->columns[i].x)) + 0.5;
      const double half = hl_plot_measure (plot, HL_FACE_SMALL, value, plot->right).width / 2.0;
      const double centre = MIN (x, plot->right - half);

      hl_plot_draw_line (plot, x, plot->bottom, x, plot->bottom + gap / 2, HL_PLOT_DIM);
      if (centre - half < free_from)
        continue;
      hl_plot_write (plot, HL_FACE_SMALL, value, centre, plot->bottom + gap, plot->right, 1);
      free_from = centre + half + gap;
    }
}

static void
use_pen (const HlPlot *plot, const HlCurve *curve)
{
  hl_plot_use_ink (plot,
                   curve->stroke == HL_STROKE_DOTTED ? plot->style->text
                                                     : inks[curve->pen % G_N_ELEMENTS (inks)],
                   curve->stroke == HL_STROKE_DOTTED ? HL_PLOT_DIM : 1);
}

static void
stroke_path (const HlPlot *plot, const HlCurve *curve)
{
  const double dashes[] = { curve->stroke == HL_STROKE_DASHED ? 0.45 * plot->em : 0,
                            0.35 * plot->em };

  cairo_save (plot->cr);
  cairo_set_line_width (plot->cr, 0.14 * plot->em);
  cairo_set_line_cap (plot->cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_dash (plot->cr, dashes, curve->stroke == HL_STROKE_SOLID ? 0 : 2, 0);
  cairo_stroke (plot->cr);
  cairo_restore (plot->cr);
}

static void
draw_marker (const HlPlot *plot, const HlCurve *curve, double x, double y)
{
  const guint shape = curve->pen % G_N_ELEMENTS (markers);
  const double radius = MARKER * plot->em * markers[shape].radius;

  cairo_new_path (plot->cr);
  for (int i = 0; i < markers[shape].corners; i++)
    {
      const double angle = 2 * G_PI * (markers[shape].turn + (double) i / markers[shape].corners);

      cairo_line_to (plot->cr, x + radius * sin (angle), y - radius * cos (angle));
    }
  cairo_close_path (plot->cr);
  if (curve->stroke == HL_STROKE_SOLID)
    cairo_fill (plot->cr);
  else
    cairo_stroke (plot->cr);
}

/* A ring where the curve passes its mark, and a line down to the axis. */
static void
draw_mark (const Drawing *self, const HlCurve *curve)
{
  const HlPlot *plot = self->plot;
  const double x = get_x (self, curve->mark);
  double before_x = NAN, before_y = NAN;

  for (guint i = 0; i < self->n_columns; i++)
    {
      const double value = curve->points[self->columns[i].value].y;
      const double after_x = get_x (self, self->columns[i].x), after_y = get_y (self, value);

      if (isnan (value))
        continue;
      if (before_x <= x && x < after_x)
        {
          const double y = before_y + (after_y - before_y) * (x - before_x) / (after_x - before_x);

          cairo_arc (plot->cr, x, y, 2.2 * MARKER * plot->em, G_PI_2, 5 * G_PI_2);
          cairo_line_to (plot->cr, x, plot->bottom);
          stroke_path (plot, &(HlCurve){ .stroke = HL_STROKE_SOLID });
        }
      before_x = after_x;
      before_y = after_y;
    }
}

static void
draw_curve (const Drawing *self, const HlCurve *curve)
{
  const HlPlot *plot = self->plot;

  use_pen (plot, curve);
  cairo_new_path (plot->cr);
  for (guint i = 0; i < self->n_columns; i++)
    if (isnan (curve->points[self->columns[i].value].y))
      cairo_new_sub_path (plot->cr);
    else
      cairo_line_to (plot->cr, get_x (self, self->columns[i].x),
                     get_y (self, curve->points[self->columns[i].value].y));
  stroke_path (plot, curve);

  for (guint i = 0; i < self->n_columns; i++)
    {
      const HlCurvePoint *point = &curve->points[self->columns[i].value];
      const double x = get_x (self, self->columns[i].x);

      if (isnan (point->y))
        continue;
      cairo_move_to (plot->cr, x, get_y (self, point->low));
      cairo_line_to (plot->cr, x, get_y (self, point->high));
      cairo_stroke (plot->cr);
      draw_marker (plot, curve, x, get_y (self, point->y));
    }
  if (curve->mark > 0)
    draw_mark (self, curve);
}

/* Takes its room from the bottom, in as many columns as fit. */
static void
draw_legend (const HlLineChart *chart, HlPlot *plot)
{
  g_autoptr (GPtrArray) curves = g_ptr_array_new ();
  const double swatch = (SWATCH + HL_PLOT_GAP) * plot->em;
  const double room = plot->right - swatch;
  HlSize cell = { 0, 0 };
  guint columns;
  double pitch, left;

  for (guint i = 0; i < chart->curves->len; i++)
    if (get_curve (chart, i)->label != NULL)
      {
        HlSize size = hl_plot_measure (plot, HL_FACE_PLAIN, get_curve (chart, i)->label, room);

        cell = (HlSize){ MAX (cell.width, size.width), MAX (cell.height, size.height) };
        g_ptr_array_add (curves, get_curve (chart, i));
      }
  pitch = swatch + cell.width + 2 * plot->em;
  columns = CLAMP ((guint) ((plot->right + 2 * plot->em) / pitch), 1, curves->len);
  left = (plot->right + 2 * plot->em - columns * pitch) / 2;
  plot->bottom -= hl_count_parts ((int) curves->len, (int) columns) * cell.height;

  for (guint i = 0; i < curves->len; i++)
    {
      const HlCurve *curve = curves->pdata[i];
      const HlSize size = hl_plot_measure (plot, HL_FACE_PLAIN, curve->label, room);
      const guint row = i / columns;
      const double x = left + i % columns * pitch;
      const double y = plot->bottom + (row + 0.5) * cell.height;

      hl_plot_write (plot, HL_FACE_PLAIN, curve->label, x + swatch + size.width / 2.0,
                     y - size.height / 2.0, room, 1);
      use_pen (plot, curve);
      cairo_move_to (plot->cr, x, y);
      cairo_rel_line_to (plot->cr, SWATCH * plot->em, 0);
      stroke_path (plot, curve);
      draw_marker (plot, curve, x + SWATCH * plot->em / 2, y);
    }
  plot->bottom -= HL_PLOT_GAP * plot->em;
}

void
hl_line_chart_draw (const HlLineChart *self, HlPlot *plot)
{
  g_autofree Column *columns = g_new0 (Column, self->values->len);
  Drawing drawing = { self, plot, columns };

  place_columns (&drawing);
  scale_x (&drawing);
  scale_y (&drawing);
  draw_legend (self, plot);
  plot->left = round (5 * plot->em) + 0.5;
  plot->bottom = hl_plot_write (plot, HL_FACE_PLAIN, self->x_title, (plot->left + plot->right) / 2,
                                plot->bottom, plot->right - plot->left, -1);
  plot->bottom = round (MAX (plot->bottom - 2 * plot->em, plot->top + plot->em));

  draw_y_axis (&drawing);
  draw_x_axis (&drawing);
  for (guint i = 0; i < self->curves->len; i++)
    draw_curve (&drawing, get_curve (self, i));
}
