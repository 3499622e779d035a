/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/hl-cli.h"
#include "cli/hl-json.h"
#include "cli/hl-meter.h"
#include "engine/hl-measure.h"
#include "engine/hl-recipe-text.h"

#include <glib/gi18n-lib.h>

#define DEFAULT_RUNS 100
#define MAX_RUNS 1000000

typedef struct
{
  HlSize size;
  int runs;
  HlStats kernel, wall;
  const HlReport *report; /* of a last run that was read back */
} Result;

static gboolean
measure (HlPipeline *pipeline, const HlRecipe *recipe, Result *result, GError **error)
{
  g_autoptr (GArray) samples = hl_samples_new ();
  g_auto (HlMeter) meter = { _ ("Timing") };
  const HlMeasurePlan plan = { (guint) result->runs, .progress = hl_meter_get_progress (&meter) };

  if (!hl_measure_warm_up (pipeline, recipe, NULL, error)
      || !hl_measure (pipeline, recipe, &plan, samples, error))
    return FALSE;
  result->kernel = hl_samples_get_kernel_stats (samples, samples->len);
  result->wall = hl_samples_get_wall_stats (samples, samples->len);
  return TRUE;
}

static void
print_json (const Result *result, const HlRecipe *recipe)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();
  g_autofree char *steps = hl_recipe_to_words (recipe);

  hl_json_begin_object (json, NULL);
  hl_json_add_string (json, "steps", steps);
  hl_json_add_int (json, "width", result->size.width);
  hl_json_add_int (json, "height", result->size.height);
  hl_json_add_int (json, "runs", result->runs);
  hl_json_add_stats (json, "kernel_ms", &result->kernel);
  hl_json_add_stats (json, "wall_ms", &result->wall);
  hl_json_add_report (json, result->report);
  json_builder_end_object (json);
  hl_json_print (json);
}

static void
print_stats (const char *label, const HlStats *stats)
{
  g_print (_ ("%s: median %.3f ms, mean %.3f, least %.3f, 95th percentile %.3f\n"), label,
           stats->median, stats->mean, stats->min, stats->p95);
}

static void
print_text (const Result *result)
{
  const HlReport *report = result->report;

  g_print ("%s (%s), %s, %s\n", report->device.name, hl_device_type_get_name (report->device.type),
           hl_path_get_name (report->path), hl_storage_get_title (report->storage));
  g_print (
      ngettext ("%d × %d pixels, %d run\n", "%d × %d pixels, %d runs\n", (gulong) result->runs),
      result->size.width, result->size.height, result->runs);
  print_stats (_ ("Kernels"), &result->kernel);
  print_stats (_ ("Wall clock"), &result->wall);
  g_print (_ ("Upload %.3f ms, read-back %.3f ms. The last run:\n"), report->upload_ms,
           report->readback_ms);
  for (guint i = 0; i < report->timings->len; i++)
    {
      const HlTiming *timing = &g_array_index (report->timings, HlTiming, i);

      g_print ("  %-24s%10.3f ms\n", timing->name, timing->ms);
    }
}

static gboolean
bench (HlCli *cli, int runs, GError **error)
{
  g_autoptr (HlRecipe) recipe = hl_cli_get_recipe (cli, 1, error);
  g_autoptr (HlPicture) picture = NULL;
  g_autoptr (HlPipeline) pipeline = NULL;
  Result result = { .runs = runs };
  HlTarget target;
  HlQuery query = { HL_STAGE_FINAL, .once = TRUE };

  if (recipe == NULL
      || (picture = hl_cli_load (cli, cli->arguments[0], recipe, &target, error)) == NULL)
    return FALSE;
  pipeline = hl_pipeline_new (&target, picture->image);
  if (!measure (pipeline, recipe, &result, error))
    return FALSE;

  /* As in the measurement, steps that all change nothing are run nevertheless. */
  query.literal = hl_pipeline_is_idle (pipeline);
  /* The first read-back also sets its memory up. */
  for (int i = 0; i < 2; i++)
    {
      g_autoptr (HlImage) image = hl_pipeline_query (pipeline, recipe, &query, NULL, error);

      if (image == NULL)
        return FALSE;
    }
  result.size = hl_image_get_size (picture->image);
  result.report = hl_pipeline_get_report (pipeline);
  hl_cli_pass_on_report (result.report);
  if (cli->json)
    print_json (&result, recipe);
  else
    print_text (&result);
  return TRUE;
}

static gboolean
run (HlCli *cli, GError **error)
{
  g_autofree char *runs_text = NULL;
  int runs = DEFAULT_RUNS;
  const GOptionEntry entries[] = {
    { "runs", 0, 0, G_OPTION_ARG_STRING, &runs_text, N_ ("How many runs to time; by default 100"),
      "N" },
    { NULL },
  };

  return hl_cli_parse (cli, entries, 1, G_MAXUINT, error)
         && hl_param_parse_int ("--runs", runs_text, 1, MAX_RUNS, &runs, error)
         && bench (cli, runs, error);
}

const HlCommand hl_command_bench = {
  .name = "bench",
  .arguments = N_ ("IN [STEP…]"),
  .summary = N_ ("Time steps on an image"),
  .options = HL_CLI_DEVICE | HL_CLI_PATH | HL_CLI_RECIPE,
  .run = run,
};
