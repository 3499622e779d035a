/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-report.h"

/* The timings of one step from when it last ran, to be shown while its work is cached. It starts as
 * zeros. */
typedef struct
{
  double share;      /* of its picture that was last computed */
  gboolean is_tiled; /* then the launches of one kernel count as one */

  /* What has been made to be kept, in a run that has not finished. */
  gboolean awaits_summary, awaits_result;

  /* Private */
  GArray *summary, *result;
} HlStepTimes;

void hl_step_times_clear (HlStepTimes *self);

/* Appends to @shown the step's @fresh timings and, as cached, those of the parts that did not run.
 * A step that is @fused into a later one has only those of its summary. */
void
hl_step_times_list (const HlStepTimes *self, const GArray *fresh, gboolean fused, GArray *shown);

/* Ends a run, and remembers the @fresh timings of what it has made to be kept. */
void hl_step_times_keep (HlStepTimes *self, const GArray *fresh);
