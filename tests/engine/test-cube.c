/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "steps/photo/hl-cube.h"

#define SEVEN_ROWS "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n"
#define EIGHT_ROWS SEVEN_ROWS "1 0.5 -0.25\n"

static const float eight_rows[] = { 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1,    0,
                                    0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 0.5f, -0.25f };

static HlCube *
parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  HlCube *cube = hl_cube_parse (text, &error);

  g_assert_no_error (error);
  return cube;
}

static void
assert_range (const HlCubeTable *table, int channel, float min, float max)
{
  g_assert_cmpfloat (table->min[channel], ==, min);
  g_assert_cmpfloat (table->max[channel], ==, max);
}

static void
test_spellings (void)
{
  static const char *const texts[] = {
    "LUT_3D_SIZE 2\n" EIGHT_ROWS,
    "\xef\xbb\xbfTITLE \"Caf\xe9 #2, LUT_1D_SIZE 4\"\r\n\r\n#LUT size\r\nLUT_3D_SIZE 2\r\n"
    "DOMAIN_MIN 0.0 0.0 0.0\r\nDOMAIN_MAX 1.0 1.0 1.0\r\n" EIGHT_ROWS "\r\n# The end",
    "VENDOR_GAMUT wide\rlut_3d_size\t2 # small\r" SEVEN_ROWS "\r \t+1.\t5E-1  -.25e+0#last",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (HlCube) cube = parse (texts[i]);

      g_assert_cmpint (cube->curves.size, ==, 0);
      g_assert_cmpint (cube->lattice.size, ==, 2);
      g_assert_cmpmem (cube->lattice.rgb, sizeof eight_rows, eight_rows, sizeof eight_rows);
      assert_range (&cube->lattice, 1, 0, 1);
    }
}

static void
test_domain (void)
{
  g_autoptr (HlCube) curves =
      parse ("DOMAIN_MIN 2 3 4\nLUT_1D_SIZE 8\nDOMAIN_MAX 5 6 7\n" EIGHT_ROWS);
  g_autoptr (HlCube) lattice = parse ("LUT_3D_SIZE 2\nDOMAIN_MAX 1 2 4\n" EIGHT_ROWS);

  g_assert_cmpint (curves->lattice.size, ==, 0);
  g_assert_cmpmem (curves->curves.rgb, sizeof eight_rows, eight_rows, sizeof eight_rows);
  assert_range (&curves->curves, 0, 2, 5);
  assert_range (&curves->curves, 2, 4, 7);
  assert_range (&lattice->lattice, 2, 0, 4);
}

static void
test_shaper (void)
{
  static const float shaper[] = { 1, 2, 3, 4, 5, 6 };
  g_autoptr (HlCube) cube = parse ("LUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 1 6\nLUT_1D_SIZE 2\n"
                                   "LUT_1D_INPUT_RANGE -0.5 16\n1 2 3\n4 5 6\n\n" EIGHT_ROWS);

  g_assert_cmpmem (cube->curves.rgb, sizeof shaper, shaper, sizeof shaper);
  g_assert_cmpmem (cube->lattice.rgb, sizeof eight_rows, eight_rows, sizeof eight_rows);
  assert_range (&cube->curves, 1, -0.5f, 16);
  assert_range (&cube->lattice, 1, 1, 6);
}

static void
test_video_range (void)
{
  g_autoptr (HlCube) cube = parse ("LUT_1D_SIZE 2\nLUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE\n"
                                   "0 0.0625611 0\n1 0.9188661 1\n");

  g_assert_cmpfloat_with_epsilon (cube->curves.min[2], -64 / 876.0, 1e-6);
  g_assert_cmpfloat_with_epsilon (cube->curves.max[2], 959 / 876.0, 1e-6);
  g_assert_cmpfloat_with_epsilon (cube->curves.rgb[1], 0, 1e-6);
  g_assert_cmpfloat_with_epsilon (cube->curves.rgb[4], 1, 1e-6);
}

static void
test_refusals (void)
{
  static const struct
  {
    const char *text, *message;
    HlError code;
  } cases[] = {
    { "", "Line 1: *LUT_3D_SIZE*", HL_ERROR_DAMAGED },
    { "TITLE \"x\"\r\n\r\n" EIGHT_ROWS, "Line 3: *LUT_3D_SIZE*", HL_ERROR_DAMAGED },
    { "\r\rLUT_3D_SIZE 130\n", "Line 3: *2 to 129", HL_ERROR_TOO_LARGE },
    { "LUT_1D_SIZE 4294967298\n", "Line 1: *2 to 65536", HL_ERROR_TOO_LARGE },
    { "LUT_3D_SIZE 1\n0 0 0", "Line 1: *2 to 129", HL_ERROR_DAMAGED },
    { "LUT_3D_SIZE 2\nDOMAIN_MAXX 2 2 2\n", "Line 2: *DOMAIN_MAX", HL_ERROR_DAMAGED },
    { "LUT_3D_SIZE 2.5\n", "Line 1: *whole*", HL_ERROR_DAMAGED },
    { "LUT_3D_SIZE\n2\n", "Line 1: *1 number here, not 0", HL_ERROR_DAMAGED },
    { "LUT_3D_SIZE 2\nLUT_3D_SIZE 3\n", "Line 2: *twice", HL_ERROR_DAMAGED },
    { "LUT_3D_SIZE 2\n", "Line 1: *row 0 of 8", HL_ERROR_DAMAGED },
    { "LUT_3D_SIZE 2\n" SEVEN_ROWS, "Line 8: *row 7 of 8", HL_ERROR_DAMAGED },
    { "LUT_3D_SIZE 2\n" EIGHT_ROWS "0 0 0\n", "Line 10: *after row 8*", HL_ERROR_DAMAGED },
    { "LUT_3D_SIZE 2\n0 0\n0 0 0 0\n", "Line 2: *3 numbers here, not 2", HL_ERROR_DAMAGED },
    { "LUT_3D_SIZE 2\n0 0 0 1\n", "Line 2: *3 numbers here, not 4", HL_ERROR_DAMAGED },
    { "LUT_3D_SIZE 2\nNaN 0 0\n" EIGHT_ROWS, "Line 2: “NaN”*finite*", HL_ERROR_DAMAGED },
    { "LUT_3D_SIZE 2\n0 1e39 0\n", "Line 2: “1e39”*finite*", HL_ERROR_DAMAGED },
    { "LUT_3D_SIZE 2\n0,5 0,5 0,5\n", "Line 2: “0,5”*comma*", HL_ERROR_DAMAGED },
    { "LUT_3D_SIZE 2\n0 0 0\nDOMAIN_MIN 0 0 0\n", "Line 3: “DOMAIN_MIN”*", HL_ERROR_DAMAGED },
    { "DOMAIN_MIN 0 1 0\nLUT_3D_SIZE 2\n" EIGHT_ROWS, "Line 1: *below*", HL_ERROR_DAMAGED },
    { "LUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 1 0\n", "Line 2: *below*", HL_ERROR_DAMAGED },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (hl_cube_parse (cases[i].text, &error));
      g_assert_error (error, HL_ERROR, (int) cases[i].code);
      if (!g_pattern_match_simple (cases[i].message, error->message))
        g_test_fail_printf ("“%s” is not “%s”", error->message, cases[i].message);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cube/spellings", test_spellings);
  g_test_add_func ("/cube/domain", test_domain);
  g_test_add_func ("/cube/shaper", test_shaper);
  g_test_add_func ("/cube/video-range", test_video_range);
  g_test_add_func ("/cube/refusals", test_refusals);
  return g_test_run ();
}
