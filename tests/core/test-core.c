/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/hl-stats.h"
#include "core/hl-text.h"
#include "support/test-images.h"

static void
test_size_limits (void)
{
  static const gint64 refused[][2] = {
    { 32769, 1 }, { 1, 32769 }, { 16384, 16385 }, { G_MAXINT64, G_MAXINT64 }
  };

  g_assert_true (hl_image_check_size (32768, 8192, NULL));
  g_assert_false (hl_image_check_size (0, 5, NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (hl_image_check_size (refused[i][0], refused[i][1], &error));
      g_assert_error (error, HL_ERROR, HL_ERROR_TOO_LARGE);
    }
}

static void
test_crop (void)
{
  g_autoptr (HlImage) image = test_image_of (3, 2, (const guint32[]){ 1, 2, 3, 4, 5, 6 });
  g_autoptr (HlImage) expected = test_image_of (2, 1, (const guint32[]){ 5, 6 });
  g_autoptr (HlImage) part = hl_image_crop (image, (HlRect){ 1, 1, 2, 1 }, NULL);

  test_assert_same_image (part, expected);
}

static void
test_stats (void)
{
  static const double samples[] = { 9, 4, 2, 4, 5, 7, 4, 5 };
  HlStats stats = hl_stats_of (samples, G_N_ELEMENTS (samples));

  g_assert_cmpfloat (stats.mean, ==, 5);
  g_assert_cmpfloat (stats.median, ==, 4.5);
  g_assert_cmpfloat (stats.min, ==, 2);
  g_assert_cmpfloat (stats.p95, ==, 9);
  g_assert_cmpfloat_with_epsilon (stats.deviation, 2.13809, 1e-5);
}

static void
test_numbers (void)
{
  static const char *const refused[] = { "", "-", "nan", "inf", "0x10", "1e999", " 1", "1.2.3" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree char *tenth = hl_text_format_number (0.1);
  double value = 0;

  g_assert_cmpstr (tenth, ==, "0.1");
  g_assert_true (hl_text_parse_number ("-12,5", &value));
  g_assert_cmpfloat (value, ==, -12.5);
  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_false (hl_text_parse_number (refused[i], &value));
  for (int i = 0; i < 1000; i++)
    {
      double number = g_rand_double_range (random, -360, 360);
      g_autofree char *text = hl_text_format_number (number);

      g_assert_true (hl_text_parse_number (text, &value));
      g_assert_cmpfloat (value, ==, number);
    }
}

static void
test_words (void)
{
  static const char *const words[] = { "blur", "bloom", "threshold", NULL };
  g_autofree char *plain = hl_text_shell_word ("angle=-12.5");
  g_autofree char *quoted = hl_text_shell_word ("it's $HOME");

  g_assert_cmpstr (hl_text_nearest ("BLOM", words), ==, "bloom");
  g_assert_cmpstr (hl_text_nearest ("thr", words), ==, "threshold");
  g_assert_true (hl_text_same_name ("Gray", "grey"));
  g_assert_cmpstr (plain, ==, "angle=-12.5");
  g_assert_cmpstr (quoted, ==, "'it'\\''s $HOME'");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/image/size-limits", test_size_limits);
  g_test_add_func ("/image/crop", test_crop);
  g_test_add_func ("/stats/summary", test_stats);
  g_test_add_func ("/text/numbers", test_numbers);
  g_test_add_func ("/text/words", test_words);
  return g_test_run ();
}
