/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/check/hl-evidence.h"

/* The search for the simplest attempt that explains a student's image. */
typedef struct
{
  HlEvidence *evidence;
  gboolean threshold_given; /* so that reading another off the image counts as a mistake */
  gboolean found;
  HlAttempt best;
} HlSearch;

/* Tries the mistakes that can be made in each of @starts, an array of HlAttempt, alone and
 * combined. Whatever is simpler than the best so far takes its place. */
void hl_search_run (HlSearch *self, const GArray *starts);

/* The same for one start, without the costly mistakes: `gain` and `sheared`. */
void hl_search_run_briefly (HlSearch *self, const HlAttempt *start);
