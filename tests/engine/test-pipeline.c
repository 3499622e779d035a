/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "engine/hl-view.h"
#include "steps/hl-registry.h"
#include "support/test-engine.h"

/* A letter for each kernel: the step's number if it ran, a dash if it was cached. */
static void
assert_runs (HlPipeline *pipeline, const char *text, const char *expected)
{
  g_autoptr (HlImage) result = test_ask (pipeline, text, (HlQuery){ 0 });
  const GArray *timings = hl_pipeline_get_report (pipeline)->timings;
  g_autoptr (GString) runs = g_string_new (NULL);

  for (guint i = 0; i < timings->len; i++)
    {
      const HlTiming *timing = &g_array_index (timings, HlTiming, i);

      g_assert_cmpfloat (timing->ms, >, 0);
      g_string_append_c (runs, timing->cached ? '-' : (char) ('0' + timing->step));
    }
  g_assert_cmpstr (runs->str, ==, expected);
}

static void
test_cache (void)
{
  g_autoptr (HlImage) source = test_image_noise (40, 30, FALSE, 1);
  HlTarget target = test_target (HL_PATH_TEXTBOOK);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);
  g_autoptr (HlRecipe) recipe = test_recipe ("bloom flip");
  HlSample sample;

  assert_runs (pipeline, "bloom flip", "00001");
  assert_runs (pipeline, "bloom flip axis=both", "----1");
  assert_runs (pipeline, "bloom flip axis=both", "-----");
  assert_runs (pipeline, "bloom threshold=9 flip axis=both", "00001");
  assert_runs (pipeline, "bloom enabled=false flip", "1");
  assert_runs (pipeline, "bloom flip", "00001");

  g_assert_true (hl_pipeline_measure (pipeline, recipe, &sample, NULL, NULL));
  g_assert_false (g_array_index (hl_pipeline_get_report (pipeline)->timings, HlTiming, 0).cached);
  g_assert_cmpfloat (sample.kernel_ms, >, 0);

  /* A run that fails half-way leaves no step without its time. */
  hl_step_set_number (hl_recipe_edit (recipe, 0), 0, 5);
  hl_step_set_local_size (hl_recipe_edit (recipe, 1), (HlSize){ 9999, 9999 });
  g_assert_null (hl_pipeline_query (pipeline, recipe, &(HlQuery){ HL_STAGE_FINAL }, NULL, NULL));
  assert_runs (pipeline, "bloom threshold=5 flip", "00001");
}

/* A pipeline on a device so small that the cache has room for @count copies of @source. */
static HlPipeline *
new_cramped_pipeline (HlDevices *devices, HlImage *source, guint count)
{
  HlDeviceInfo info = *hl_device_get_info (test_target (HL_PATH_TUNED).device);
  g_autofree char *index = g_strdup_printf ("%d", info.index);

  info.type = HL_DEVICE_CPU;
  info.emulates_gpu = FALSE;
  info.memory = 4 * hl_image_get_byte_count (source) * count;
  hl_devices_restrict (devices, &info);
  return hl_pipeline_new (
      &(HlTarget){ hl_devices_open (devices, index, NULL, NULL), HL_PATH_TUNED }, source);
}

static void
test_budget (void)
{
  g_autoptr (HlDevices) devices = hl_devices_new ();
  g_autoptr (HlImage) source = test_image_noise (40, 30, FALSE, 1);
  g_autoptr (HlPipeline) pipeline = new_cramped_pipeline (devices, source, 3);
  g_autoptr (HlImage) expected = test_render (test_target (HL_PATH_REFERENCE), source, "grey");
  g_autoptr (HlImage) actual = NULL;

  assert_runs (pipeline, "flip flip flip flip flip flip flip", "0123456");
  assert_runs (pipeline, "flip flip flip flip flip flip flip", "-------");
  assert_runs (pipeline, "flip flip flip flip flip", "-----");
  assert_runs (pipeline, "flip flip flip flip", "0123");

  /* The input of the step that is being changed outlasts the outputs after it. */
  assert_runs (pipeline, "flip flip axis=both flip flip flip flip flip", "0123456");
  assert_runs (pipeline, "flip grey flip flip flip flip flip", "-123456");
  actual = test_ask (pipeline, "flip grey flip flip flip flip flip", (HlQuery){ 0 });
  test_assert_same_image (actual, expected);

  /* An output that would not fit by itself pushes nothing out. */
  assert_runs (pipeline, "flip enlarge", "-1");
  assert_runs (pipeline, "flip enlarge", "-1");
}

static guint
count_launches (HlPipeline *pipeline, const char *text, HlQuery query)
{
  g_autoptr (HlImage) result = test_ask (pipeline, text, query);

  return hl_pipeline_get_report (pipeline)->timings->len;
}

static void
test_steps_run_once_without_a_cache (void)
{
  static const char recipe[] = "flip soft-bloom soft-bloom soft-bloom";
  g_autoptr (HlDevices) devices = hl_devices_new ();
  g_autoptr (HlImage) source = test_image_noise (40, 30, FALSE, 1);
  g_autoptr (HlPipeline) pipeline = new_cramped_pipeline (devices, source, 0);

  g_assert_cmpuint (count_launches (pipeline, recipe, (HlQuery){ .region = { 5, 5, 9, 9 } }), ==,
                    count_launches (pipeline, recipe, (HlQuery){ 0 }));
}

static void
test_results_are_not_overwritten (void)
{
  g_autoptr (HlImage) source = test_image_noise (40, 30, FALSE, 1);
  HlTarget target = test_target (HL_PATH_TUNED);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);
  g_autoptr (HlImage) first = test_ask (pipeline, "flip", (HlQuery){ 0 });
  g_autoptr (HlImage) second = test_ask (pipeline, "grey", (HlQuery){ 0 });
  g_autoptr (HlImage) expected = test_render (test_target (HL_PATH_REFERENCE), source, "flip");

  test_assert_same_image (first, expected);
}

static gsize
count_differing (const HlImage *a, const HlImage *b)
{
  const gsize unit = hl_pixel_type_get_size (a->type);
  gsize count = 0;

  g_assert_true (hl_size_equal (hl_image_get_size (a), hl_image_get_size (b)));
  for (gsize i = 0; i < hl_image_get_byte_count (a); i += unit)
    count += memcmp (a->pixels + i, b->pixels + i, unit) != 0;
  return count;
}

/* Between steps that need a margin and move pixels, so that the step passes regions both ways. */
static void
check_regions (HlTarget target,
               HlImage *source,
               const HlStepType *type,
               const HlExample *example,
               GRand *random)
{
  g_autofree char *recipe =
      g_strdup_printf ("blur %s %s flip axis=both", type->name, example->words);
  g_autoptr (HlImage) whole = test_render (target, source, recipe);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);
  /* Only positions between pixels round differently from another origin. */
  const int tolerance = type->get_source != NULL ? example->tolerance : 0;

  g_test_message ("%s", recipe);
  for (int round = 0; round < 5; round++)
    {
      HlRect rect = { g_rand_int_range (random, -9, whole->width),
                      g_rand_int_range (random, -9, whole->height), 21, 17 };
      HlRect inside = hl_rect_clamp (rect, hl_image_get_size (whole));
      g_autoptr (HlImage) part = test_ask (pipeline, recipe, (HlQuery){ .region = rect });
      g_autoptr (HlImage) expected = hl_image_crop (whole, inside, NULL);

      if (tolerance >= 0 && source->type == HL_PIXELS_FLOATS)
        g_assert_cmpfloat (test_image_deep_difference (part, expected), <=,
                           test_get_deep_tolerance (target, type, tolerance));
      else if (tolerance >= 0)
        g_assert_cmpint (test_image_difference (part, expected), <=, tolerance);
      else
        g_assert_cmpuint (
            count_differing (part, expected), <=,
            1 + hl_size_area (hl_rect_size (inside)) / (tolerance == HL_EITHER_MAY_WIN ? 4 : 100));
    }
}

static void
test_regions (gconstpointer path)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (HlImage) bytes = test_image_noise (200, 24, FALSE, 2);
  g_autoptr (HlImage) floats = test_image_deep_noise (101, 23, TRUE, 2);
  HlTarget target = test_target (GPOINTER_TO_UINT (path));

  for (const HlStepType *const *type = hl_registry_get_types (); *type != NULL; type++)
    for (const HlExample *example = test_list_examples (*type); example->words != NULL; example++)
      {
        check_regions (target, bytes, *type, example, random);
        check_regions (target, floats, *type, example, random);
      }
}

static void
test_cost_follows_the_view (void)
{
  static const char recipe[] = "bloom soft-bloom rotate angle=10";
  g_autoptr (HlImage) source = test_image_filled (2000, 1000, 0x404040ff);
  HlTarget target = test_target (HL_PATH_TUNED);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);
  g_autoptr (HlImage) fitted =
      test_ask (pipeline, recipe, (HlQuery){ .shrink_to = { 200, 100 }, .proxy = TRUE });
  g_autoptr (HlImage) zoomed = NULL;

  g_assert_true (hl_pipeline_get_report (pipeline)->proxy);
  g_assert_cmpint (hl_pipeline_get_report (pipeline)->size.width, ==, 200);
  g_assert_cmphex (test_image_get (fitted, 100, 50), ==, 0x404040ff);

  hl_image_unref (test_ask (pipeline, "bloom soft-bloom rotate angle=11",
                            (HlQuery){ .shrink_to = { 200, 100 }, .proxy = TRUE }));
  g_assert_true (g_array_index (hl_pipeline_get_report (pipeline)->timings, HlTiming, 0).cached);

  zoomed = test_ask (pipeline, recipe, (HlQuery){ .region = { 900, 400, 99, 99 }, .proxy = TRUE });
  g_assert_true (hl_pipeline_get_report (pipeline)->proxy);
  g_assert_cmpint (hl_pipeline_get_report (pipeline)->size.width, <, 1000);

  hl_image_unref (test_ask (pipeline, recipe, (HlQuery){ .region = { 900, 400, 99, 99 } }));
  g_assert_false (hl_pipeline_get_report (pipeline)->proxy);
}

/* A draft is as much smaller than the result as its source is than the picture. */
static void
test_a_draft_fits_in_proportion (void)
{
  g_autoptr (HlImage) source = test_image_filled (2000, 1000, 0x404040ff);
  HlTarget target = test_target (HL_PATH_TUNED);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);

  for (int fit = 1000; fit <= 3000; fit += 2000)
    {
      g_autofree char *recipe = g_strdup_printf ("resize fit=%d filter=lanczos flip", fit);
      g_autoptr (HlImage) draft =
          test_ask (pipeline, recipe, (HlQuery){ .shrink_to = { 200, 100 }, .proxy = TRUE });

      g_assert_true (hl_pipeline_get_report (pipeline)->proxy);
      g_assert_cmpint (hl_pipeline_get_report (pipeline)->size.width, ==, 200);
      g_assert_cmphex (test_image_get (draft, 199, 99), ==, 0x404040ff);
    }
}

static void
assert_refused (HlTarget target, const HlRecipe *recipe, HlError code, const char *pattern)
{
  g_autoptr (HlImage) source = test_image_noise (33, 4, FALSE, 1);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);
  g_autoptr (GError) error = NULL;

  g_assert_null (hl_pipeline_render (pipeline, recipe, HL_STAGE_FINAL, NULL, &error));
  g_assert_error (error, HL_ERROR, (int) code);
  g_test_message ("%s", error->message);
  g_assert_true (g_pattern_match_simple (pattern, error->message));
}

static void
test_device_limits (void)
{
  g_autoptr (HlDevices) devices = hl_devices_new ();
  HlTarget small = test_target_like (devices, HL_PATH_TEXTBOOK, HL_DEVICE_GPU, 8, 0, 65);
  g_autoptr (HlRecipe) recipe = test_recipe ("enlarge");
  g_autoptr (HlImage) source = test_image_noise (33, 4, TRUE, 1);
  g_autoptr (HlImage) expected =
      test_render (test_target (HL_PATH_REFERENCE), source, "flip enlarge flip");
  g_autoptr (HlImage) actual =
      test_render ((HlTarget){ small.device, HL_PATH_TUNED }, source, "flip enlarge flip");

  test_assert_same_image (actual, expected);
  assert_refused (small, recipe, HL_ERROR_TOO_LARGE, "*66 × 8*65 × 65*");
  hl_step_set_local_size (hl_recipe_edit (recipe, 0), (HlSize){ 3, 3 });
  assert_refused (small, recipe, HL_ERROR_USAGE, "*3 × 3*at most 8*");
}

static void
test_out_of_memory (void)
{
  g_autoptr (HlDevices) devices = hl_devices_new ();
  HlDeviceInfo info = *hl_device_get_info (test_target (HL_PATH_TUNED).device);
  g_autoptr (HlRecipe) recipe = test_recipe ("enlarge");

  info.max_allocation = 1000;
  info.max_image = (HlSize){ 0, 0 };
  hl_devices_restrict (devices, &info);
  assert_refused ((HlTarget){ hl_devices_open (devices, NULL, NULL, NULL), HL_PATH_TUNED }, recipe,
                  HL_ERROR_OUT_OF_MEMORY, "*2.1*kB*1.0*kB*");
}

static void
test_self_test (void)
{
  g_autoptr (HlDevices) devices = hl_devices_new ();
  g_autoptr (GString) notices = g_string_new (NULL);
  HlTarget target;

  for (guint i = 0; i < hl_devices_get_count (devices); i++)
    {
      HlDeviceInfo broken = *hl_devices_get_info (devices, i);

      broken.max_allocation = 1;
      hl_devices_restrict (devices, &broken);
    }
  g_assert_true (hl_target_choose (&target, devices, &(HlWish){ 0 }, notices, NULL));
  g_assert_cmpint (target.path, ==, HL_PATH_REFERENCE);
  g_assert_true (g_pattern_match_simple ("*self-test*passed over*reference path*", notices->str));
}

static void
test_bands (void)
{
  g_autoptr (HlImage) source = test_image_noise (300, 500, TRUE, 1);
  g_autoptr (HlImage) expected = test_render (test_target (HL_PATH_REFERENCE), source, "flip");
  HlTarget target = test_target (HL_PATH_TEXTBOOK);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (HlRecipe) recipe = test_recipe ("flip");
  g_autoptr (GError) error = NULL;
  g_autoptr (HlImage) actual =
      hl_pipeline_render (pipeline, recipe, HL_STAGE_FINAL, cancellable, NULL);

  test_assert_same_image (actual, expected);
  g_assert_cmpuint (hl_pipeline_get_report (pipeline)->timings->len, ==, 1);
  g_cancellable_cancel (cancellable);
  g_assert_null (hl_pipeline_render (pipeline, recipe, HL_STAGE_FINAL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_view (void)
{
  static const guint8 expected[] = { 1, 2, 3, 1, 2, 3, 90, 90, 90, 145, 145, 145 };
  HlView view = { .size = { 100, 50 }, .checker_size = 3, .checker_greys = { 90, 200 } };
  HlPlacement fitted = hl_view_place (&view, (HlSize){ 400, 400 });
  g_autoptr (HlImage) pixels = test_image_of (3, 1, (guint32[]){ 0x010203ff, 0, 0x5a5a5a80 });
  g_autoptr (GBytes) rgb = NULL;
  HlPlacement zoomed;

  g_assert_cmpmem (&fitted.area, sizeof (HlRect), (&(HlRect){ 25, 0, 50, 50 }), sizeof (HlRect));

  view.zoom = 4;
  view.centre_x = 1;
  zoomed = hl_view_place (&view, (HlSize){ 400, 400 });
  g_assert_cmpmem (&zoomed.region, sizeof (HlRect), (&(HlRect){ 375, 0, 25, 13 }), sizeof (HlRect));

  view = (HlView){ { 6, 2 }, 2, .checker_size = 3, .checker_greys = { 90, 200 } };
  zoomed = hl_view_place (&view, (HlSize){ 3, 1 });
  rgb = hl_view_compose (&view, &zoomed, pixels, NULL);
  g_assert_cmpmem (g_bytes_get_data (rgb, NULL), 9, expected, 9);
  g_assert_cmpmem ((const guint8 *) g_bytes_get_data (rgb, NULL) + 12, 3, expected + 9, 3);
}

int
main (int argc, char **argv)
{
  hl_devices_prepare_environment ();
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cache", test_cache);
  g_test_add_func ("/budget", test_budget);
  g_test_add_func ("/steps-run-once-without-a-cache", test_steps_run_once_without_a_cache);
  g_test_add_func ("/results-are-not-overwritten", test_results_are_not_overwritten);
  for (HlPath path = 0; path < HL_N_PATHS; path++)
    {
      g_autofree char *name = g_strconcat ("/regions/", hl_path_get_name (path), NULL);

      g_test_add_data_func (name, GUINT_TO_POINTER (path), test_regions);
    }
  g_test_add_func ("/cost-follows-the-view", test_cost_follows_the_view);
  g_test_add_func ("/a-draft-fits-in-proportion", test_a_draft_fits_in_proportion);
  g_test_add_func ("/device-limits", test_device_limits);
  g_test_add_func ("/out-of-memory", test_out_of_memory);
  g_test_add_func ("/self-test", test_self_test);
  g_test_add_func ("/bands", test_bands);
  g_test_add_func ("/view", test_view);
  return g_test_run ();
}
