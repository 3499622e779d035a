/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

typedef struct
{
  double mean, median, min, max;
  double p95;       /* by nearest rank */
  double deviation; /* the sample standard deviation; 0 for one sample */
} HlStats;

/* All zero if there are no samples. */
HlStats hl_stats_of (const double *samples, gsize count);

/* A monotonic clock in milliseconds, finer than GLib's microseconds. */
double hl_now_ms (void);
