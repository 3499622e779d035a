/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The observer computes what the device does. */

#include "cl/hl-program.h"
#include "lab/examine/hl-examined-launch.h"
#include "steps/hl-registry.h"
#include "support/test-engine.h"

#include <math.h>

#define ROW 160

/* More work-items than any launch on the test's picture has. */
#define LARGE_RANGE 16384

typedef struct
{
  const HlRecipe *recipe;
  GBytes *result; /* of the last launch */
  guint n_findings;
} Watch;

static HlObservation *
observe (const HlListing *listing, const char *kernel, const HlPlan *plan)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HlObserver) observer = hl_observer_new (listing, kernel, plan, &error);
  HlObservation *observation;

  g_assert_no_error (error);
  observation = hl_observer_run (observer, HL_OBSERVER_BUDGET, NULL, NULL);
  g_assert_cmpstr (observation->gap, ==, NULL);
  return observation;
}

/* The glows share the kernels of their pyramid, whose large grids take seconds to observe. */
static gboolean
is_repeated_grid (const HlWatchedLaunch *launch)
{
  static GHashTable *seen;
  const gsize *global = launch->plan->range.global;

  if (seen == NULL)
    seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return global[0] * global[1] > LARGE_RANGE
         && !g_hash_table_add (
             seen, g_strdup_printf ("%s %zu %zu", launch->kernel, global[0], global[1]));
}

static gboolean
watch (const HlWatchedLaunch *launch, gpointer data, GError **error)
{
  Watch *self = data;
  const char *kernel;
  g_autoptr (HlListing) listing = NULL;
  g_autoptr (HlObservation) observation = NULL;

  if (is_repeated_grid (launch))
    return TRUE;
  listing = hl_watched_launch_list (launch, hl_recipe_get (self->recipe, 0), &kernel);
  observation = observe (listing, kernel, launch->plan);
  g_clear_pointer (&self->result, g_bytes_unref);
  self->result = g_bytes_ref (observation->contents->pdata[hl_plan_find_result (launch->plan)]);
  self->n_findings += observation->findings->len;
  return TRUE;
}

static void
check_example (const HlStepType *type, const HlExample *example)
{
  g_autofree char *text = g_strjoin (" ", type->name, example->words, NULL);
  g_autoptr (HlRecipe) recipe = test_recipe (text);
  g_autoptr (HlImage) source = test_image_noise (23, 17, FALSE, 1);
  const HlTarget target = test_target (HL_PATH_TUNED);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);
  g_autoptr (GError) error = NULL;
  Watch seen = { recipe };
  const HlWatcher watcher = { HL_EVERY_STEP, watch, &seen };
  g_autoptr (HlImage) result = hl_pipeline_query (
      pipeline, recipe, &(HlQuery){ HL_STAGE_FINAL, .watcher = &watcher }, NULL, &error);
  g_autoptr (HlImage) observed = NULL;

  g_assert_no_error (error);
  g_test_message ("%s", text);
  g_assert_cmpuint (seen.n_findings, ==, example->tolerance == HL_EITHER_MAY_WIN ? 2 : 0);
  /* Some settings need no kernel. */
  if (seen.result == NULL)
    return;
  observed = hl_image_new_for_pixels (hl_image_get_size (result), HL_PIXELS_BYTES,
                                      (guint8 *) g_bytes_get_data (seen.result, NULL),
                                      (GDestroyNotify) g_bytes_unref, seen.result);
  g_assert_cmpuint (g_bytes_get_size (seen.result), ==, hl_image_get_byte_count (result));
  if (example->tolerance >= 0)
    g_assert_cmpint (test_image_difference (observed, result), <=, 1);
}

/* A pyramid's grid has the same size on any picture, so one example of each step has to do for
 * those. */
static void
test_textbook (gconstpointer data)
{
  const HlStepType *type = data;

  for (const HlExample *example = test_list_examples (type); example->words != NULL; example++)
    if (example == test_list_examples (type) || type->summarise == NULL)
      check_example (type, example);
}

static HlPlan *
plan_language (const HlImage *picture)
{
  const HlPlanArgument arguments[] = {
    { HL_PLAN_BUFFER, sizeof (float) * 64 * ROW, .is_written = TRUE, .is_read_back = TRUE },
    { HL_PLAN_IMAGE, hl_image_get_byte_count (picture), hl_image_get_size (picture),
      .content = g_bytes_new (picture->pixels, hl_image_get_byte_count (picture)) },
    { HL_PLAN_SAMPLER },
    { HL_PLAN_LOCAL, 16 * sizeof (gint32) },
    { HL_PLAN_VALUE, 8, .content = g_bytes_new ((const gint32[]){ 7, -2 }, 8) },
  };
  HlPlan *plan = hl_plan_new ();

  plan->range = (HlRange){ 2, { 8, 8, 1 }, { 4, 4, 1 } };
  g_array_append_vals (plan->arguments, arguments, G_N_ELEMENTS (arguments));
  return plan;
}

static void
test_language (void)
{
  /* A runner lives as long as its process. */
  static HlPlanRunner *runner;
  HlDevice *device = test_target (HL_PATH_TUNED).device;
  g_autoptr (HlImage) picture = test_image_noise (9, 7, TRUE, 2);
  g_autoptr (HlPlan) plan = plan_language (picture);
  g_autoptr (HlListing) listing = hl_listing_new ();
  g_autoptr (HlObservation) observation = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;
  const float *expected, *observed;
  double ms;

  g_assert_true (g_file_get_contents (g_test_get_filename (G_TEST_DIST, "language.cl", NULL), &text,
                                      NULL, NULL));
  hl_listing_add_file (listing, "language.cl", text);
  observation = observe (listing, "language", plan);
  for (guint i = 0; i < observation->findings->len; i++)
    g_test_fail_printf ("%s", ((HlFinding *) observation->findings->pdata[i])->message);

  runner = hl_plan_runner_new (device);
  hl_program_add (device, "language", text, &error);
  g_assert_no_error (error);
  g_assert_true (hl_plan_runner_run (runner, "language", "language", plan, &ms, NULL));
  expected = g_bytes_get_data (hl_plan_get_argument (plan, 0)->content, NULL);
  observed = g_bytes_get_data (observation->contents->pdata[0], NULL);
  for (int i = 0; i < 64 * ROW; i++)
    if (!(fabsf (observed[i] - expected[i]) <= 1e-4F * (1 + fabsf (expected[i]))))
      g_error ("Number %d of work-item %d is %g, not %g", i % ROW, i / ROW, observed[i],
               expected[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/observer/language", test_language);
  for (const HlStepType *const *type = hl_registry_get_types (); *type != NULL; type++)
    if (!((*type)->flags & HL_STEP_USER_CODE))
      {
        g_autofree char *path = g_strconcat ("/observer/textbook/", (*type)->name, NULL);

        g_test_add_data_func (path, *type, test_textbook);
      }
  return g_test_run ();
}
