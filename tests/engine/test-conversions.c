/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "engine/hl-dispatch.h"
#include "support/test-engine.h"

/* Odd, so that a row ends within a vector. */
#define WIDTH 67
#define HEIGHT 5

/* Every level, a little to either side of it, and some beyond black and white. */
static HlImage *
new_deep_ramp (void)
{
  HlImage *image = hl_image_new_of_type ((HlSize){ WIDTH, HEIGHT }, HL_PIXELS_FLOATS, NULL);
  float *values = hl_image_float_pixel (image, 0, 0);

  for (int i = 0; i < 4 * WIDTH * HEIGHT; i++)
    values[i] = ((float) (i / 4 % 300 - 20) + 0.45f * (float) (i % 3 - 1)) / 255;
  values[0] = -1e30f;
  values[1] = 1e30f;
  return image;
}

static HlImage *
convert (const HlTarget *target, HlImage *image, HlPixelType type)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HlRun) run = hl_run_new (target->device, NULL);
  g_autoptr (HlSurface) input = hl_surface_new_for_image (target->device, image);
  g_autoptr (HlSurface) output = hl_dispatch_convert (target, run, input, type, &error);
  g_autoptr (HlReport) report = NULL;

  g_assert_no_error (error);
  report = hl_run_finish (run, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (report->timings->len, ==, image->type != type);
  return hl_image_ref (hl_surface_read (output, run, NULL));
}

static void
assert_converts (HlTarget target)
{
  g_autoptr (HlImage) deep = new_deep_ramp ();
  g_autoptr (HlImage) bytes = convert (&target, deep, HL_PIXELS_BYTES);
  g_autoptr (HlImage) floats = convert (&target, bytes, HL_PIXELS_FLOATS);
  g_autoptr (HlImage) same = convert (&target, deep, HL_PIXELS_FLOATS);

  g_assert_true (same == deep);
  for (int i = 0; i < 4 * WIDTH * HEIGHT; i++)
    {
      int level = i == 1 ? 255 : CLAMP (i / 4 % 300 - 20, 0, 255);

      g_assert_cmpint (bytes->pixels[i], ==, level);
      g_assert_cmpfloat_with_epsilon (hl_image_float_pixel (floats, 0, 0)[i], level / 255.0, 3e-7);
    }
}

static void
test_paths (void)
{
  g_autoptr (HlDevices) devices = hl_devices_new ();

  for (HlPath path = 0; path < HL_N_PATHS; path++)
    assert_converts (test_target (path));
  /* A picture too large for an image object is in a buffer, also on a GPU. */
  assert_converts (test_target_like (devices, HL_PATH_TUNED, HL_DEVICE_GPU, 0, 0, WIDTH - 1));
}

static void
test_query (void)
{
  g_autoptr (HlImage) deep = new_deep_ramp ();
  g_autoptr (HlImage) expected = hl_image_convert (deep, HL_PIXELS_BYTES, NULL);
  g_autoptr (HlRecipe) recipe = hl_recipe_new ();
  HlTarget target = test_target (HL_PATH_TUNED);
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, deep);
  g_autoptr (HlImage) bytes = hl_pipeline_query (
      pipeline, recipe, &(HlQuery){ HL_STAGE_FINAL, .as_bytes = TRUE }, NULL, NULL);
  const GArray *timings = hl_pipeline_get_report (pipeline)->timings;

  g_assert_cmpmem (bytes->pixels, hl_image_get_byte_count (bytes), expected->pixels,
                   hl_image_get_byte_count (expected));
  g_assert_cmpuint (timings->len, ==, 1);
  g_assert_cmpint (g_array_index (timings, HlTiming, 0).step, ==, -1);
}

int
main (int argc, char **argv)
{
  hl_devices_prepare_environment ();
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/paths", test_paths);
  g_test_add_func ("/query", test_query);
  return g_test_run ();
}
