/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "engine/hl-recipe-text.h"
#include "lab/profile/hl-benchmark.h"
#include "lab/profile/hl-chart.h"
#include "steps/kernel/sandbox/hl-sandbox-child.h"
#include "support/test-folder.h"
#include "support/test-images.h"

static void
add_lane (HlBenchmarkResults *results,
          HlPath path,
          const char *device,
          double first_ms,
          double second_ms)
{
  HlSample samples[] = { { first_ms, first_ms + 1 }, { second_ms, second_ms + 1 } };
  HlLane lane = {
    .title = "<b>&",
    .detail = "%s",
    .words = "kernel file='a \"b\", c.cl'",
    .device = { .index = path == HL_PATH_REFERENCE ? -1 : 0, .type = HL_DEVICE_CPU },
    .path = path,
    .bytes = 8000000,
    .samples = g_array_new (FALSE, FALSE, sizeof (HlSample)),
  };

  g_strlcpy (lane.device.name, device, sizeof lane.device.name);
  g_array_append_vals (lane.samples, samples, 2);
  g_array_append_val (results->lanes, lane);
}

static HlBenchmarkResults *
make_results (void)
{
  HlBenchmarkResults *results = hl_benchmark_results_new ();

  results->title = "Title";
  results->axis = "Axis";
  results->size = (HlSize){ 1000, 1000 };
  results->runs = 2;
  add_lane (results, HL_PATH_REFERENCE, "Host", 10, 30);
  add_lane (results, HL_PATH_TUNED, "=1+1", 1.5, 2.5);
  return results;
}

static void
test_score (void)
{
  g_autoptr (HlBenchmarkResults) results = make_results ();
  HlScore score = hl_benchmark_results_score (results, 1);

  g_assert_cmpfloat (score.ms.mean, ==, 2);
  g_assert_cmpfloat_with_epsilon (score.ms.deviation, G_SQRT2 / 2, 1e-12);
  g_assert_cmpfloat (score.gigabytes_per_second, ==, 4);
  g_assert_cmpfloat (score.speed_up, ==, 10);

  g_array_remove_index (results->lanes, 0);
  g_assert_cmpfloat (hl_benchmark_results_score (results, 0).speed_up, ==, 0);
}

static void
test_csv (void)
{
  g_autoptr (HlBenchmarkResults) results = make_results ();
  g_autofree char *csv = hl_benchmark_results_to_csv (results);
  g_auto (GStrv) lines = g_strsplit (csv, "\n", -1);

  g_assert_cmpuint (g_strv_length (lines), ==, 1 + 4 + 1);
  g_assert_cmpstr (lines[4], ==,
                   "\"kernel file='a \"\"b\"\", c.cl'\",\"'=1+1\",CPU,tuned,host,1000,1000,2,"
                   "2.500000,3.500000");
}

static void
test_chart_formats (void)
{
  static const char *const starts[][2] = { { "a.pdf", "%PDF" },
                                           { "a.SVG", "<?xml" },
                                           { "a.png", "\x89PNG" } };
  g_autoptr (HlBenchmarkResults) results = make_results ();
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *other = g_build_filename (folder, "a.jpg", NULL);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (starts); i++)
    {
      g_autofree char *path = g_build_filename (folder, starts[i][0], NULL);
      g_autofree char *content = NULL;

      g_assert_true (hl_chart_save (results, path, HL_BACKUP_NEVER, NULL, NULL));
      g_assert_true (g_file_get_contents (path, &content, NULL, NULL));
      g_assert_true (g_str_has_prefix (content, starts[i][1]));
      g_unlink (path);
    }
  g_assert_false (hl_chart_save (results, other, HL_BACKUP_NEVER, NULL, &error));
  g_assert_error (error, HL_ERROR, HL_ERROR_USAGE);
  g_assert_cmpint (g_rmdir (folder), ==, 0);
}

/* The most pixels of the bars' colour in any column between @left and @right. */
static int
measure_bar (cairo_surface_t *surface, int left, int right)
{
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (surface);
  int width = cairo_image_surface_get_width (surface);
  int tallest = 0;

  for (int x = left; x < right; x++)
    {
      int count = 0;

      for (int y = 0; y < cairo_image_surface_get_height (surface); y++)
        count += pixels[y * width + x] == 0xFFFF0000;
      tallest = MAX (tallest, count);
    }
  return tallest;
}

static void
test_bars_are_to_scale (void)
{
  g_autoptr (HlBenchmarkResults) results = make_results ();
  PangoFontDescription *font = pango_font_description_from_string ("Sans 12px");
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 640, 800);
  cairo_t *cr = cairo_create (surface);
  int slow, fast;

  hl_chart_draw (results, cr, 640, 800, &(HlChartStyle){ .bars = { 1, 0, 0 }, .font = font });
  cairo_surface_flush (surface);
  slow = measure_bar (surface, 0, 340);
  fast = measure_bar (surface, 340, 640);
  g_assert_cmpint (slow, >, 250);
  g_assert_cmpint (ABS (slow - 10 * fast), <=, 20);

  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  pango_font_description_free (font);
}

static void
run_to_the_end (HlBenchmark *benchmark)
{
  g_autoptr (GError) error = NULL;

  g_assert_cmpfloat (hl_benchmark_get_ms_left (benchmark), <, 0);
  while (!hl_benchmark_is_done (benchmark))
    {
      hl_benchmark_advance (benchmark, NULL, &error);
      g_assert_no_error (error);
    }
  g_assert_cmpfloat_with_epsilon (hl_benchmark_get_fraction (benchmark), 1, 1e-9);
}

static void
test_step_on_every_path (void)
{
  g_autoptr (HlDevices) devices = hl_devices_new ();
  g_autoptr (HlImage) source = test_image_noise (17, 13, FALSE, 1);
  g_autoptr (HlRecipe) steps = hl_recipe_from_line ("enlarge enlarge enabled=false", NULL, NULL);
  g_autoptr (HlBenchmark) benchmark = NULL;
  const HlBenchmarkResults *results;

  benchmark = hl_benchmark_new_for_step (source, devices, steps, 27);
  run_to_the_end (benchmark);

  results = hl_benchmark_get_results (benchmark);
  g_assert_cmpuint (results->lanes->len, >=, HL_N_PATHS);
  for (guint path = 0; path < HL_N_PATHS; path++)
    {
      const HlLane *lane = hl_benchmark_results_get_lane (results, path);

      g_assert_cmpint (lane->path, ==, path);
      g_assert_cmpuint (lane->samples->len, ==, 27);
      g_assert_cmpuint (lane->bytes, ==, 17 * 13 * 4 * (1 + 4));
      g_assert_cmpfloat (hl_benchmark_results_score (results, path).speed_up, >, 0);
    }
}

static void
test_path_that_cannot_start (void)
{
  g_autoptr (HlDevices) devices = hl_devices_new ();
  g_autoptr (HlImage) source = test_image_noise (17, 13, FALSE, 1);
  g_autoptr (HlRecipe) steps = hl_recipe_from_line ("enlarge", NULL, NULL);
  g_autoptr (HlBenchmark) benchmark = NULL;
  const HlBenchmarkResults *results;

  for (guint i = 0; i < hl_devices_get_count (devices); i++)
    {
      HlDeviceInfo small = *hl_devices_get_info (devices, i);

      small.max_image = (HlSize){ 16, 16 };
      hl_devices_restrict (devices, &small);
    }
  benchmark = hl_benchmark_new_for_step (source, devices, steps, 2);
  run_to_the_end (benchmark);

  results = hl_benchmark_get_results (benchmark);
  g_assert_cmpint (hl_benchmark_results_get_lane (results, 1)->path, ==, HL_PATH_TUNED);
  g_assert_cmpuint (results->remarks->len, >, 0);
  g_assert_nonnull (strstr (results->remarks->pdata[0], "is left out"));
}

static void
test_step_that_needs_earlier_ones (void)
{
  static const char *const lines[] = {
    "enlarge flip kernel file=k.cl in=@1 count=@n:1",
    "enlarge kernel file=k.cl count=@n:1 kernel file=k.cl count=@n",
  };
  g_autoptr (HlDevices) devices = hl_devices_new ();
  g_autoptr (HlImage) source = test_image_noise (17, 13, FALSE, 1);
  char *folder = test_folder_new ();
  g_autofree char *path = g_build_filename (folder, "k.cl", NULL);

  g_assert_true (g_file_set_contents (
      path,
      "kernel void k (read_only image2d_t in, write_only image2d_t out, global int *count) {\n"
      "  int2 at = (int2) (get_global_id (0), get_global_id (1));\n"
      "  write_imagef (out, at, read_imagef (in, at));\n"
      "  atomic_inc (count);\n"
      "}\n",
      -1, NULL));
  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    {
      g_autoptr (HlRecipe) steps = hl_recipe_from_line (lines[i], folder, NULL);
      g_autoptr (HlBenchmark) benchmark = hl_benchmark_new_for_step (source, devices, steps, 3);
      const HlLane *lane;

      run_to_the_end (benchmark);
      lane = hl_benchmark_results_get_lane (hl_benchmark_get_results (benchmark), 0);
      g_assert_true (g_str_has_prefix (lane->words, "kernel "));
      g_assert_cmpuint (lane->samples->len, ==, 3);
      g_assert_cmpuint (lane->bytes, ==, 17 * 13 * 4 * (4 + 4));
      g_assert_cmpfloat (g_array_index (lane->samples, HlSample, 2).kernel_ms, >, 0);
    }
  test_folder_free (folder);
}

static void
test_cancel (void)
{
  g_autoptr (HlDevices) devices = hl_devices_new ();
  g_autoptr (HlImage) source = test_image_noise (17, 13, FALSE, 1);
  g_autoptr (HlBenchmark) benchmark =
      hl_benchmark_new_for_blurs (source, hl_devices_open (devices, NULL, NULL, NULL), HL_MAX_RUNS);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (HlBenchmarkResults) results = NULL;
  g_autoptr (GError) error = NULL;

  while (hl_benchmark_get_results (benchmark)->runs == 0)
    g_assert_true (hl_benchmark_advance (benchmark, cancellable, NULL));
  g_assert_cmpfloat (hl_benchmark_get_ms_left (benchmark), >, 0);

  g_cancellable_cancel (cancellable);
  g_assert_false (hl_benchmark_advance (benchmark, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  results = hl_benchmark_results_copy (hl_benchmark_get_results (benchmark));
  for (guint i = 0; i < 3; i++)
    g_assert_cmpuint (hl_benchmark_results_get_lane (results, i)->samples->len, ==, results->runs);
}

int
main (int argc, char **argv)
{
  hl_sandbox_child_take_over (argc, argv);
  hl_devices_prepare_environment ();
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/results/score", test_score);
  g_test_add_func ("/results/csv", test_csv);
  g_test_add_func ("/chart/formats", test_chart_formats);
  g_test_add_func ("/chart/bars-are-to-scale", test_bars_are_to_scale);
  g_test_add_func ("/benchmark/step-on-every-path", test_step_on_every_path);
  g_test_add_func ("/benchmark/path-that-cannot-start", test_path_that_cannot_start);
  g_test_add_func ("/benchmark/step-that-needs-earlier-ones", test_step_that_needs_earlier_ones);
  g_test_add_func ("/benchmark/cancel", test_cancel);
  return g_test_run ();
}
