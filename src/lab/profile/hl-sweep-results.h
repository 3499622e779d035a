/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/profile/hl-benchmark-results.h"
#include "lab/profile/hl-sweep-request.h"

/* The strings in here are interned, and valid UTF-8. */

/* One line at one value. */
typedef struct
{
  const char *value;
  const char *error; /* why it has no times, or NULL */
  HlSize size;       /* of its input */
  HlStats kernel, wall;
  double upload_ms, readback_ms;
  double speed;      /* in GB/s, as if it read its input and wrote its output once */
  double copy_speed; /* that of a plain copy of its input, on its device */
} HlSweepPoint;

typedef struct
{
  const char *text; /* as it was typed */
  HlDeviceInfo device;
  HlPath path;
  int baseline;   /* the line in sequential C that it is to overtake, or −1 */
  GArray *points; /* of HlSweepPoint: one for each value so far */
} HlSweepSeries;

/* What a sweep has measured: a value, which may be handed to another thread. */
typedef struct
{
  HlSweepKind kind;
  const char *over;
  const char *axis; /* its title, translated */
  HlSize size;      /* of the picture, before any scaling */
  guint runs;
  GPtrArray *values;  /* all of them, also those that are still to come */
  GArray *series;     /* of HlSweepSeries, one a line */
  GPtrArray *remarks; /* NULL-terminated sentences, which it owns */
} HlSweepResults;

HlSweepResults *hl_sweep_results_new (void);
HlSweepResults *hl_sweep_results_copy (const HlSweepResults *self);
void hl_sweep_results_free (HlSweepResults *self);

static inline HlSweepSeries *
hl_sweep_results_get_series (const HlSweepResults *self, guint line)
{
  return &g_array_index (self->series, HlSweepSeries, line);
}

/* NULL if it has no times, or none yet. */
const HlSweepPoint *
hl_sweep_results_get_timed (const HlSweepResults *self, guint line, guint value);
gboolean hl_sweep_results_has_times (const HlSweepResults *self);

/* The median kernel time, and both transfers. */
static inline double
hl_sweep_point_get_total_ms (const HlSweepPoint *self)
{
  return self->upload_ms + self->kernel.median + self->readback_ms;
}

/* The size from which on a line, with its transfers, is faster than its baseline: interpolated on
 * logarithmic scales. 0 if it is at every size, and infinite if it is not at the largest. NAN if
 * there is nothing to compare. */
double hl_sweep_results_find_crossover (const HlSweepResults *self, guint line);

/* The same as a translated phrase, or NULL. */
char *hl_sweep_results_describe_crossover (const HlSweepResults *self, guint line);

/* The remarks, and a sentence for each point that has an error. */
GStrv hl_sweep_results_list_remarks (const HlSweepResults *self);

/* A row for each point, the same in any locale. */
char *hl_sweep_results_to_csv (const HlSweepResults *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlSweepResults, hl_sweep_results_free)
