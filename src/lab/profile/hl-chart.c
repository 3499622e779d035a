/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/profile/hl-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* In ems. */
#define MAX_BAR_WIDTH 8
#define FIGURES_HEIGHT 3

typedef struct
{
  const HlBenchmarkResults *results;
  HlPlot *plot;
  HlScore *scores;
  double step, top_ms; /* of the time axis: between ticks, and at its end */
} Chart;

static char *
describe_conditions (const HlBenchmarkResults *results)
{
  GString *text = g_string_new (NULL);

  /* Sequential C runs on the processor that a CPU device names, if there is one. */
  for (guint i = 0; i < results->lanes->len; i++)
    {
      const HlDeviceInfo *device = &hl_benchmark_results_get_lane (results, i)->device;
      g_autofree char *type = hl_benchmark_results_name_device (results, i);
      gboolean named_later = FALSE;

      for (guint j = i + 1; j < results->lanes->len; j++)
        {
          const HlDeviceInfo *other = &hl_benchmark_results_get_lane (results, j)->device;

          named_later |=
              other->index == device->index || (device->index < 0 && other->type == HL_DEVICE_CPU);
        }
      if (!named_later)
        g_string_append_printf (text, "%s (%s)\n", device->name, type);
    }
  g_string_append_printf (text,
                          g_dngettext (GETTEXT_PACKAGE, "%d × %d pixels, %'u run each",
                                       "%d × %d pixels, mean of %'u runs each", results->runs),
                          results->size.width, results->size.height, results->runs);
  return g_string_free (text, FALSE);
}

static double
get_slot_width (const Chart *self)
{
  return (self->plot->right - self->plot->left) / self->results->lanes->len;
}

static double
get_slot_centre (const Chart *self, guint index)
{
  return self->plot->left + (index + 0.5) * get_slot_width (self);
}

static double
get_y (const Chart *self, double ms)
{
  return self->plot->bottom - (self->plot->bottom - self->plot->top) * MAX (ms, 0) / self->top_ms;
}

static void
draw_lane_axis (Chart *self)
{
  const HlBenchmarkResults *results = self->results;
  double width = get_slot_width (self) - HL_PLOT_GAP * self->plot->em;
  int height = 0;

  self->plot->bottom = hl_plot_write (self->plot, HL_FACE_PLAIN, results->axis,
                                      (self->plot->left + self->plot->right) / 2,
                                      self->plot->bottom, self->plot->right - self->plot->left, -1);
  for (guint i = 0; i < results->lanes->len; i++)
    {
      g_autofree char *detail = hl_benchmark_results_describe_lane (results, i);
      const char *title = hl_benchmark_results_get_lane (results, i)->title;

      height =
          MAX (height, hl_plot_measure (self->plot, HL_FACE_STRONG, title, width).height
                           + hl_plot_measure (self->plot, HL_FACE_SMALL, detail, width).height);
    }
  self->plot->bottom = round (self->plot->bottom - height - 2 * HL_PLOT_GAP * self->plot->em);

  for (guint i = 0; i < results->lanes->len; i++)
    {
      g_autofree char *detail = hl_benchmark_results_describe_lane (results, i);
      double x = get_slot_centre (self, i);
      double y = hl_plot_write (self->plot, HL_FACE_STRONG,
                                hl_benchmark_results_get_lane (results, i)->title, x,
                                self->plot->bottom + HL_PLOT_GAP * self->plot->em, width, 1);

      hl_plot_write (self->plot, HL_FACE_SMALL, detail, x, y, width, 1);
    }
}

static double
get_tallest_ms (const Chart *self)
{
  double tallest = 0;

  for (guint i = 0; i < self->results->lanes->len; i++)
    tallest = MAX (tallest, self->scores[i].ms.mean + self->scores[i].ms.deviation);
  return tallest > 0 ? tallest : 1;
}

/* Ends the axis high enough for the figures above the tallest bar, with round ticks. */
static void
scale_time_axis (Chart *self)
{
  double height = MAX (self->plot->bottom - self->plot->top, 6 * self->plot->em);

  self->top_ms = get_tallest_ms (self) * height / (height - FIGURES_HEIGHT * self->plot->em);
  self->step = hl_plot_choose_step (self->plot, self->top_ms);
}

/* It leaves a gap for the figures above a bar. */
static void
draw_grid_line (const Chart *self, double y)
{
  double x = self->plot->left;

  for (guint i = 0; i < self->results->lanes->len; i++)
    {
      double above = get_y (self, self->scores[i].ms.mean + self->scores[i].ms.deviation) - y;
      double gap = MIN (get_slot_width (self), 1.2 * MAX_BAR_WIDTH * self->plot->em) / 2;

      if (above > 0 && above < FIGURES_HEIGHT * self->plot->em)
        {
          hl_plot_draw_line (self->plot, x, y, get_slot_centre (self, i) - gap, y, HL_PLOT_FAINT);
          x = get_slot_centre (self, i) + gap;
        }
    }
  hl_plot_draw_line (self->plot, x, y, self->plot->right, y, HL_PLOT_FAINT);
}

static void
draw_time_axis (const Chart *self)
{
  for (int i = 0; i * self->step <= self->top_ms; i++)
    {
      g_autofree char *tick =
          g_strdup_printf ("%'.*f", hl_plot_count_decimals (self->step, 1), i * self->step);
      double y = round (get_y (self, i * self->step)) + 0.5;

      if (i > 0)
        draw_grid_line (self, y);
      hl_plot_draw_tick (self->plot, y, tick);
    }
  hl_plot_draw_axes (self->plot, _ ("Mean kernel time (ms)"));
}

static void
draw_bar (const Chart *self, guint index)
{
  const HlScore *score = &self->scores[index];
  int decimals = hl_plot_count_decimals (score->ms.mean, 3);
  double slot = get_slot_width (self);
  double width = round (MIN (0.6 * slot, MAX_BAR_WIDTH * self->plot->em));
  double x = round (get_slot_centre (self, index)) + 0.5;
  double y = get_y (self, score->ms.mean);
  double high = get_y (self, score->ms.mean + score->ms.deviation);
  double low = get_y (self, score->ms.mean - score->ms.deviation);
  double cap = HL_PLOT_GAP * self->plot->em;
  g_autofree char *mean = g_strdup_printf (_ ("%'.*f ms"), decimals, score->ms.mean);
  g_autofree char *spread = g_strdup_printf ("± %'.*f", decimals, score->ms.deviation);
  /* Translators: how many times faster than sequential C. */
  g_autofree char *speed_up = g_strdup_printf (
      _ ("%'.*f× the speed of C"), hl_plot_count_decimals (score->speed_up, 2), score->speed_up);

  hl_plot_use_ink (self->plot, self->plot->style->bars, 1);
  cairo_rectangle (self->plot->cr, round (x - width / 2), y, width, self->plot->bottom - y);
  cairo_fill (self->plot->cr);

  hl_plot_draw_line (self->plot, x, high, x, low, 1);
  hl_plot_draw_line (self->plot, x - cap, high, x + cap, high, 1);
  hl_plot_draw_line (self->plot, x - cap, low, x + cap, low, 1);

  y = hl_plot_write (self->plot, HL_FACE_SMALL,
                     score->speed_up > 0 && index > 0 ? speed_up : spread, x,
                     high - HL_PLOT_GAP / 2 * self->plot->em, slot, -1);
  hl_plot_write (self->plot, HL_FACE_STRONG, mean, x, y, slot, -1);
}

void
hl_chart_draw (const HlBenchmarkResults *results,
               cairo_t *cr,
               double width,
               double height,
               const HlChartStyle *style)
{
  g_autofree HlScore *scores = g_new (HlScore, results->lanes->len);
  g_autofree char *conditions = describe_conditions (results);
  g_autofree char *note = g_strjoin (
      "\n", _ ("Error bars: ± one standard deviation. Warm-up runs and transfers are left out."),
      results->note, NULL);
  g_auto (HlPlot) plot = { 0 };
  Chart self = { results, &plot, scores };

  for (guint i = 0; i < results->lanes->len; i++)
    scores[i] = hl_benchmark_results_score (results, i);
  hl_plot_init (&plot, cr, width, height, style);
  plot.left = round ((get_tallest_ms (&self) < 0.1 ? 5.5 : 4.5) * plot.em) + 0.5;

  hl_plot_draw_captions (&plot, results->title, conditions, note);
  draw_lane_axis (&self);
  scale_time_axis (&self);
  draw_time_axis (&self);
  for (guint i = 0; i < results->lanes->len; i++)
    draw_bar (&self, i);
}

static void
draw_page (gconstpointer results,
           cairo_t *cr,
           double width,
           double height,
           const HlChartStyle *style)
{
  hl_chart_draw (results, cr, width, height, style);
}

gboolean
hl_chart_save (const HlBenchmarkResults *results,
               const char *path,
               HlBackup backup,
               GStrvBuilder *remarks,
               GError **error)
{
  return hl_chart_file_write (&(HlChartPage){ results->title, draw_page, results }, path, backup,
                              remarks, error);
}
