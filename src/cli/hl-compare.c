/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "cli/hl-cli.h"
#include "cli/hl-json.h"
#include "cli/hl-meter.h"
#include "core/hl-remarks.h"
#include "engine/hl-recipe-text.h"
#include "lab/compare/hl-recipe-comparison.h"

#include <glib/gi18n-lib.h>

#define DEFAULT_RUNS 20
#define DEFAULT_ENOUGH_MS 2000
#define MAX_RUNS 1000000

typedef struct
{
  int tolerance;
  int runs; /* 0 if not given */
  char *difference;
} Options;

static gboolean
measure (HlPipeline *pipeline,
         const HlRecipe *const recipes[2],
         int runs,
         HlRecipeTimes times[2],
         GError **error)
{
  g_auto (HlMeter) meter = { _ ("Timing") };
  const HlMeasurePlan plan = {
    .runs = runs > 0 ? (guint) runs : DEFAULT_RUNS,
    .enough_ms = runs > 0 ? 0 : DEFAULT_ENOUGH_MS,
    .progress = hl_meter_get_progress (&meter),
  };

  return hl_recipes_time (pipeline, recipes, &plan, times, error);
}

static void
print_json (const HlComparison *comparison,
            const HlRecipe *const recipes[2],
            const HlRecipeTimes times[2],
            const HlReport *report)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();

  hl_json_begin_object (json, NULL);
  hl_json_add_boolean (json, "same", comparison->same);
  hl_json_add_difference (json, comparison->same_size ? &comparison->difference : NULL);
  hl_json_add_causes (json, comparison->diagnosis.causes);
  hl_json_add_string (json, "diagnosis", comparison->diagnosis.advice);
  for (int side = 0; side < 2; side++)
    {
      g_autofree char *steps = hl_recipe_to_words (recipes[side]);

      hl_json_begin_object (json, side == 0 ? "a" : "b");
      hl_json_add_string (json, "steps", steps);
      hl_json_add_int (json, "runs", times[side].runs);
      hl_json_add_stats (json, "kernel_ms", &times[side].kernel);
      hl_json_add_stats (json, "wall_ms", &times[side].wall);
      json_builder_end_object (json);
    }
  hl_json_add_double (json, "speed_up", hl_recipes_get_speed_up (times));
  hl_json_add_device (json, "device", &report->device);
  hl_json_add_string (json, "path", hl_path_get_name (report->path));
  json_builder_end_object (json);
  hl_json_print (json);
}

static void
print_text (const HlComparison *comparison,
            const HlRecipe *const recipes[2],
            const HlRecipeTimes times[2])
{
  g_autofree char *pixels = hl_comparison_describe (comparison);
  g_auto (GStrv) causes = hl_causes_get_names (comparison->diagnosis.causes);
  g_autofree char *list = g_strjoinv (", ", causes);
  double speed_up = hl_recipes_get_speed_up (times);

  g_print ("%s", comparison->same ? _ ("The same") : _ ("The first differs from the second"));
  if (*causes != NULL)
    g_print (" (%s)\n  %s", list, comparison->diagnosis.advice);
  g_print ("\n  %s\n\n", pixels);
  for (int side = 0; side < 2; side++)
    {
      g_autofree char *steps = hl_recipe_to_words (recipes[side]);

      g_print ("%10.3f ms  %s\n", times[side].kernel.median, steps);
    }
  if (speed_up >= 1)
    g_print (_ ("The first is %.2f times as fast.\n"), speed_up);
  else if (speed_up < 1)
    g_print (_ ("The first takes %.2f times as long.\n"), 1 / speed_up);
}

static gboolean
save_difference (HlCli *cli, const HlComparison *comparison, const char *path, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (HlImage) image = NULL;
  g_auto (GStrv) remarks = NULL;

  if (!comparison->same_size)
    {
      hl_cli_remark (_ ("The results have different sizes, so there is no difference to save."));
      return TRUE;
    }
  image = hl_comparison_draw (comparison, error);
  if (image == NULL || !hl_save_file (image, path, &cli->save, builder, error))
    return FALSE;
  hl_remarks_add (builder, _ ("The difference is multiplied by %d."),
                  hl_difference_get_scale (&comparison->difference));
  remarks = g_strv_builder_end (builder);
  hl_cli_pass_on (path, remarks);
  return TRUE;
}

static gboolean
compare (HlCli *cli, const HlRecipe *const recipes[2], const Options *options, GError **error)
{
  /* Either side may be the one that needs a device. */
  const HlRecipe *demanding = recipes[hl_recipe_has_flags (recipes[1], HL_STEP_USER_CODE)];
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (HlPicture) picture = NULL;
  g_autoptr (HlPipeline) pipeline = NULL;
  g_autoptr (HlComparison) comparison = NULL;
  g_auto (GStrv) remarks = NULL;
  HlRecipeTimes times[2];
  HlTarget target;

  picture = hl_cli_load (cli, cli->arguments[0], demanding, &target, error);
  if (picture == NULL)
    return FALSE;
  pipeline = hl_pipeline_new (&target, picture->image);
  comparison =
      hl_recipes_compare (pipeline, recipes[0], recipes[1], options->tolerance, builder, error);
  remarks = g_strv_builder_end (builder);
  hl_cli_pass_on (NULL, remarks);
  if (comparison == NULL || !measure (pipeline, recipes, options->runs, times, error)
      || (options->difference != NULL
          && !save_difference (cli, comparison, options->difference, error)))
    return FALSE;

  if (cli->json)
    print_json (comparison, recipes, times, hl_pipeline_get_report (pipeline));
  else
    print_text (comparison, recipes, times);
  return comparison->same;
}

static gboolean
run (HlCli *cli, GError **error)
{
  g_autofree char *tolerance = NULL, *runs = NULL, *difference = NULL;
  const GOptionEntry entries[] = {
    { "tolerance", 0, 0, G_OPTION_ARG_STRING, &tolerance,
      N_ ("By how many levels a pixel may differ; by default 1"), "N" },
    { "runs", 0, 0, G_OPTION_ARG_STRING, &runs,
      N_ ("How many runs of each side to time; by default up to 20"), "N" },
    { "difference", 0, 0, G_OPTION_ARG_FILENAME, &difference,
      N_ ("Save the difference as an image"), N_ ("FILE") },
    { NULL },
  };
  Options options = { .tolerance = HL_DEFAULT_TOLERANCE };
  g_autoptr (HlRecipe) first = NULL;
  g_autoptr (HlRecipe) second = NULL;

  if (!hl_cli_parse (cli, entries, 3, 3, error)
      || !hl_param_parse_int ("--tolerance", tolerance, 0, 255, &options.tolerance, error)
      || !hl_param_parse_int ("--runs", runs, 1, MAX_RUNS, &options.runs, error)
      || (first = hl_recipes_read_side (cli->arguments[1], NULL, error)) == NULL
      || (second = hl_recipes_read_side (cli->arguments[2], NULL, error)) == NULL
      || (difference != NULL && !hl_save_check (difference, error))
      || !hl_cli_check_output (cli, difference, 1, error))
    return FALSE;
  options.difference = difference;
  return compare (cli, (const HlRecipe *[]){ first, second }, &options, error);
}

const HlCommand hl_command_compare = {
  .name = "compare",
  .arguments = N_ ("IN STEPS OTHER-STEPS"),
  .summary = N_ ("Tell how and why two pipelines differ, and which is faster"),
  .options = HL_CLI_DEVICE | HL_CLI_PATH | HL_CLI_BACKUP,
  .run = run,
};
