/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/hl-stats.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

static int
compare_doubles (const void *a, const void *b)
{
  double first = *(const double *) a;
  double second = *(const double *) b;

  return (first > second) - (first < second);
}

HlStats
hl_stats_of (const double *samples, gsize count)
{
  g_autofree double *sorted = NULL;
  HlStats stats = { 0 };
  double squares = 0;

  if (count == 0)
    return stats;

  sorted = g_memdup2 (samples, count * sizeof *samples);
  qsort (sorted, count, sizeof *sorted, compare_doubles);
  for (gsize i = 0; i < count; i++)
    stats.mean += sorted[i];
  stats.mean /= (double) count;
  for (gsize i = 0; i < count; i++)
    squares += (sorted[i] - stats.mean) * (sorted[i] - stats.mean);

  stats.median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
  stats.min = sorted[0];
  stats.max = sorted[count - 1];
  stats.p95 = sorted[(95 * count + 99) / 100 - 1];
  stats.deviation = count > 1 ? sqrt (squares / (double) (count - 1)) : 0;
  return stats;
}

double
hl_now_ms (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}
