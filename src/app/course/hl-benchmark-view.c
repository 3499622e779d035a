/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "app/course/hl-benchmark-view.h"

#include "app/widgets/hl-quantity.h"
#include "app/widgets/hl-widgets.h"
#include "lab/profile/hl-chart.h"
#include "lab/profile/hl-sweep-chart.h"

#include <glib/gi18n.h>

/* A sweep with more values has no table, which would be wider than the page. */
#define MAX_TABLE_VALUES 8

struct _HlBenchmarkView
{
  GtkBox parent_instance;

  GtkDrawingArea *chart;
  GtkGrid *table;
  GtkLabel *remarks;

  HlBenchmarkResults *results; /* at most one of these two is set */
  HlSweepResults *sweep;
  gboolean against_copy;
};

G_DEFINE_FINAL_TYPE (HlBenchmarkView, hl_benchmark_view, GTK_TYPE_BOX)

enum
{
  NAME,
  MEAN,
  SPREAD,
  THROUGHPUT,
  UPLOAD,
  READBACK,
  SPEED_UP,
  N_COLUMNS,
};

static const char *const headings[N_COLUMNS] = {
  NULL,          N_ ("Mean"),      N_ ("Spread"),   N_ ("Throughput"),
  N_ ("Upload"), N_ ("Read-back"), N_ ("Speed-up"),
};

static HlChartInk
get_ink (GtkWidget *widget)
{
  const GdkRGBA colour = hl_widget_get_colour (widget);

  return (HlChartInk){ colour.red, colour.green, colour.blue };
}

static void
draw_chart (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  HlBenchmarkView *self = data;
  PangoContext *pango = gtk_widget_get_pango_context (GTK_WIDGET (area));
  HlChartStyle style = { get_ink (data), get_ink (GTK_WIDGET (area)),
                         pango_context_get_font_description (pango) };

  if (self->results != NULL)
    hl_chart_draw (self->results, cr, width, height, &style);
  if (self->sweep != NULL)
    hl_sweep_chart_draw (&(HlSweepChart){ self->sweep, self->against_copy }, cr, width, height,
                         &style);
}

/* Labels are kept from one update to the next, so that a screen reader keeps its place. */
static void
set_cell (HlBenchmarkView *self, int column, int row, const char *text)
{
  GtkWidget *label = gtk_grid_get_child_at (self->table, column, row);

  if (label == NULL)
    {
      label = g_object_new (GTK_TYPE_LABEL, "xalign", column == NAME ? 0.0 : 1.0, "hexpand", TRUE,
                            "wrap", column == NAME, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
      gtk_widget_add_css_class (label, row == 0 ? "caption-heading" : "numeric");
      gtk_grid_attach (self->table, label, column, row, 1, 1);
    }
  gtk_label_set_text (GTK_LABEL (label), text);
}

/* Fills a lane's row in, and appends it to @spoken. */
static void
show_lane (HlBenchmarkView *self, guint index, int n_columns, GString *spoken)
{
  const HlLane *lane = hl_benchmark_results_get_lane (self->results, index);
  HlScore score = hl_benchmark_results_score (self->results, index);
  gboolean transfers = lane->storage != HL_STORAGE_HOST;
  g_autofree char *detail = hl_benchmark_results_describe_lane (self->results, index);
  g_autofree char *spread = hl_quantity_ms (score.ms.deviation);
  char *cells[N_COLUMNS] = {
    [NAME] = g_strdup_printf ("%s (%s)", lane->title, detail),
    [MEAN] = hl_quantity_ms (score.ms.mean),
    [SPREAD] = g_strconcat ("± ", spread, NULL),
    [THROUGHPUT] = g_strdup_printf (_ ("%.*f GB/s"), score.gigabytes_per_second < 1 ? 3 : 1,
                                    score.gigabytes_per_second),
    [UPLOAD] = transfers ? hl_quantity_ms (lane->upload_ms) : g_strdup ("–"),
    [READBACK] = transfers ? hl_quantity_ms (lane->readback_ms) : g_strdup ("–"),
    [SPEED_UP] = score.speed_up > 0 ? hl_quantity_ratio (score.speed_up) : g_strdup ("–"),
  };

  g_string_append_printf (spoken, "%s: %s %s. ", cells[NAME], cells[MEAN], cells[SPREAD]);
  for (int column = 0; column < N_COLUMNS; column++)
    {
      if (column < n_columns)
        set_cell (self, column, (int) index + 1, cells[column]);
      g_free (cells[column]);
    }
}

static void
clear_table (HlBenchmarkView *self)
{
  while (gtk_widget_get_first_child (GTK_WIDGET (self->table)) != NULL)
    gtk_grid_remove_row (self->table, 0);
}

static void
show_chart (HlBenchmarkView *self, const char *title, const char *spoken)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->chart), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  title, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, spoken, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self->chart));
  gtk_widget_set_visible (GTK_WIDGET (self->table),
                          gtk_widget_get_first_child (GTK_WIDGET (self->table)) != NULL);
}

void
hl_benchmark_view_set_results (HlBenchmarkView *self, const HlBenchmarkResults *results)
{
  g_autoptr (HlBenchmarkResults) old = self->results;
  g_autoptr (GString) spoken = g_string_new (NULL);
  g_autofree char *remarks = g_strjoinv ("\n", (GStrv) results->remarks->pdata);
  int n_columns =
      N_COLUMNS - (hl_benchmark_results_get_lane (results, 0)->path != HL_PATH_REFERENCE);

  self->results = hl_benchmark_results_copy (results);
  if (old == NULL || old->title != results->title || old->lanes->len != results->lanes->len)
    clear_table (self);
  g_clear_pointer (&self->sweep, hl_sweep_results_free);

  set_cell (self, NAME, 0, results->axis);
  for (int column = MEAN; column < n_columns; column++)
    set_cell (self, column, 0, _ (headings[column]));
  for (guint i = 0; i < results->lanes->len; i++)
    show_lane (self, i, n_columns, spoken);
  hl_label_show_text (self->remarks, remarks);
  show_chart (self, results->title, spoken->str);
}

static char *
describe_point (HlBenchmarkView *self, const HlSweepPoint *point)
{
  if (point == NULL || (self->against_copy && point->copy_speed == 0))
    return g_strdup ("–");
  if (self->against_copy)
    return g_strdup_printf (_ ("%.1f %%"), 100 * point->speed / point->copy_speed);
  return hl_quantity_ms (point->kernel.median);
}

static void
show_sweep (HlBenchmarkView *self)
{
  const HlSweepResults *sweep = self->sweep;
  const gboolean has_table = sweep->values->len <= MAX_TABLE_VALUES;
  g_autofree char *title = hl_sweep_chart_get_title (&(HlSweepChart){ sweep, self->against_copy });
  g_auto (GStrv) sentences = hl_sweep_results_list_remarks (sweep);
  g_autofree char *remarks = g_strjoinv ("\n", sentences);
  g_autoptr (GString) spoken = g_string_new (NULL);

  if (has_table)
    set_cell (self, NAME, 0, self->against_copy ? _ ("Share of copy speed") : _ ("Kernel time"));
  for (guint line = 0; line < sweep->series->len; line++)
    for (guint i = 0; i < sweep->values->len; i++)
      {
        const char *steps = hl_sweep_results_get_series (sweep, line)->text;
        const char *value = sweep->values->pdata[i];
        g_autofree char *cell = describe_point (self, hl_sweep_results_get_timed (sweep, line, i));

        g_string_append_printf (spoken, "%s, %s: %s. ", steps, value, cell);
        if (!has_table)
          continue;
        set_cell (self, NAME, (int) line + 1, steps);
        set_cell (self, (int) i + 1, 0, value);
        set_cell (self, (int) i + 1, (int) line + 1, cell);
      }
  hl_label_show_text (self->remarks, remarks);
  show_chart (self, title, spoken->str);
}

void
hl_benchmark_view_set_sweep (HlBenchmarkView *self, const HlSweepResults *results)
{
  g_autoptr (HlSweepResults) old = self->sweep;

  self->sweep = hl_sweep_results_copy (results);
  if (old == NULL || old->series->len != results->series->len
      || old->values->len != results->values->len)
    clear_table (self);
  g_clear_pointer (&self->results, hl_benchmark_results_free);
  show_sweep (self);
}

void
hl_benchmark_view_set_against_copy (HlBenchmarkView *self, gboolean against_copy)
{
  self->against_copy = against_copy;
  if (self->sweep != NULL)
    show_sweep (self);
}

gboolean
hl_benchmark_view_save (HlBenchmarkView *self,
                        const char *path,
                        HlBackup backup,
                        GStrvBuilder *remarks,
                        GError **error)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);
  g_autofree char *csv = NULL;

  if (g_str_has_suffix (lower, ".csv"))
    {
      csv = self->sweep != NULL ? hl_sweep_results_to_csv (self->sweep)
                                : hl_benchmark_results_to_csv (self->results);
      return hl_file_write (path, csv, strlen (csv), backup, remarks, error);
    }
  if (self->sweep != NULL)
    return hl_sweep_chart_save (&(HlSweepChart){ self->sweep, self->against_copy }, path, backup,
                                remarks, error);
  return hl_chart_save (self->results, path, backup, remarks, error);
}

static void
hl_benchmark_view_finalize (GObject *object)
{
  g_clear_pointer (&HL_BENCHMARK_VIEW (object)->results, hl_benchmark_results_free);
  g_clear_pointer (&HL_BENCHMARK_VIEW (object)->sweep, hl_sweep_results_free);

  G_OBJECT_CLASS (hl_benchmark_view_parent_class)->finalize (object);
}

static void
hl_benchmark_view_class_init (HlBenchmarkViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hl_benchmark_view_finalize;

  gtk_widget_class_set_template_from_resource (
      widget_class, "/org/halation/Halation/course/hl-benchmark-view.ui");
  gtk_widget_class_bind_template_child (widget_class, HlBenchmarkView, chart);
  gtk_widget_class_bind_template_child (widget_class, HlBenchmarkView, table);
  gtk_widget_class_bind_template_child (widget_class, HlBenchmarkView, remarks);
}

static void
hl_benchmark_view_init (HlBenchmarkView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->chart, draw_chart, self, NULL);
}
