/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Crop and sharpen against results worked out on paper, on each path. */

#include "engine/hl-recipe-text.h"
#include "steps/photo/hl-crop.h"
#include "support/test-engine.h"

#include <math.h>

/* The share of a Gaussian of σ = 1 that lies to one side of its middle tap. */
#define TAIL (0.241843 + 0.060626 + 0.00598)

static void
test_crop (gconstpointer path)
{
  static const struct
  {
    const char *text;
    HlRect kept;
  } cases[] = {
    { "crop aspect=Free", { 0, 0, 41, 30 } },
    { "crop left=0.5 top=0.25 right=0.9 bottom=0.7", { 21, 8, 16, 13 } },
    { "crop left=0.999 top=0.5 bottom=0.501", { 40, 15, 1, 1 } },
    { "crop aspect=1:1", { 5, 0, 30, 30 } },
    { "crop aspect=16/9", { 0, 3, 41, 23 } },
    { "crop left=0.5 aspect='2,39 : 1'", { 21, 11, 20, 8 } },
    { "crop aspect=1:1000", { 20, 0, 1, 30 } },
  };
  g_autoptr (HlImage) bytes = test_image_noise (41, 30, TRUE, 1);
  g_autoptr (HlImage) floats = hl_image_convert (bytes, HL_PIXELS_FLOATS, NULL);

  hl_image_float_pixel (floats, 24, 15)[1] = 7.25f;
  for (gsize i = 0; i < 2 * G_N_ELEMENTS (cases); i++)
    {
      HlImage *source = i % 2 == 0 ? bytes : floats;
      g_autoptr (HlImage) expected = hl_image_crop (source, cases[i / 2].kept, NULL);
      RENDER (actual, source, cases[i / 2].text);

      test_assert_same_image (actual, expected);
    }
}

static void
test_crop_refusals (void)
{
  static const char *const cases[][2] = {
    { "crop left=0.1 right=0.1", "*left must be less than right*" },
    { "crop top=0.6 bottom=0.2", "*top must be less than bottom*" },
    { "crop aspect=1.5", "*such as 16:9, not “1.5”" },
    { "crop aspect=4:0", "*above 0*" },
    { "crop aspect=1:2:3", "*not “1:2:3”" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (hl_recipe_from_text (cases[i][0], -1, NULL, &error));
      g_assert_error (error, HL_ERROR, HL_ERROR_USAGE);
      g_assert_true (g_pattern_match_simple (cases[i][1], error->message));
    }
}

static void
test_crop_is_set_and_reset (void)
{
  const HlSize size = { HL_MAX_SIDE, 4001 };
  const HlRect rect = { 16383, 1, 4001, 3999 };
  g_autoptr (HlRecipe) recipe = test_recipe ("crop aspect=1:1");
  HlStep *step = hl_recipe_edit (recipe, 0);
  HlRect kept;

  g_assert_true (hl_step_reset (step, "", NULL));
  g_assert_cmpint (hl_step_get_size (step, size).width, ==, size.width);
  hl_crop_set (step, size, rect, (HlAspect){ 0, 0 });
  kept = hl_crop_get_rect (step, size);
  g_assert_cmpmem (&kept, sizeof kept, &rect, sizeof rect);
}

static void
test_only_what_is_kept_is_computed (void)
{
  const HlTarget target = test_target (HL_PATH_REFERENCE);
  g_autoptr (HlImage) source = test_image_noise (100, 80, FALSE, 1);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);
  g_autoptr (HlRecipe) recipe = test_recipe ("grey crop left=0.25");

  hl_image_unref (hl_pipeline_render (pipeline, recipe, HL_STAGE_FINAL, NULL, NULL));
  g_assert_cmpfloat (g_array_index (hl_pipeline_get_report (pipeline)->timings, HlTiming, 0).share,
                     ==, 0.75);
}

/* Red steps up by 100, green by 10, and blue stays. */
static HlImage *
make_edge (void)
{
  HlImage *edge = test_image_filled (24, 5, 0x6464c8ff);

  test_image_fill (edge, (HlRect){ 12, 0, 12, 5 }, 0xc86ec8ff);
  return edge;
}

static void
test_sharpen (gconstpointer path)
{
  g_autoptr (HlImage) source = make_edge ();
  g_autoptr (HlImage) noise = test_image_noise (19, 9, TRUE, 1);
  RENDER (plain, source, "sharpen");
  RENDER (gated, source, "sharpen amount=4 threshold=4");
  RENDER (neutral, noise, "sharpen amount=0");

  g_assert_cmphex (test_image_get (plain, 0, 0), ==, 0x6464c8ff);
  g_assert_cmphex (test_image_get (plain, 11, 2), ==, 0x4561c8ff);
  g_assert_cmphex (test_image_get (plain, 12, 4), ==, 0xe771c8ff);
  g_assert_cmphex (test_image_get (gated, 11, 0), ==, 0x0064c8ff);
  g_assert_cmphex (test_image_get (gated, 12, 0), ==, 0xff6ec8ff);
  test_assert_same_image (neutral, noise);
}

static void
test_sharpen_leaves_no_fringe (gconstpointer path)
{
  g_autoptr (HlImage) source = test_image_filled (21, 12, 0xff00ff00);

  test_image_fill (source, (HlRect){ 3, 3, 9, 6 }, 0x80c04001);
  test_image_fill (source, (HlRect){ 5, 4, 9, 4 }, 0x80c040ff);

  RENDER (result, source, "sharpen amount=4");
  test_assert_same_image (result, source);
}

/* The engine may hand it either type of pixel, and ask for either. */
static void
test_sharpen_any_types (gconstpointer path)
{
  HlDevice *device = test_target (HL_PATH_TUNED).device;
  g_autoptr (HlRecipe) recipe = test_recipe ("sharpen amount=2");
  g_autoptr (HlImage) bytes = make_edge ();
  const HlStepType *type = hl_recipe_get (recipe, 0)->type;

  for (int i = 0; i < 4; i++)
    {
      const gboolean rounds = i / 2 == HL_PIXELS_BYTES;
      g_autoptr (HlImage) source = hl_image_convert (bytes, (HlPixelType) (i % 2), NULL);
      g_autoptr (HlSurface) input = hl_surface_new_for_image (device, source);
      g_autoptr (HlSurface) output =
          hl_surface_new_like (input, hl_image_get_size (source), (HlPixelType) (i / 2));
      g_autoptr (HlRun) run = hl_run_new (device, NULL);
      const HlJob job = { run, hl_recipe_get (recipe, 0), .input = input, .output = output };
      float pixel[4];

      if (GPOINTER_TO_UINT (path) == HL_PATH_REFERENCE)
        g_assert_true (type->reference (&job, source, hl_surface_write (output, NULL), NULL));
      else
        g_assert_true ((GPOINTER_TO_UINT (path) == HL_PATH_TUNED ? type->on_buffers
                                                                 : type->textbook) (&job, NULL));
      hl_image_read_floats (hl_surface_read (output, run, NULL), 12, 3, 1, pixel);
      g_assert_cmpfloat_with_epsilon (255 * pixel[0], rounds ? 255 : 200 + 200 * TAIL, 0.002);
      g_assert_cmpfloat_with_epsilon (255 * pixel[1], rounds ? 116 : 110 + 20 * TAIL, 0.002);
      g_assert_cmpfloat (pixel[3], ==, 1);
    }
}

int
main (int argc, char **argv)
{
  static const TestOnPaths tests[] = {
    { "crop", test_crop },
    { "sharpen", test_sharpen },
    { "sharpen-leaves-no-fringe", test_sharpen_leaves_no_fringe },
    { "sharpen-any-types", test_sharpen_any_types },
    { NULL },
  };

  hl_devices_prepare_environment ();
  g_test_init (&argc, &argv, NULL);
  test_add_on_paths (tests);
  g_test_add_func ("/crop-refusals", test_crop_refusals);
  g_test_add_func ("/crop-is-set-and-reset", test_crop_is_set_and_reset);
  g_test_add_func ("/only-what-is-kept-is-computed", test_only_what_is_kept_is_computed);
  return g_test_run ();
}
