/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/hl-cli.h"
#include "cli/hl-json.h"
#include "cli/hl-meter.h"
#include "lab/profile/hl-benchmark.h"
#include "lab/profile/hl-sweep-chart.h"
#include "lab/profile/hl-sweep.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct
{
  char *over, *runs, *chart, *csv;
  gboolean against_copy;
} Options;

static void
options_clear (Options *self)
{
  g_free (self->over);
  g_free (self->runs);
  g_free (self->chart);
  g_free (self->csv);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static void
add_point (JsonBuilder *json, const HlSweepPoint *point)
{
  hl_json_begin_object (json, NULL);
  hl_json_add_string (json, "value", point->value);
  if (point->error != NULL)
    hl_json_add_string (json, "error", point->error);
  else
    {
      hl_json_add_int (json, "width", point->size.width);
      hl_json_add_int (json, "height", point->size.height);
      hl_json_add_stats (json, "kernel_ms", &point->kernel);
      hl_json_add_stats (json, "wall_ms", &point->wall);
      hl_json_add_double (json, "upload_ms", point->upload_ms);
      hl_json_add_double (json, "readback_ms", point->readback_ms);
      hl_json_add_double (json, "gb_per_s", point->speed);
      hl_json_add_double (json, "copy_gb_per_s", point->copy_speed);
    }
  json_builder_end_object (json);
}

static void
print_json (const HlSweepResults *results)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();

  hl_json_begin_object (json, NULL);
  hl_json_add_string (json, "over", results->over);
  hl_json_add_int (json, "runs", results->runs);
  hl_json_begin_array (json, "lines");
  for (guint line = 0; line < results->series->len; line++)
    {
      const HlSweepSeries *series = hl_sweep_results_get_series (results, line);
      const double crossover = hl_sweep_results_find_crossover (results, line);

      hl_json_begin_object (json, NULL);
      hl_json_add_string (json, "steps", series->text);
      hl_json_add_device (json, "device", &series->device);
      hl_json_add_string (json, "path", hl_path_get_name (series->path));
      if (!isnan (crossover))
        hl_json_add_double (json, "overtakes_at", round (crossover));
      hl_json_begin_array (json, "points");
      for (guint i = 0; i < series->points->len; i++)
        add_point (json, &g_array_index (series->points, HlSweepPoint, i));
      json_builder_end_array (json);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
  json_builder_end_object (json);
  hl_json_print (json);
}

static void
print_line (const HlSweepResults *results, guint line)
{
  const HlSweepSeries *series = hl_sweep_results_get_series (results, line);
  g_autofree char *crossover = hl_sweep_results_describe_crossover (results, line);

  g_print ("%s%s\n  %s (%s)\n", line > 0 ? "\n" : "", series->text, series->device.name,
           hl_device_type_get_name (series->device.type));
  for (guint i = 0; i < series->points->len; i++)
    {
      const HlSweepPoint *point = hl_sweep_results_get_timed (results, line, i);

      g_print ("  %s=%-10s ", results->over, (const char *) results->values->pdata[i]);
      if (point == NULL)
        g_print ("%s\n", _ ("cannot run"));
      else
        g_print (_ ("%9.3f ms, %9.3f with transfers, %5.1f %% of a copy’s speed\n"),
                 point->kernel.median, hl_sweep_point_get_total_ms (point),
                 point->copy_speed > 0 ? 100 * point->speed / point->copy_speed : 0);
    }
  if (crossover != NULL)
    g_print ("  %s\n", crossover);
}

/* Before the sweep, which may take long. */
static gboolean
check_options (const HlCli *cli, const Options *options, GError **error)
{
  if (options->over == NULL)
    return hl_fail (error, HL_ERROR_USAGE,
                    _ ("Say what to sweep over, as in --over 'sigma=1 2 4'"));
  if (options->chart != NULL && g_strcmp0 (options->chart, options->csv) == 0)
    return hl_fail (error, HL_ERROR_USAGE, _ ("The chart and the CSV file need different names"));
  return (options->chart == NULL || hl_chart_file_check_name (options->chart, error))
         && hl_cli_check_output (cli, options->chart, 1, error)
         && hl_cli_check_output (cli, options->csv, 1, error);
}

static gboolean
write_files (const HlSweepResults *results, const Options *options, HlBackup backup, GError **error)
{
  const HlSweepChart chart = { results, options->against_copy };
  g_autofree char *csv = hl_sweep_results_to_csv (results);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  const gboolean written =
      (options->csv == NULL
       || hl_file_write (options->csv, csv, strlen (csv), backup, builder, error))
      && (options->chart == NULL
          || hl_sweep_chart_save (&chart, options->chart, backup, builder, error));
  g_auto (GStrv) remarks = g_strv_builder_end (builder);

  hl_cli_pass_on (NULL, remarks);
  return written;
}

static gboolean
measure (HlSweep *sweep, GError **error)
{
  g_auto (HlMeter) meter = { _ ("Timing") };

  while (!hl_sweep_is_done (sweep))
    {
      hl_meter_update (&meter, hl_sweep_get_fraction (sweep));
      if (!hl_sweep_advance (sweep, NULL, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
report (const HlCli *cli, const HlSweepResults *results, const Options *options, GError **error)
{
  g_auto (GStrv) remarks = hl_sweep_results_list_remarks (results);

  hl_cli_pass_on (NULL, remarks);
  if (cli->json)
    print_json (results);
  for (guint i = 0; !cli->json && i < results->series->len; i++)
    print_line (results, i);
  if (!hl_sweep_results_has_times (results))
    return hl_fail (error, HL_ERROR_FAILED, "%s",
                    results->values->len > 1
                        ? _ ("No value could run")
                        : _ ("The value could not run. Several need spaces between them"));
  return write_files (results, options, cli->save.backup, error);
}

static gboolean
run (HlCli *cli, GError **error)
{
  g_auto (Options) options = { 0 };
  const GOptionEntry entries[] = {
    { "over", 0, 0, G_OPTION_ARG_FILENAME, &options.over,
      N_ ("A parameter, local-size or size, and its values, as in 'sigma=1 2 4'"), N_ ("VALUES") },
    { "runs", 0, 0, G_OPTION_ARG_STRING, &options.runs,
      N_ ("How many runs to time for each point; by default 10"), "N" },
    { "chart", 0, 0, G_OPTION_ARG_FILENAME, &options.chart,
      N_ ("Draw the lines into a PDF, SVG or PNG file"), N_ ("FILE") },
    { "against-copy", 0, 0, G_OPTION_ARG_NONE, &options.against_copy,
      N_ ("Chart their throughput beside that of a plain copy"), NULL },
    { "csv", 0, 0, G_OPTION_ARG_FILENAME, &options.csv, N_ ("Write a row for each point"),
      N_ ("FILE") },
    { NULL },
  };
  g_autoptr (HlSweepRequest) request = NULL;
  g_autoptr (HlPicture) picture = NULL;
  g_autoptr (HlSweep) sweep = NULL;
  int runs = HL_SWEEP_DEFAULT_RUNS;

  if (!hl_cli_parse (cli, entries, 2, G_MAXUINT, error)
      || !hl_param_parse_int ("--runs", options.runs, 1, HL_MAX_RUNS, &runs, error)
      || !check_options (cli, &options, error)
      || (request = hl_sweep_request_new ((const char *const *) cli->arguments + 1, options.over,
                                          &cli->wish, NULL, error))
             == NULL
      || (picture = hl_load_file (cli->arguments[0], NULL, error)) == NULL)
    return FALSE;
  hl_cli_pass_on (cli->arguments[0], picture->remarks);

  sweep = hl_sweep_new (g_steal_pointer (&request), picture->image, hl_cli_get_devices (cli),
                        (guint) runs, error);
  return sweep != NULL && measure (sweep, error)
         && report (cli, hl_sweep_get_results (sweep), &options, error);
}

const HlCommand hl_command_sweep = {
  .name = "sweep",
  .arguments = N_ ("IN 'STEPS'…"),
  .summary = N_ ("Time lines of steps over a range of values"),
  .options = HL_CLI_DEVICE | HL_CLI_PATH | HL_CLI_BACKUP,
  .run = run,
};
