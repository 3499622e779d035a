/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Results worked out on paper, on each path. */

#include "engine/hl-recipe-text.h"
#include "steps/course/hl-flip.h"
#include "steps/course/hl-gaussian.h"
#include "support/test-engine.h"

static void
assert_pixels (const HlImage *image, int width, int height, const guint32 *pixels)
{
  g_autoptr (HlImage) expected = test_image_of (width, height, pixels);

  test_assert_same_image (image, expected);
}

static void
test_gaussian (void)
{
  static const double course[] = { 0.00598, 0.060626, 0.241843, 0.383103 };
  HlGaussian taps = hl_gaussian_new (1);

  g_assert_cmpint (taps.radius, ==, 3);
  for (int k = 0; k < 4; k++)
    {
      g_assert_cmpfloat_with_epsilon (taps.weights[k], course[k], 2e-6);
      g_assert_cmpfloat (taps.weights[6 - k], ==, taps.weights[k]);
    }
}

static void
test_moves (gconstpointer path)
{
  g_autoptr (HlImage) source = test_image_of (3, 2, (guint32[]){ 1, 2, 3, 4, 5, 6 });
  RENDER (across, source, "flip");
  RENDER (down, source, "flip axis=vertical");
  RENDER (quarter, source, "rotate angle=90 canvas=expand");
  RENDER (back, source, "rotate angle=630 canvas=expand");
  RENDER (twice, source, "enlarge");

  assert_pixels (across, 3, 2, (guint32[]){ 3, 2, 1, 6, 5, 4 });
  assert_pixels (down, 3, 2, (guint32[]){ 4, 5, 6, 1, 2, 3 });
  assert_pixels (quarter, 2, 3, (guint32[]){ 4, 1, 5, 2, 6, 3 });
  assert_pixels (back, 2, 3, (guint32[]){ 3, 6, 2, 5, 1, 4 });
  assert_pixels (twice, 6, 4, (guint32[]){ 1, 1, 2, 2, 3, 3, 1, 1, 2, 2, 3, 3,
                                           4, 4, 5, 5, 6, 6, 4, 4, 5, 5, 6, 6 });
}

static void
test_turns_permute (gconstpointer path)
{
  for (int width = 4; width <= 5; width++)
    {
      g_autoptr (HlImage) source = test_image_noise (width, 8 - width, TRUE, 1);
      RENDER (half, source, "rotate angle=180");
      RENDER (both, source, "flip axis=both");
      RENDER (round, source, "rotate angle=90 canvas=expand rotate angle=270 canvas=expand");

      test_assert_same_image (half, both);
      test_assert_same_image (round, source);
    }
}

static void
test_flip_three_ways (void)
{
  static const guint32 flipped[3][4] = { { 2, 1, 4, 3 }, { 3, 4, 1, 2 }, { 4, 3, 2, 1 } };
  HlDevice *device = test_target (HL_PATH_TEXTBOOK).device;
  g_autoptr (HlImage) source = test_image_of (2, 2, (guint32[]){ 1, 2, 3, 4 });
  g_autoptr (HlSurface) input = hl_surface_new_for_image (device, source);
  g_autoptr (HlRun) run = hl_run_new (device, NULL);
  HlSurface *outputs[3];

  for (int i = 0; i < 3; i++)
    outputs[i] = hl_surface_new (device, (HlSize){ 2, 2 }, HL_PIXELS_BYTES);
  g_assert_true (hl_flip_three_ways (run, input, outputs, NULL));
  for (int i = 0; i < 3; i++)
    {
      assert_pixels (hl_surface_read (outputs[i], run, NULL), 2, 2, flipped[i]);
      hl_surface_unref (outputs[i]);
    }
}

static void
test_colours (gconstpointer path)
{
  g_autoptr (HlImage) source =
      test_image_of (3, 1, (guint32[]){ 0xff000080, 0x00ff00ff, 0x0a141e00 });
  RENDER (bt601, source, "grey");
  RENDER (luminosity, source, "grey weights=luminosity");
  RENDER (alpha, source, "channel show=alpha");

  assert_pixels (bt601, 3, 1, (guint32[]){ 0x4c4c4c80, 0x969696ff, 0x12121200 });
  assert_pixels (luminosity, 3, 1, (guint32[]){ 0x35353580, 0xb5b5b5ff, 0x12121200 });
  assert_pixels (alpha, 3, 1, (guint32[]){ 0x808080ff, 0xffffffff, 0x000000ff });
}

/* One bright column of 200: the glow is 200 × 0.00598, 0.060626, 0.241843 and 0.383103. */
static void
test_bloom (gconstpointer path)
{
  g_autoptr (HlImage) source = test_image_filled (9, 1, 0x0a0a0aff);

  test_image_fill (source, (HlRect){ 4, 0, 1, 1 }, 0xc8c8c8ff);
  {
    RENDER (above, source, "bloom threshold=199");
    RENDER (equal, source, "bloom threshold=200");

    assert_pixels (above, 9, 1,
                   (guint32[]){ 0x0a0a0aff, 0x0b0b0bff, 0x161616ff, 0x3a3a3aff, 0xffffffff,
                                0x3a3a3aff, 0x161616ff, 0x0b0b0bff, 0x0a0a0aff });
    test_assert_same_image (equal, source);
  }
}

/* Fixed-point sums drift most at round levels, whose products are all ties. */
static void
test_flat_stays_flat (gconstpointer path)
{
  for (guint32 level = 0; level < 256; level++)
    {
      g_autoptr (HlImage) source = test_image_filled (2, 1, level * 0x01010100 + 0xff);
      RENDER (blurred, source, "blur blur sigma=1.1 blur sigma=7.7 blur sigma=50");

      test_assert_same_image (blurred, source);
    }
}

/* Each output centre lies between columns 64x + 31 and 64x + 32, and rows 32y + 15 and 32y + 16. */
static void
test_gradient (gconstpointer path)
{
  static const int reds[] = { 31, 95, 159, 223 }, greens[] = { 31, 95, 159, 223 };
  g_autoptr (HlImage) source = test_image_filled (256, 128, 0);

  for (int y = 0; y < 128; y++)
    for (int x = 0; x < 256; x++)
      memcpy (hl_image_pixel (source, x, y),
              (guint8[]){ (guint8) (255 * y / 128), (guint8) (255 * x / 256), 55, 255 }, 4);
  {
    RENDER (nearest, source, "resize width=4 height=4 filter=nearest");
    RENDER (linear, source, "resize width=4 height=4 filter=linear");

    for (int i = 0; i < 16; i++)
      {
        const guint8 *picked = nearest->pixels + 4 * (gsize) i;
        const guint8 *mixed = linear->pixels + 4 * (gsize) i;

        g_assert_cmpmem (picked, 4,
                         ((guint8[]){ (guint8) reds[i / 4], (guint8) greens[i % 4], 55, 255 }), 4);
        g_assert_cmpint (mixed[0], ==, reds[i / 4] - 1);
        g_assert_cmpfloat_with_epsilon (mixed[1], greens[i % 4] - 0.5, 0.6);
        g_assert_cmpint (mixed[2], ==, 55);
      }
  }
}

static void
test_no_dark_fringe (gconstpointer path)
{
  static const char *const recipes[] = { "rotate angle=30", "blur", "resize width=13",
                                         "resize width=53 filter=linear" };
  g_autoptr (HlImage) source = test_image_filled (40, 40, 0);

  test_image_fill (source, (HlRect){ 10, 10, 20, 20 }, 0xffffffff);
  for (gsize i = 0; i < G_N_ELEMENTS (recipes); i++)
    {
      RENDER (result, source, recipes[i]);
      int soft = 0;

      for (int y = 0; y < result->height; y++)
        for (int x = 0; x < result->width; x++)
          {
            guint32 pixel = test_image_get (result, x, y);

            soft += (pixel & 0xff) % 255 != 0;
            if ((pixel & 0xff) != 0)
              g_assert_cmphex (pixel >> 8, ==, 0xffffff);
          }
      g_assert_cmpint (soft, >, 10);
    }
}

static void
test_checkerboard (gconstpointer path)
{
  g_autoptr (HlImage) source = test_image_filled (32, 32, 0x000000ff);

  for (int i = 0; i < 32 * 32; i++)
    if ((i / 32 + i) % 2 == 0)
      test_image_fill (source, (HlRect){ i % 32, i / 32, 1, 1 }, 0xffffffff);
  {
    g_autoptr (HlImage) expected =
        test_render (test_target (HL_PATH_REFERENCE), source, "rotate angle=45 canvas=expand");
    RENDER (turned, source, "rotate angle=45 canvas=expand");
    RENDER (cropped, source, "rotate angle=45 canvas=crop");

    g_assert_cmpint (turned->width, ==, 46);
    g_assert_cmpint (test_image_difference (turned, expected), <=, 2);
    g_assert_cmpint (cropped->width, ==, 22);
    g_assert_true (hl_image_scan_opaque (cropped));
  }
}

/* At 45°, 3 − 2√2 of the pixels, or 17 %, are never hit. */
static void
test_scatter_leaves_holes (gconstpointer path)
{
  g_autoptr (HlImage) source = test_image_filled (100, 100, 0xffffffff);
  RENDER (result, source, "rotate angle=45 sampling=scatter");
  int holes = 0;

  for (int i = 0; i < 50 * 50; i++)
    holes += test_image_get (result, 25 + i % 50, 25 + i / 50) == 0;
  g_assert_cmpfloat_with_epsilon (holes / 2500.0, 0.17, 0.03);
}

/* In a band, the mean of a 4 × 4 block would be whole; a dither lets it fade by sixteenths. */
static void
test_glow_has_no_bands (gconstpointer path)
{
  g_autoptr (HlImage) source = test_image_filled (512, 64, 0x000000ff);

  test_image_fill (source, (HlRect){ 0, 16, 32, 32 }, 0xffffffff);
  {
    RENDER (result, source, "soft-bloom size=1");
    int before = G_MAXINT, fractional = 0;

    for (int left = 72; left < 172; left += 4)
      {
        int sum = 0;

        for (int i = 0; i < 16; i++)
          sum += hl_image_pixel (result, left + i % 4, 28 + i / 4)[0];
        g_assert_cmpint (sum, <, before);
        g_assert_cmpint (sum, >, 0);
        fractional += sum % 4 != 0;
        before = sum;
      }
    g_assert_cmpint (fractional, >, 10);
    g_assert_true (hl_image_scan_opaque (result));
  }
}

/* A flat 200 is 0.5776 in linear light and wholly bright at this threshold, so the result is
 * 1 − 0.4224 · exp(−0.5776) = 0.7629, which encodes to 226.3, out to the corners. */
static void
test_flat_glow (gconstpointer path)
{
  g_autoptr (HlImage) source = test_image_filled (64, 8, 0xc8c8c8ff);
  RENDER (result, source, "soft-bloom threshold=100 strength=1");
  int sum = 0;

  for (int i = 0; i < 16; i++)
    sum += hl_image_pixel (result, i % 4, i / 4)[1];
  g_assert_cmpfloat_with_epsilon (sum / 16.0, 226.3, 0.15);
}

/* One row of opaque greys. */
static HlImage *
new_deep_row (const float *greys, int count)
{
  HlImage *image = hl_image_new_of_type ((HlSize){ count, 1 }, HL_PIXELS_FLOATS, NULL);

  for (int x = 0; x < count; x++)
    hl_image_write_floats (image, x, 0, 1, (float[]){ greys[x], greys[x], greys[x], 1 });
  image->opaque = TRUE;
  return image;
}

static void
assert_deep_row (const HlImage *image, const float *greys, int count)
{
  g_autoptr (HlImage) expected = new_deep_row (greys, count);

  g_assert_cmpfloat (test_image_deep_difference (image, expected), <, 0.005);
}

/* A light of 3 adds 3 × 0.00598, 0.060626 and 0.241843 to its neighbours, but only up to white. */
static void
test_deep_bloom (gconstpointer path)
{
  g_autoptr (HlImage) source = new_deep_row ((float[]){ 0, -0.5f, 0.5f, 3, 0, 0.1f, 0 }, 7);
  RENDER (bloom, source, "bloom");
  RENDER (grey, source, "grey");

  assert_deep_row (bloom, (float[]){ 0.01794f, -0.318122f, 1, 3, 0.725529f, 0.281878f, 0.01794f },
                   7);
  assert_deep_row (grey, (float[]){ 0, -0.5f, 0.5f, 3, 0, 0.1f, 0 }, 7);
}

/* Every grey is a tie at its own threshold, and 299 × 15 − 587 × 9 + 114 × 7 is 0 too. */
static void
test_deep_twin_is_as_bright (gconstpointer path)
{
  for (guint32 level = 9; level < 240; level += 23)
    {
      const guint32 grey = level * 0x01010100 + 0xff;
      g_autoptr (HlImage) bytes =
          test_image_of (3, 1, (guint32[]){ grey, grey + 0x0f000700 - 0x00090000, grey + 0x100 });
      g_autoptr (HlImage) floats = hl_image_convert (bytes, HL_PIXELS_FLOATS, NULL);
      g_autofree char *text = g_strdup_printf ("bloom threshold=%u", level);
      RENDER (coarse, bytes, text);
      RENDER (fine, floats, text);
      g_autoptr (HlImage) rounded = hl_image_convert (fine, HL_PIXELS_BYTES, NULL);

      g_assert_cmpint (test_image_difference (rounded, coarse), <=, 1);
    }
}

/* Halfway between pixels, Catmull and Rom's weights are −1, 9, 9 and −1 sixteenths. A quarter turn
 * of 9 × 8 pixels lands there. */
static void
test_cubic (gconstpointer path)
{
  g_autoptr (HlImage) source = test_image_filled (9, 8, 0x404040ff);

  test_image_fill (source, (HlRect){ 0, 4, 9, 4 }, 0xc0c0c0ff);
  {
    RENDER (result, source, "rotate angle=90 sampling=cubic");

    g_assert_cmphex (test_image_get (result, 3, 4), ==, 0xc8c8c8ff);
    g_assert_cmphex (test_image_get (result, 4, 4), ==, 0x808080ff);
    g_assert_cmphex (test_image_get (result, 5, 4), ==, 0x383838ff);
  }
}

/* Halving, the filter is read at ¼, ¾, 1¼ … lobes from its centre. Scaled to sum to 1, that is
 * 0.44639, 0.13551, −0.06664, −0.03400, 0.01506 and 0.00369 on each side. */
static void
test_lanczos (gconstpointer path)
{
  g_autoptr (HlImage) source = new_deep_row ((float[14]){ [6] = 1 }, 14);
  RENDER (result, source, "resize fit=7 filter=lanczos");

  assert_deep_row (result,
                   (float[]){ 0.00369f, -0.034f, 0.13551f, 0.44639f, -0.06664f, 0.01506f, 0 }, 7);
}

static void
test_fit (gconstpointer path)
{
  g_autoptr (HlImage) source = test_image_noise (21, 40, TRUE, 1);
  RENDER (smaller, source, "resize fit=10");
  RENDER (same, source, "resize fit=41 filter=lanczos");

  g_assert_true (hl_size_equal (hl_image_get_size (smaller), (HlSize){ 5, 10 }));
  test_assert_same_image (same, source);
}

static void
test_fit_excludes_a_side (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (hl_recipe_from_text ("resize fit=10 height=5", -1, NULL, &error));
  g_assert_error (error, HL_ERROR, HL_ERROR_USAGE);
  g_assert_nonnull (strstr (error->message, "“fit”"));
}

int
main (int argc, char **argv)
{
  static const TestOnPaths tests[] = {
    { "moves", test_moves },
    { "turns-permute", test_turns_permute },
    { "colours", test_colours },
    { "bloom", test_bloom },
    { "deep-bloom", test_deep_bloom },
    { "deep-twin-is-as-bright", test_deep_twin_is_as_bright },
    { "cubic", test_cubic },
    { "lanczos", test_lanczos },
    { "fit", test_fit },
    { "flat-stays-flat", test_flat_stays_flat },
    { "gradient", test_gradient },
    { "no-dark-fringe", test_no_dark_fringe },
    { "checkerboard", test_checkerboard },
    { "scatter-leaves-holes", test_scatter_leaves_holes },
    { "glow-has-no-bands", test_glow_has_no_bands },
    { "flat-glow", test_flat_glow },
    { NULL },
  };

  hl_devices_prepare_environment ();
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/gaussian", test_gaussian);
  g_test_add_func ("/fit-excludes-a-side", test_fit_excludes_a_side);
  g_test_add_func ("/flip-three-ways", test_flip_three_ways);
  test_add_on_paths (tests);
  return g_test_run ();
}
