/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The engine's short cuts change the cost of a picture, and not the picture. */

#include "engine/hl-schedule.h"
#include "support/test-engine.h"

#define LOOK "adjust contrast=0.3 halation soft-bloom streaks vignette grain"

/* Of the kernels that ran last, but for those of summaries. */
static char *
list_kernels (HlPipeline *pipeline)
{
  const GArray *timings = hl_pipeline_get_report (pipeline)->timings;
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < timings->len; i++)
    {
      const HlTiming *timing = &g_array_index (timings, HlTiming, i);

      if (!timing->is_summary && !timing->cached && timing->step >= 0)
        g_string_append_printf (names, "%s%s", names->len > 0 ? " " : "", timing->name);
    }
  return g_string_free (names, FALSE);
}

/* A dusk that brightens to the right, with lamps of several sizes. */
static HlImage *
make_scene (int width, int height)
{
  HlImage *scene = test_image_filled (width, height, 0x000000ff);

  for (int x = 0; x < width; x++)
    for (int c = 0; c < 3; c++)
      hl_image_pixel (scene, x, 0)[c] = (guint8) (16 + 12 * c + 150 * x / width);
  for (int y = 1; y < height; y++)
    memcpy (hl_image_pixel (scene, 0, y), scene->pixels, 4 * (gsize) width);
  for (int i = 1; i <= 6; i++)
    test_image_fill (scene, (HlRect){ i * width / 8, i * height / 9, i * width / 150, height / 25 },
                     0xfff8e0ff);
  return scene;
}

/* Lights of one pixel, which an average would put out. */
static void
add_glitter (HlImage *scene)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < scene->width * scene->height / 60; i++)
    memset (scene->pixels
                + 4 * (gsize) g_rand_int_range (random, 0, scene->width * scene->height / 2),
            255, 4);
}

static void
test_neutral_steps_cost_nothing (gconstpointer path)
{
  static const char neutral[] =
      "bloom intensity=0 rotate angle=360 enlarge factor=1 resize fit=99 crop adjust "
      "soft-bloom strength=0 halation strength=0 streaks strength=0 vignette amount=0 "
      "grain amount=0 sharpen amount=0";
  const HlTarget target = test_target (GPOINTER_TO_UINT (path));
  g_autoptr (HlImage) source = test_image_noise (64, 8, TRUE, 1);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);
  g_autoptr (HlImage) skipped = test_ask (pipeline, neutral, (HlQuery){ 0 });
  g_autoptr (HlImage) literal = NULL;

  g_assert_cmpuint (hl_pipeline_get_report (pipeline)->timings->len, ==, 0);
  test_assert_same_image (skipped, source);
  literal = test_ask (pipeline, neutral, (HlQuery){ .literal = TRUE, .afresh = TRUE });
  g_assert_cmpuint (hl_pipeline_get_report (pipeline)->timings->len, >=, 12);
  g_assert_cmpint (test_image_difference (literal, source), ==, 0);
}

static void
test_fusion (gconstpointer type)
{
  static const char *const cases[][2] = {
    { LOOK, "adjust+halation+soft_bloom+streaks+vignette+grain" },
    { "adjust exposure=1 rotate vignette enabled=false grain", "adjust+grain" },
    { "halation halation halation halation", "halation+halation+halation halation" },
    { "grain grain grain grain grain grain grain grain grain",
      "grain+grain+grain+grain+grain+grain+grain+grain grain" },
  };
  g_autoptr (HlDevices) devices = hl_devices_new ();
  const HlTarget target =
      test_target_like (devices, HL_PATH_TUNED, GPOINTER_TO_UINT (type), 0, 0, 0);
  g_autoptr (HlImage) source = make_scene (401, 50);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);
      g_autoptr (HlImage) fused = test_ask (pipeline, cases[i][0], (HlQuery){ 0 });
      g_autofree char *kernels = list_kernels (pipeline);
      g_autoptr (HlImage) expected =
          test_render (test_target (HL_PATH_REFERENCE), source, cases[i][0]);

      g_assert_cmpstr (kernels, ==, cases[i][1]);
      g_assert_cmpint (test_image_difference (fused, expected), <=, 2);
    }
}

static void
test_sizes_past_the_limits_do_not_overflow (void)
{
  g_autoptr (HlRecipe) recipe = test_recipe ("enlarge factor=16");
  g_autoptr (GArray) schedule = NULL;

  while (hl_recipe_get_length (recipe) < 9)
    hl_recipe_insert (recipe, 0, hl_recipe_get (recipe, 0));
  schedule = hl_schedule_new (recipe, (HlSize){ 4, 4 }, HL_PIXELS_BYTES);
  g_assert_cmpint (hl_schedule_get (schedule, 0)->size.width, ==, 64);
  g_assert_cmpint (hl_schedule_get (schedule, 8)->size.width, >, HL_MAX_SIDE);
}

static void
test_a_later_slider_keeps_the_glow (void)
{
  const HlTarget target = test_target (HL_PATH_TUNED);
  g_autoptr (HlImage) source = make_scene (301, 90);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);
  g_autoptr (HlImage) before = test_ask (pipeline, "soft-bloom vignette", (HlQuery){ 0 });
  g_autoptr (HlImage) after = test_ask (pipeline, "soft-bloom vignette amount=1", (HlQuery){ 0 });
  g_autoptr (HlImage) expected = test_render (target, source, "soft-bloom vignette amount=1");
  const GArray *timings = hl_pipeline_get_report (pipeline)->timings;

  test_assert_same_image (after, expected);
  g_assert_cmpuint (timings->len, >, 1);
  for (guint i = 0; i < timings->len; i++)
    g_assert_cmpint (g_array_index (timings, HlTiming, i).cached, ==, i + 1 < timings->len);
}

static void
test_a_draft_keeps_the_glow (void)
{
  const HlTarget target = test_target (HL_PATH_TUNED);
  const HlQuery draft = { .shrink_to = { 400, 100 }, .proxy = TRUE };
  g_autoptr (HlImage) source = make_scene (2000, 500);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);
  const GArray *timings;

  hl_image_unref (test_ask (pipeline, "soft-bloom vignette", draft));
  hl_image_unref (test_ask (pipeline, "soft-bloom vignette amount=1", draft));
  timings = hl_pipeline_get_report (pipeline)->timings;
  g_assert_cmpuint (timings->len, >, 1);
  for (guint i = 0; i < timings->len; i++)
    g_assert_cmpint (g_array_index (timings, HlTiming, i).cached, ==,
                     g_array_index (timings, HlTiming, i).is_summary);
}

static void
test_a_deep_view_is_rounded_in_tiles (void)
{
  const HlTarget target = test_target (HL_PATH_TUNED);
  g_autoptr (HlImage) bytes = make_scene (3601, 2403);
  g_autoptr (HlImage) floats = hl_image_convert (bytes, HL_PIXELS_FLOATS, NULL);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, floats);
  g_autoptr (HlImage) view = test_ask (pipeline, "flip", (HlQuery){ .as_bytes = TRUE });
  g_autoptr (HlImage) deep = test_ask (pipeline, "flip", (HlQuery){ 0 });
  g_autoptr (HlImage) expected = test_render (target, bytes, "flip");

  test_assert_same_image (view, expected);
  g_assert_cmpint (deep->type, ==, HL_PIXELS_FLOATS);
}

/* A small region is made in one piece, so it shows what the tiles must hold. */
static void
test_tiles_leave_no_seam (void)
{
  static const char text[] = "adjust exposure=0.3 sharpen sigma=2 soft-bloom grain sharpen";
  const HlSize size = { 3601, 2403 };
  const HlTarget target = test_target (HL_PATH_TUNED);
  g_autoptr (HlRecipe) recipe = test_recipe (text);
  g_autoptr (GArray) schedule = hl_schedule_new (recipe, size, HL_PIXELS_BYTES);
  const HlSize counts = hl_schedule_count_tiles (&(HlStretch){ recipe, schedule, size, -1, 4 },
                                                 hl_rect_of_size (size));
  const HlRect tile = hl_schedule_get_tile (hl_rect_of_size (size), counts, counts.width + 1);
  const HlRect corner = { tile.x - 50, tile.y - 50, 100, 100 };
  g_autoptr (HlImage) source = make_scene (size.width, size.height);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);
  g_autoptr (HlImage) whole = test_ask (pipeline, text, (HlQuery){ .once = TRUE });
  g_autoptr (HlImage) part = test_ask (pipeline, text, (HlQuery){ .region = corner });
  g_autoptr (HlImage) expected = hl_image_crop (whole, corner, NULL);

  g_assert_cmpint (MIN (counts.width, counts.height), >, 1);
  g_assert_cmpint (test_image_difference (part, expected), ==, 0);
}

/* Tiles hold on to a summary, and the sanitizers see if one that the overview has lent is lost. */
static void
test_a_draft_in_tiles_borrows_its_glow (void)
{
  const HlTarget target = test_target (HL_PATH_TUNED);
  g_autoptr (HlImage) source = test_image_filled (3601, 2403, 0xc8c8c8ff);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);
  g_autoptr (HlImage) draft =
      test_ask (pipeline, "soft-bloom threshold=100 strength=1 sharpen resize width=40",
                (HlQuery){ .proxy = TRUE });

  /* A graphics card with room to spare makes no tiles, and so an exact glow. */
  if (hl_device_get_info (target.device)->shares_memory)
    g_assert_true (hl_pipeline_get_report (pipeline)->proxy);
  g_assert_cmphex (test_image_get (draft, 20, 13), ==, 0xe2e2e2ff);
}

static double
get_mean_difference (const HlImage *a, const HlImage *b)
{
  double sum = 0;

  g_assert_true (hl_size_equal (hl_image_get_size (a), hl_image_get_size (b)));
  for (gsize i = 0; i < hl_image_get_byte_count (a); i++)
    sum += ABS (a->pixels[i] - b->pixels[i]);
  return sum / 3 / (double) hl_size_area (hl_image_get_size (a));
}

/* Fitted and zoomed in, each step's draft is far nearer to its result than its input is. */
static void
test_drafts (void)
{
  static const char *const texts[] = {
    "adjust shadows=0.5", "soft-bloom", "halation", "streaks count=2", "vignette", LOOK,
  };
  static const HlQuery views[] = { { .shrink_to = { 400, 100 } },
                                   { .region = { 700, 150, 300, 100 } } };
  const HlTarget target = test_target (HL_PATH_TUNED);
  g_autoptr (HlImage) source = make_scene (2000, 500);

  add_glitter (source);
  for (gsize i = 0; i < G_N_ELEMENTS (views) * G_N_ELEMENTS (texts); i++)
    {
      const char *text = texts[i / 2];
      const HlQuery view = views[i % 2];
      const HlQuery hurried = { .region = view.region, .shrink_to = view.shrink_to, .proxy = TRUE };
      g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);
      g_autoptr (HlImage) draft = test_ask (pipeline, text, hurried);
      g_autoptr (HlImage) exact = test_ask (pipeline, text, view);
      g_autoptr (HlImage) input = test_ask (pipeline, "rotate", view);

      g_test_message ("%s: %.2f of %.2f", text, get_mean_difference (draft, exact),
                      get_mean_difference (input, exact));
      g_assert_cmpfloat (get_mean_difference (draft, exact), <=,
                         0.3 + get_mean_difference (input, exact) / 4);
    }
}

int
main (int argc, char **argv)
{
  hl_devices_prepare_environment ();
  g_test_init (&argc, &argv, NULL);
  test_add_on_paths ((TestOnPaths[]){ { "neutral", test_neutral_steps_cost_nothing }, { NULL } });
  g_test_add_data_func ("/fusion/cpu", GUINT_TO_POINTER (HL_DEVICE_CPU), test_fusion);
  g_test_add_data_func ("/fusion/gpu", GUINT_TO_POINTER (HL_DEVICE_GPU), test_fusion);
  g_test_add_func ("/sizes-past-the-limits", test_sizes_past_the_limits_do_not_overflow);
  g_test_add_func ("/drafts", test_drafts);
  g_test_add_func ("/a-later-slider-keeps-the-glow", test_a_later_slider_keeps_the_glow);
  g_test_add_func ("/a-draft-keeps-the-glow", test_a_draft_keeps_the_glow);
  g_test_add_func ("/a-deep-view-is-rounded-in-tiles", test_a_deep_view_is_rounded_in_tiles);
  g_test_add_func ("/tiles-leave-no-seam", test_tiles_leave_no_seam);
  g_test_add_func ("/a-draft-in-tiles-borrows-its-glow", test_a_draft_in_tiles_borrows_its_glow);
  return g_test_run ();
}
