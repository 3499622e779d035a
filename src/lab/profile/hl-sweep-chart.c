/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/profile/hl-sweep-chart.h"

#include "lab/profile/hl-line-chart.h"

#include <glib/gi18n-lib.h>
#include <math.h>

char *
hl_sweep_chart_get_title (const HlSweepChart *self)
{
  if (self->results->kind == HL_SWEEP_SIZE)
    return g_strdup (self->against_copy ? _ ("Throughput against size") : _ ("Time against size"));
  /* Translators: the name of a parameter. */
  return g_strdup_printf (self->against_copy ? _ ("Throughput against %s")
                                             : _ ("Kernel time against %s"),
                          self->results->over);
}

static gboolean
shows_transfers (const HlSweepChart *self)
{
  return self->results->kind == HL_SWEEP_SIZE && !self->against_copy;
}

static gboolean
is_first_on_device (const HlSweepResults *results, guint line)
{
  for (guint i = 0; i < line; i++)
    if (hl_sweep_results_get_series (results, i)->device.index
        == hl_sweep_results_get_series (results, line)->device.index)
      return FALSE;
  return TRUE;
}

static char *
name_device (const HlDeviceInfo *device)
{
  if (device->index < 0)
    return g_strdup (_ ("Sequential C"));
  return g_strdup_printf ("%s %d", hl_device_type_get_name (device->type), device->index);
}

static char *
describe_conditions (const HlSweepResults *results)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < results->series->len; i++)
    if (is_first_on_device (results, i))
      {
        const HlDeviceInfo *device = &hl_sweep_results_get_series (results, i)->device;
        g_autofree char *name = name_device (device);

        g_string_append_printf (text, "%s: %s\n", name, device->name);
      }
  if (results->kind != HL_SWEEP_SIZE)
    g_string_append_printf (text, _ ("%d × %d pixels. "), results->size.width,
                            results->size.height);
  g_string_append_printf (text,
                          g_dngettext (GETTEXT_PACKAGE, "Each point is %'u run.",
                                       "Each point is the median of %'u runs.", results->runs),
                          results->runs);
  return g_string_free (text, FALSE);
}

static const char *
get_note (const HlSweepChart *self)
{
  if (self->against_copy)
    return _ (
        "As if the input were read once and the output written once. Transfers are left out.");
  if (shows_transfers (self))
    return _ ("Solid: kernels alone, with bars from the fastest run to the 95th percentile. "
              "Dashed: with upload and read-back.");
  return _ ("Error bars: from the fastest run to the 95th percentile. Transfers are left out.");
}

static char *
label_line (const HlSweepChart *self, guint line)
{
  const HlSweepSeries *series = hl_sweep_results_get_series (self->results, line);
  g_autofree char *device = name_device (&series->device);
  g_autofree char *crossover =
      shows_transfers (self) ? hl_sweep_results_describe_crossover (self->results, line) : NULL;

  return crossover != NULL ? g_strdup_printf ("%s (%s): %s", series->text, device, crossover)
                           : g_strdup_printf ("%s (%s)", series->text, device);
}

static void
add_line (const HlSweepChart *self, HlLineChart *chart, guint line)
{
  HlCurve *curve = hl_line_chart_add (chart, label_line (self, line), line, HL_STROKE_SOLID);

  for (guint i = 0; i < chart->values->len; i++)
    {
      const HlSweepPoint *point = hl_sweep_results_get_timed (self->results, line, i);

      if (point != NULL && self->against_copy)
        curve->points[i].y = point->speed;
      else if (point != NULL)
        curve->points[i] =
            (HlCurvePoint){ point->kernel.median, point->kernel.min, point->kernel.p95 };
    }
}

static void
add_transfers (const HlSweepResults *results, HlLineChart *chart, guint line)
{
  HlCurve *curve = hl_line_chart_add (chart, NULL, line, HL_STROKE_DASHED);
  const double crossover = hl_sweep_results_find_crossover (results, line);

  curve->mark = isfinite (crossover) ? crossover : 0;
  for (guint i = 0; i < chart->values->len; i++)
    {
      const HlSweepPoint *point = hl_sweep_results_get_timed (results, line, i);

      if (point != NULL)
        curve->points[i].y = hl_sweep_point_get_total_ms (point);
    }
}

static void
add_copy (const HlSweepResults *results, HlLineChart *chart, guint first_line)
{
  const HlDeviceInfo *device = &hl_sweep_results_get_series (results, first_line)->device;
  g_autofree char *name = name_device (device);
  /* Translators: a device, such as "GPU 0". */
  HlCurve *curve = hl_line_chart_add (chart, g_strdup_printf (_ ("A plain copy (%s)"), name),
                                      first_line, HL_STROKE_DOTTED);

  for (guint line = first_line; line < results->series->len; line++)
    for (guint i = 0; i < chart->values->len; i++)
      {
        const HlSweepPoint *point = hl_sweep_results_get_timed (results, line, i);

        if (point != NULL
            && hl_sweep_results_get_series (results, line)->device.index == device->index)
          curve->points[i].y = point->copy_speed;
      }
}

void
hl_sweep_chart_draw (const HlSweepChart *self,
                     cairo_t *cr,
                     double width,
                     double height,
                     const HlChartStyle *style)
{
  const HlSweepResults *results = self->results;
  g_autofree char *title = hl_sweep_chart_get_title (self);
  g_autofree char *conditions = describe_conditions (results);
  g_auto (HlLineChart) chart = { 0 };
  g_auto (HlPlot) plot = { 0 };

  hl_line_chart_init (&chart, results->values, results->axis,
                      self->against_copy       ? _ ("Throughput (GB/s)")
                      : shows_transfers (self) ? _ ("Time (ms)")
                                               : _ ("Kernel time (ms)"));
  for (guint i = 0; i < results->series->len; i++)
    add_line (self, &chart, i);
  for (guint i = 0; i < results->series->len; i++)
    if (self->against_copy && is_first_on_device (results, i))
      add_copy (results, &chart, i);
    else if (shows_transfers (self) && hl_sweep_results_get_series (results, i)->device.index >= 0)
      add_transfers (results, &chart, i);

  hl_plot_init (&plot, cr, width, height, style);
  hl_plot_draw_captions (&plot, title, conditions, get_note (self));
  hl_line_chart_draw (&chart, &plot);
}

static void
draw_page (gconstpointer self, cairo_t *cr, double width, double height, const HlChartStyle *style)
{
  hl_sweep_chart_draw (self, cr, width, height, style);
}

gboolean
hl_sweep_chart_save (const HlSweepChart *self,
                     const char *path,
                     HlBackup backup,
                     GStrvBuilder *remarks,
                     GError **error)
{
  g_autofree char *title = hl_sweep_chart_get_title (self);

  return hl_chart_file_write (&(HlChartPage){ title, draw_page, self }, path, backup, remarks,
                              error);
}
