/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "lab/profile/hl-sweep-results.h"

#include <math.h>

static const int sides[] = { 400, 100, 1600 };

static void
add_line (HlSweepResults *results, int baseline, const double *kernel_ms, double transfer_ms)
{
  HlSweepSeries series = { .baseline = baseline,
                           .points = g_array_new (FALSE, FALSE, sizeof (HlSweepPoint)) };

  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++)
    g_array_append_vals (series.points,
                         &(HlSweepPoint){ .size = { 1, sides[i] },
                                          .kernel.median = kernel_ms[i],
                                          .upload_ms = transfer_ms,
                                          .readback_ms = transfer_ms },
                         1);
  g_array_append_val (results->series, series);
}

static void
test_crossover (void)
{
  g_autoptr (HlSweepResults) results = hl_sweep_results_new ();

  g_ptr_array_set_size (results->values, G_N_ELEMENTS (sides));
  add_line (results, -1, (double[]){ 16, 1, 256 }, 0);
  add_line (results, 0, (double[]){ 2, 2, 2 }, 1);
  add_line (results, 0, (double[]){ 0.5, 0.5, 0.5 }, 0);
  add_line (results, 0, (double[]){ 1, 0.1, 300 }, 0);

  g_assert_true (isnan (hl_sweep_results_find_crossover (results, 0)));
  /* C takes (side / 100)² ms, and the device 4 ms with its transfers. */
  g_assert_cmpfloat_with_epsilon (hl_sweep_results_find_crossover (results, 1), 200, 1e-6);
  g_assert_cmpfloat (hl_sweep_results_find_crossover (results, 2), ==, 0);
  g_assert_true (isinf (hl_sweep_results_find_crossover (results, 3)));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sweep/crossover", test_crossover);
  return g_test_run ();
}
