/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What the manual promises of the steps that work in linear light, on each path. */

#include "core/hl-icc.h"
#include "support/test-engine.h"

static float
encode (double light)
{
  return hl_tone_curve_encode (&hl_colour_space_srgb.curve, (float) light);
}

static double
get_light (const HlImage *image, int x, int y, int channel)
{
  float pixel[4];

  hl_image_read_floats (image, x, y, 1, pixel);
  return hl_tone_curve_decode (&image->space->curve, pixel[channel]);
}

static void
fill_light (HlImage *image, HlRect rect, double light)
{
  const float pixel[4] = { encode (light), encode (light), encode (light), 1 };

  for (int y = rect.y; y < rect.y + rect.height; y++)
    for (int x = rect.x; x < rect.x + rect.width; x++)
      hl_image_write_floats (image, x, y, 1, pixel);
}

static HlImage *
new_lit (int width, int height, double light)
{
  HlImage *image = hl_image_new_of_type ((HlSize){ width, height }, HL_PIXELS_FLOATS, NULL);

  fill_light (image, (HlRect){ 0, 0, width, height }, light);
  image->opaque = TRUE;
  return image;
}

static void
test_exposure (gconstpointer path)
{
  g_autoptr (HlImage) bytes = test_image_filled (3, 2, 0x80400080);
  g_autoptr (HlImage) floats = new_lit (3, 2, 0.75);
  RENDER (doubled, bytes, "adjust exposure=1");
  RENDER (above_white, floats, "adjust exposure=2");
  RENDER (there_and_back, bytes, "adjust exposure=5 flip flip adjust exposure=-5");

  g_assert_cmphex (test_image_get (doubled, 1, 1), ==, 0xb05a0080);
  g_assert_cmpfloat_with_epsilon (get_light (above_white, 1, 1, 0), 3, 1e-3);
  test_assert_same_image (there_and_back, bytes);
}

static void
test_greys_stay_grey_and_in_order (gconstpointer path)
{
  static const char *const names[] = { "contrast", "highlights", "shadows", "blacks",
                                       "saturation" };
  g_autoptr (HlImage) ramp = new_lit (200, 1, 0);

  for (int x = 0; x < ramp->width; x++)
    fill_light (ramp, (HlRect){ x, 0, 1, 1 }, pow (x / 120.0, 2.2));
  for (guint ends = 0; ends < 1 << G_N_ELEMENTS (names); ends++)
    {
      g_autoptr (GString) text = g_string_new ("adjust");
      g_autoptr (HlImage) result = NULL;

      for (guint i = 0; i < G_N_ELEMENTS (names); i++)
        g_string_append_printf (text, " %s=%d", names[i], ends >> i & 1 ? 1 : -1);
      result = test_render (test_target (GPOINTER_TO_UINT (path)), ramp, text->str);
      for (int x = 1; x < ramp->width; x++)
        {
          g_assert_cmpfloat (get_light (result, x, 0, 0), >,
                             get_light (result, x - 1, 0, 0) - 1e-5);
          g_assert_cmpfloat_with_epsilon (get_light (result, x, 0, 2), get_light (result, x, 0, 0),
                                          1e-4);
        }
    }
}

static void
test_colour (gconstpointer path)
{
  g_autoptr (HlImage) red = test_image_filled (3, 2, 0xff0000ff);
  g_autoptr (HlImage) grey = new_lit (3, 2, 0.2);
  g_autoptr (HlImage) blinding = new_lit (3, 2, 2);
  RENDER (drained, red, "adjust saturation=-1");
  RENDER (warm, grey, "adjust warmth=0.5");
  RENDER (magenta, grey, "adjust tint=0.5");
  RENDER (recovered, blinding, "adjust highlights=-1");

  g_assert_cmphex (test_image_get (drained, 0, 0), ==, 0x7f7f7fff);
  g_assert_cmpfloat (get_light (warm, 0, 0, 0), >, 1.3 * get_light (warm, 0, 0, 2));
  g_assert_cmpfloat (get_light (magenta, 0, 0, 0), >, 1.1 * get_light (magenta, 0, 0, 1));
  g_assert_cmpfloat (get_light (recovered, 0, 0, 0), <, 1);
}

/* Adobe RGB (1998). */
static const HlColourSpace *
find_wide_space (void)
{
  cmsToneCurve *curve = cmsBuildGamma (NULL, 2.2);
  g_auto (HlIcc) profile = cmsCreateRGBProfile (
      &(cmsCIExyY){ 0.3127, 0.329, 1 },
      &(cmsCIExyYTRIPLE){ { 0.64, 0.33, 1 }, { 0.21, 0.71, 1 }, { 0.15, 0.06, 1 } },
      (cmsToneCurve *[]){ curve, curve, curve });
  guint8 saved[2000];
  cmsUInt32Number length = sizeof saved;
  g_autoptr (GBytes) bytes = NULL;

  cmsFreeToneCurve (curve);
  g_assert_true (cmsSaveProfileToMem (profile, saved, &length));
  bytes = g_bytes_new (saved, length);
  return hl_colour_space_for_profile (bytes);
}

static void
test_own_colour_space (gconstpointer path)
{
  g_autoptr (HlImage) source = test_image_filled (3, 2, 0x804010ff);
  g_autofree char *table =
      g_strconcat ("lut ", test_list_examples (test_find_type ("lut"))->words, NULL);

  source->space = find_wide_space ();
  g_assert_cmpfloat_with_epsilon (source->space->to_srgb[0][0], 1.398, 0.005);
  {
    RENDER (doubled, source, "adjust exposure=1");
    RENDER (mapped, source, table);
    g_autoptr (HlImage) expected = test_render (test_target (HL_PATH_REFERENCE), source, table);

    /* Each value times 2 ^ (1 / 2.2). */
    g_assert_cmphex (test_image_get (doubled, 0, 0), ==, 0xaf5816ff);
    g_assert_cmpint (test_image_difference (mapped, expected), <=, 1);
  }
}

static void
test_light_above_white_glows (gconstpointer path)
{
  g_autoptr (HlImage) white = new_lit (64, 8, 0);
  g_autoptr (HlImage) brighter = new_lit (64, 8, 0);

  fill_light (white, (HlRect){ 30, 2, 4, 4 }, 1);
  fill_light (brighter, (HlRect){ 30, 2, 4, 4 }, 8);
  {
    RENDER (weak, white, "soft-bloom");
    RENDER (strong, brighter, "soft-bloom");

    g_assert_cmpfloat_with_epsilon (get_light (strong, 31, 3, 0), 8, 0.01);
    g_assert_cmpfloat_with_epsilon (
        log1p (-get_light (strong, 38, 3, 0)) / log1p (-get_light (weak, 38, 3, 0)), 8, 0.1);
  }
}

static void
test_flat_areas_get_no_fringe (gconstpointer path)
{
  g_autoptr (HlImage) sky = test_image_filled (70, 17, 0xc0e0fcff);
  g_autoptr (HlImage) sun = new_lit (61, 7, 1e5);
  RENDER (result, sky, "halation strength=16 streaks count=3 strength=16");

  for (gsize i = 0; i < hl_size_area (hl_image_get_size (sun)); i++)
    hl_image_float_pixel (sun, 0, 0)[4 * i] = 0;
  {
    RENDER (blinding, sun, "halation");

    for (int x = 0; x < sun->width; x++)
      g_assert_cmpfloat (get_light (blinding, x, 3, 0), ==, 0);
  }
  test_assert_same_image (result, sky);
}

/* A vignette of nearly nothing still decodes, encodes and dithers. */
static void
test_every_level_comes_back (gconstpointer path)
{
  g_autoptr (HlImage) source = test_image_filled (1024, 4, 0);

  for (guint32 level = 0; level < 256; level++)
    test_image_fill (source, (HlRect){ 4 * (int) level, 0, 4, 4 }, 0x01010100 * level | 0xff);
  {
    RENDER (result, source, "vignette amount=1e-9");

    test_assert_same_image (result, source);
  }
}

static void
test_halation (gconstpointer path)
{
  g_autoptr (HlImage) source = new_lit (200, 40, 0.01);

  fill_light (source, (HlRect){ 0, 0, 100, 40 }, 1);
  {
    RENDER (result, source, "halation");

    g_assert_cmpfloat (get_light (result, 100, 20, 0), >, 0.3);
    g_assert_cmpfloat (get_light (result, 100, 20, 1), <, get_light (result, 100, 20, 0) / 4);
    g_assert_cmpfloat_with_epsilon (get_light (result, 190, 20, 0), 0.01, 1e-3);
  }
}

static void
test_streaks (gconstpointer path)
{
  g_autoptr (HlImage) source = new_lit (101, 25, 0);

  fill_light (source, (HlRect){ 49, 11, 3, 3 }, 1);
  {
    RENDER (level, source, "streaks count=1 angle=0 length=0.5");
    RENDER (turned, source, "streaks count=1 angle=45 length=0.5");

    for (int x = 54; x < 80; x++)
      g_assert_cmpfloat (get_light (level, x + 1, 12, 0), <, get_light (level, x, 12, 0));
    g_assert_cmpfloat (get_light (level, 60, 12, 0), >, 0.05);
    g_assert_cmpfloat_with_epsilon (get_light (level, 40, 12, 0), get_light (level, 60, 12, 0),
                                    1e-3);
    g_assert_cmpfloat (get_light (level, 50, 22, 0), <, 1e-4);
    g_assert_cmpfloat (get_light (turned, 57, 19, 0), >, 0.05);
    g_assert_cmpfloat (get_light (turned, 60, 12, 0), <, 1e-4);
  }
}

/* Bands would only ever rise towards the middle. */
static int
count_turns_back (const HlImage *image)
{
  int count = 0;

  for (int x = 0; x < image->width / 2; x++)
    count += test_image_get (image, x + 1, 0) < test_image_get (image, x, 0);
  return count;
}

static void
test_vignette (gconstpointer path)
{
  g_autoptr (HlImage) source = test_image_filled (801, 41, 0x303030ff);
  RENDER (dark, source, "vignette amount=0.5");
  RENDER (light, source, "vignette amount=-0.5");
  RENDER (adjusted, source, "vignette amount=0.5 adjust saturation=0.1");
  RENDER (sharpened, source, "vignette amount=0.5 sharpen");

  g_assert_cmphex (test_image_get (dark, 400, 20), ==, 0x303030ff);
  g_assert_cmphex (test_image_get (dark, 0, 0), <, 0x282828ff);
  g_assert_cmphex (test_image_get (light, 0, 0), >, 0x383838ff);
  g_assert_cmpint (count_turns_back (dark), >, 20);
  g_assert_cmpint (count_turns_back (adjusted), >, 20);
  g_assert_cmpint (count_turns_back (sharpened), >, 20);
}

/* The mean of a grey of @level with grain on it, and in @spread the standard deviation. */
static double
measure_grain (gconstpointer path, guint8 level, double *spread)
{
  g_autoptr (HlImage) source = test_image_filled (600, 100, 0x01010100U * level | 0xff);
  RENDER (result, source, "grain amount=0.6 size=1");
  const double count = 600 * 100;
  double sum = 0, squares = 0;

  for (gsize i = 0; i < hl_image_get_byte_count (result); i += 4)
    {
      sum += result->pixels[i];
      squares += result->pixels[i] * result->pixels[i];
    }
  *spread = sqrt (squares / count - sum * sum / count / count);
  return sum / count;
}

static void
test_grain (gconstpointer path)
{
  g_autoptr (HlImage) source = test_image_filled (600, 10, 0x808080ff);
  RENDER (one, source, "grain amount=1 size=1 seed=1");
  RENDER (another, source, "grain amount=1 size=1 seed=2");
  double dark, middle, light;

  g_assert_cmpfloat_with_epsilon (measure_grain (path, 16, &dark), 16, 0.5);
  g_assert_cmpfloat_with_epsilon (measure_grain (path, 128, &middle), 128, 0.5);
  g_assert_cmpfloat_with_epsilon (measure_grain (path, 240, &light), 240, 0.5);
  g_assert_cmpfloat (middle, >, 1.5 * MAX (dark, light));
  g_assert_cmpint (test_image_difference (one, another), >, 10);
}

static HlImage *
look_up (gconstpointer path, HlImage *source, const char *table, const char *amount)
{
  const HlTarget target = test_target (GPOINTER_TO_UINT (path));
  g_autoptr (HlPipeline) pipeline = hl_pipeline_new (&target, source);
  g_autoptr (HlRecipe) recipe = hl_recipe_new ();
  g_auto (HlStep) step = { 0 };

  hl_step_init (&step, test_find_type ("lut"));
  g_assert_true (hl_step_load (&step, "/t.cube", table, &(HlWord){ "amount", amount }, 1, NULL));
  hl_recipe_insert (recipe, 0, &step);
  return hl_pipeline_render (pipeline, recipe, HL_STAGE_FINAL, NULL, NULL);
}

/* Only the white corner is green, so a tetrahedron gives the least channel, and a cube would give
 * the product of all three. */
static void
test_lut (gconstpointer path)
{
  static const char table[] = "LUT_3D_SIZE 2\n1 0 0\n1 0 0\n1 0 0\n1 0 0\n"
                              "0 0 0\n0 0 0\n0 0 0\n0 1 0\n";
  g_autoptr (HlImage) source = test_image_of (2, 1, (guint32[]){ 0xc08040ff, 0x2060a080 });
  g_autoptr (HlImage) whole = look_up (path, source, table, "1");
  g_autoptr (HlImage) half = look_up (path, source, table, "0.5");

  g_assert_cmphex (test_image_get (whole, 0, 0), ==, 0xbf4000ff);
  g_assert_cmphex (test_image_get (whole, 1, 0), ==, 0x5f200080);
  g_assert_cmphex (test_image_get (half, 0, 0) & 0xffffff, ==, 0x6020ff);
}

static void
test_lut_spares_wide_colours (gconstpointer path)
{
  static const char identity[] = "LUT_1D_SIZE 2\n0 0 0\n1 1 1\n";
  static const char flat_grey[] = "LUT_1D_SIZE 2\n.4 .4 .4\n.4 .4 .4\n";
  g_autoptr (HlImage) source = test_image_of (2, 1, (guint32[]){ 0xff2020ff, 0x30c820ff });

  source->space = find_wide_space ();
  {
    g_autoptr (HlImage) same = look_up (path, source, identity, "1");
    g_autoptr (HlImage) grey = look_up (path, source, flat_grey, "1");

    test_assert_same_image (same, source);
    g_assert_cmphex (test_image_get (grey, 1, 0), ==, 0x666666ff);
  }
}

int
main (int argc, char **argv)
{
  static const TestOnPaths tests[] = {
    { "exposure", test_exposure },
    { "greys-stay-grey-and-in-order", test_greys_stay_grey_and_in_order },
    { "colour", test_colour },
    { "own-colour-space", test_own_colour_space },
    { "light-above-white-glows", test_light_above_white_glows },
    { "flat-areas-get-no-fringe", test_flat_areas_get_no_fringe },
    { "every-level-comes-back", test_every_level_comes_back },
    { "halation", test_halation },
    { "streaks", test_streaks },
    { "vignette", test_vignette },
    { "grain", test_grain },
    { "lut", test_lut },
    { "lut-spares-wide-colours", test_lut_spares_wide_colours },
    { NULL },
  };

  hl_devices_prepare_environment ();
  g_test_init (&argc, &argv, NULL);
  test_add_on_paths (tests);
  return g_test_run ();
}
