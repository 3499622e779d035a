/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/profile/hl-sweep-results.h"

#include "core/hl-text.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static void
clear_series (gpointer data)
{
  g_array_unref (((HlSweepSeries *) data)->points);
}

HlSweepResults *
hl_sweep_results_new (void)
{
  HlSweepResults *self = g_new0 (HlSweepResults, 1);

  self->values = g_ptr_array_new ();
  self->series = g_array_new (FALSE, FALSE, sizeof (HlSweepSeries));
  self->remarks = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_array_set_clear_func (self->series, clear_series);
  return self;
}

HlSweepResults *
hl_sweep_results_copy (const HlSweepResults *self)
{
  HlSweepResults *copy = hl_sweep_results_new ();

  *copy = (HlSweepResults){ self->kind, self->over,   self->axis,   self->size,
                            self->runs, copy->values, copy->series, copy->remarks };
  g_ptr_array_extend (copy->values, self->values, NULL, NULL);
  for (guint i = 0; i < self->series->len; i++)
    {
      HlSweepSeries series = *hl_sweep_results_get_series (self, i);

      series.points = g_array_copy (series.points);
      g_array_append_val (copy->series, series);
    }
  for (guint i = 0; i < self->remarks->len; i++)
    g_ptr_array_add (copy->remarks, g_strdup (self->remarks->pdata[i]));
  return copy;
}

void
hl_sweep_results_free (HlSweepResults *self)
{
  g_ptr_array_unref (self->values);
  g_array_unref (self->series);
  g_ptr_array_unref (self->remarks);
  g_free (self);
}

const HlSweepPoint *
hl_sweep_results_get_timed (const HlSweepResults *self, guint line, guint value)
{
  const GArray *points = hl_sweep_results_get_series (self, line)->points;

  return value < points->len && g_array_index (points, HlSweepPoint, value).error == NULL
             ? &g_array_index (points, HlSweepPoint, value)
             : NULL;
}

gboolean
hl_sweep_results_has_times (const HlSweepResults *self)
{
  for (guint line = 0; line < self->series->len; line++)
    for (guint value = 0; value < self->values->len; value++)
      if (hl_sweep_results_get_timed (self, line, value) != NULL)
        return TRUE;
  return FALSE;
}

/* How a line stands to its baseline at one size. */
typedef struct
{
  double side;
  double lead; /* the logarithm of its speed-up */
} Standing;

static int
compare_sides (gconstpointer a, gconstpointer b)
{
  return (int) (((const Standing *) a)->side - ((const Standing *) b)->side);
}

double
hl_sweep_results_find_crossover (const HlSweepResults *self, guint line)
{
  const int baseline = hl_sweep_results_get_series (self, line)->baseline;
  g_autoptr (GArray) standings = g_array_new (FALSE, FALSE, sizeof (Standing));
  const Standing *all;
  guint ahead;

  for (guint i = 0; baseline >= 0 && i < self->values->len; i++)
    {
      const HlSweepPoint *own = hl_sweep_results_get_timed (self, line, i);
      const HlSweepPoint *other = hl_sweep_results_get_timed (self, (guint) baseline, i);

      if (own != NULL && other != NULL && own->kernel.median > 0 && other->kernel.median > 0)
        g_array_append_vals (
            standings,
            &(Standing){ MAX (own->size.width, own->size.height),
                         log (other->kernel.median / hl_sweep_point_get_total_ms (own)) },
            1);
    }
  if (standings->len == 0)
    return NAN;

  g_array_sort (standings, compare_sides);
  all = (const Standing *) standings->data;
  for (ahead = standings->len; ahead > 0 && all[ahead - 1].lead > 0;)
    ahead--;
  if (ahead == 0 || ahead == standings->len)
    return ahead == 0 ? 0 : INFINITY;
  return all[ahead - 1].side
         * pow (all[ahead].side / all[ahead - 1].side,
                all[ahead - 1].lead / (all[ahead - 1].lead - all[ahead].lead));
}

char *
hl_sweep_results_describe_crossover (const HlSweepResults *self, guint line)
{
  const double side = hl_sweep_results_find_crossover (self, line);

  if (isnan (side))
    return NULL;
  if (side == 0)
    return g_strdup (_ ("ahead of sequential C at every size"));
  if (isinf (side))
    return g_strdup (_ ("behind sequential C at the largest size"));
  return g_strdup_printf (_ ("overtakes sequential C at a side of about %.0f"), side);
}

GStrv
hl_sweep_results_list_remarks (const HlSweepResults *self)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint i = 0; i < self->remarks->len; i++)
    g_strv_builder_add (builder, self->remarks->pdata[i]);
  for (guint line = 0; line < self->series->len; line++)
    {
      const HlSweepSeries *series = hl_sweep_results_get_series (self, line);

      for (guint i = 0; i < series->points->len; i++)
        {
          const HlSweepPoint *point = &g_array_index (series->points, HlSweepPoint, i);
          g_autofree char *remark = NULL;

          if (point->error == NULL)
            continue;
          /* Translators: steps, a parameter with its value, and an error message. */
          remark = g_strdup_printf (_ ("“%s” cannot run with %s=%s: %s"), series->text, self->over,
                                    point->value, point->error);
          g_strv_builder_add (builder, remark);
        }
    }
  return g_strv_builder_end (builder);
}

static void
append_point (GString *csv, const HlSweepResults *self, const HlSweepPoint *point)
{
  const double figures[] = { point->kernel.median, point->kernel.mean, point->kernel.min,
                             point->kernel.max,    point->kernel.p95,  point->kernel.deviation,
                             point->upload_ms,     point->readback_ms, point->speed,
                             point->copy_speed };
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  double number;

  if (hl_text_parse_number (point->value, &number))
    g_string_append_printf (csv, "%s,", g_ascii_formatd (text, sizeof text, "%.15g", number));
  else
    hl_text_append_cell (csv, point->value);
  if (point->error == NULL)
    g_string_append_printf (csv, "%d,%d,%u,", point->size.width, point->size.height, self->runs);
  else
    g_string_append (csv, ",,,");
  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    g_string_append_printf (
        csv, "%s,",
        point->error == NULL ? g_ascii_formatd (text, sizeof text, "%.6f", figures[i]) : "");
  hl_text_append_cell (csv, point->error != NULL ? point->error : "");
  csv->str[csv->len - 1] = '\n';
}

char *
hl_sweep_results_to_csv (const HlSweepResults *self)
{
  GString *csv = g_string_new (
      "steps,device,device_type,path,over,value,width,height,runs,median_ms,mean_ms,min_ms,max_ms,"
      "p95_ms,deviation_ms,upload_ms,readback_ms,gb_per_s,copy_gb_per_s,error\n");

  for (guint line = 0; line < self->series->len; line++)
    {
      const HlSweepSeries *series = hl_sweep_results_get_series (self, line);

      for (guint i = 0; i < series->points->len; i++)
        {
          hl_text_append_cell (csv, series->text);
          hl_text_append_cell (csv, series->device.name);
          g_string_append_printf (csv, "%s,%s,", hl_device_type_get_name (series->device.type),
                                  hl_path_get_name (series->path));
          hl_text_append_cell (csv, self->over);
          append_point (csv, self, &g_array_index (series->points, HlSweepPoint, i));
        }
    }
  return g_string_free (csv, FALSE);
}
