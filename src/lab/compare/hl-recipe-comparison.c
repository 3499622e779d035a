/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/compare/hl-recipe-comparison.h"

#include "engine/hl-recipe-text.h"

#define RUNS_PER_TURN 5

gboolean
hl_recipes_time (HlPipeline *pipeline,
                 const HlRecipe *const recipes[2],
                 const HlMeasurePlan *plan,
                 HlRecipeTimes times[2],
                 GError **error)
{
  GCancellable *cancellable = plan->progress.cancellable;
  g_autoptr (GArray) first = hl_samples_new ();
  g_autoptr (GArray) second = hl_samples_new ();
  GArray *samples[2] = { first, second };
  double start_ms;

  for (int side = 0; side < 2; side++)
    if (!hl_measure_warm_up (pipeline, recipes[side], cancellable, error))
      return FALSE;

  start_ms = hl_now_ms ();
  do
    {
      HlMeasurePlan turn = { MIN (plan->runs - first->len, RUNS_PER_TURN),
                             plan->enough_ms / 4,
                             { cancellable } };

      if (!hl_progress_update (&plan->progress, (double) first->len / plan->runs, error))
        return FALSE;
      for (int side = 0; side < 2; side++)
        if (!hl_measure (pipeline, recipes[side], &turn, samples[side], error))
          return FALSE;
    }
  while (MAX (first->len, second->len) < plan->runs
         && (plan->enough_ms == 0 || hl_now_ms () - start_ms < plan->enough_ms));

  for (int side = 0; side < 2; side++)
    {
      guint runs = MIN (samples[side]->len, plan->runs);

      times[side] = (HlRecipeTimes){ runs, hl_samples_get_kernel_stats (samples[side], runs),
                                     hl_samples_get_wall_stats (samples[side], runs) };
    }
  return TRUE;
}

double
hl_recipes_get_speed_up (const HlRecipeTimes times[2])
{
  double first = times[0].kernel.median;
  double second = times[1].kernel.median;

  return first > 0 && second > 0 ? second / first : NAN;
}

static HlImage *
render (HlPipeline *pipeline, const HlRecipe *recipe, GStrvBuilder *remarks, GError **error)
{
  HlImage *image = hl_pipeline_render (pipeline, recipe, HL_STAGE_FINAL, NULL, error);

  if (image != NULL && remarks != NULL)
    {
      g_auto (GStrv) list = hl_report_list_remarks (hl_pipeline_get_report (pipeline));

      g_strv_builder_addv (remarks, (const char **) list);
    }
  return image;
}

HlComparison *
hl_recipes_compare (HlPipeline *pipeline,
                    const HlRecipe *found,
                    const HlRecipe *expected,
                    int tolerance,
                    GStrvBuilder *remarks,
                    GError **error)
{
  g_autoptr (HlImage) image = render (pipeline, found, remarks, error);
  g_autoptr (HlImage) right = image != NULL ? render (pipeline, expected, remarks, error) : NULL;
  g_autoptr (HlHistory) history =
      right != NULL ? hl_history_new (pipeline, expected, HL_STAGE_FINAL, NULL, error) : NULL;

  return history != NULL ? hl_comparison_new (image, history, tolerance, NULL, error) : NULL;
}

HlRecipe *
hl_recipes_read_side (const char *text, gboolean *is_file, GError **error)
{
  g_autoptr (GError) fault = NULL;
  HlRecipe *recipe = hl_recipe_from_line (text, NULL, &fault);
  const gboolean names_file =
      recipe == NULL && !hl_recipe_is_kernel_name (text)
      && (g_file_test (text, G_FILE_TEST_EXISTS) || g_str_has_suffix (text, ".recipe"));

  if (is_file != NULL)
    *is_file = names_file;
  if (names_file)
    return hl_recipe_load (text, error);
  if (recipe == NULL)
    g_propagate_error (error, g_steal_pointer (&fault));
  return recipe;
}
