/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/hl-cli.h"
#include "cli/hl-json.h"
#include "cli/hl-meter.h"
#include "lab/hl-coursework.h"

#include <glib/gi18n-lib.h>

static void
print_json (const HlCourseworkOptions *options, const HlBenchmarkResults *results)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();

  hl_json_begin_object (json, NULL);
  hl_json_add_device (json, "device", &hl_benchmark_results_get_lane (results, 0)->device);
  hl_json_add_int (json, "width", results->size.width);
  hl_json_add_int (json, "height", results->size.height);
  hl_json_add_int (json, "threshold", options->threshold);
  hl_json_add_int (json, "runs", results->runs);

  hl_json_begin_array (json, "files");
  for (guint i = 0; i < HL_N_COURSEWORK_FILES; i++)
    {
      g_autofree char *path = hl_coursework_get_path (options->folder, i);

      hl_json_add_string (json, NULL, path);
    }
  json_builder_end_array (json);

  hl_json_begin_array (json, "blurs");
  for (guint i = 0; i < results->lanes->len; i++)
    {
      HlScore score = hl_benchmark_results_score (results, i);

      hl_json_begin_object (json, NULL);
      hl_json_add_string (json, "step", hl_benchmark_results_get_lane (results, i)->words);
      hl_json_add_stats (json, "kernel_ms", &score.ms);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
  json_builder_end_object (json);
  hl_json_print (json);
}

static void
print_times (const HlBenchmarkResults *results)
{
  const HlDeviceInfo *device = &hl_benchmark_results_get_lane (results, 0)->device;

  g_print ("\n%s (%s)\n%s\n", device->name, hl_device_type_get_name (device->type), results->note);
  for (guint i = 0; i < results->lanes->len; i++)
    {
      const HlLane *lane = hl_benchmark_results_get_lane (results, i);
      HlStats ms = hl_benchmark_results_score (results, i).ms;

      g_print ("%10.3f ± %.3f ms  %s, %s\n", ms.mean, ms.deviation, lane->title, lane->detail);
    }
}

static gboolean
write_files (HlCli *cli, HlCoursework *coursework, const char *folder, GError **error)
{
  g_auto (HlMeter) meter = { _ ("Timing the blurs") };
  guint shown = 0;

  while (shown < HL_N_COURSEWORK_FILES)
    {
      double fraction = hl_benchmark_get_fraction (hl_coursework_get_benchmark (coursework));
      g_auto (GStrv) remarks = NULL;
      gboolean ok;

      if (fraction > 0)
        hl_meter_update (&meter, fraction);
      ok = hl_coursework_advance (coursework, NULL, error);
      remarks = hl_coursework_take_remarks (coursework);
      if (*remarks != NULL)
        hl_meter_clear (&meter);
      hl_cli_pass_on (folder, remarks);
      if (!ok)
        return FALSE;

      for (; shown < hl_coursework_count_written (coursework); shown++)
        {
          g_autofree char *path = hl_coursework_get_path (folder, shown);
          g_autofree char *name = g_filename_display_name (path);

          hl_meter_clear (&meter);
          if (!cli->json)
            g_print ("%s\n", name);
        }
    }
  return TRUE;
}

static gboolean
parse_options (HlCli *cli, HlCourseworkOptions *options, GError **error)
{
  g_autofree char *threshold_text = NULL;
  g_autofree char *runs_text = NULL;
  int runs = HL_DEFAULT_RUNS;
  const GOptionEntry entries[] = {
    { "threshold", 0, 0, G_OPTION_ARG_STRING, &threshold_text,
      N_ ("The bloom’s threshold, 0..255; by default 180"), "T" },
    { "runs", 0, 0, G_OPTION_ARG_STRING, &runs_text,
      N_ ("How often to time each blur; by default 1000"), "N" },
    { NULL },
  };
  double threshold = HL_DEFAULT_THRESHOLD;

  if (!hl_cli_parse (cli, entries, 2, 2, error)
      || (threshold_text != NULL
          && !hl_assignment_parse_threshold (threshold_text, TRUE, &threshold, error))
      || !hl_param_parse_int ("--runs", runs_text, 1, HL_MAX_RUNS, &runs, error))
    return FALSE;

  *options = (HlCourseworkOptions){ .folder = cli->arguments[1],
                                    .source_path = cli->arguments[0],
                                    .threshold = (int) threshold,
                                    .runs = (guint) runs,
                                    .backup = cli->save.backup };
  return TRUE;
}

static gboolean
run (HlCli *cli, GError **error)
{
  g_autoptr (HlRecipe) no_steps = hl_recipe_new ();
  g_autoptr (HlPicture) source = NULL;
  g_autoptr (HlCoursework) coursework = NULL;
  HlCourseworkOptions options = { 0 };
  const HlBenchmarkResults *results;
  HlTarget target;

  if (!parse_options (cli, &options, error))
    return FALSE;
  cli->wish.has_path = TRUE;
  cli->wish.path = HL_PATH_TEXTBOOK;
  source = hl_cli_load (cli, options.source_path, no_steps, &target, error);
  if (source == NULL)
    return FALSE;

  coursework = hl_coursework_new (source->image, target.device, &options, error);
  if (coursework == NULL || !write_files (cli, coursework, options.folder, error))
    return FALSE;

  results = hl_benchmark_get_results (hl_coursework_get_benchmark (coursework));
  if (cli->json)
    print_json (&options, results);
  else
    print_times (results);
  return TRUE;
}

const HlCommand hl_command_coursework = {
  .name = "coursework",
  .arguments = N_ ("IN DIR"),
  .summary = N_ ("Write the assignment’s twelve files, Task1a.bmp to Task4d.bmp"),
  .options = HL_CLI_DEVICE | HL_CLI_BACKUP,
  .run = run,
};
