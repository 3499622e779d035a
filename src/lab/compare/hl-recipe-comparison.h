/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-measure.h"
#include "lab/compare/hl-comparison.h"

typedef struct
{
  guint runs;
  HlStats kernel, wall; /* in milliseconds, as in HlSample */
} HlRecipeTimes;

/* Times two recipes on the thread of @pipeline: @plan has the runs of each, and the time for both.
 * They take turns, so that a busy spell affects both alike. */
gboolean hl_recipes_time (HlPipeline *pipeline,
                          const HlRecipe *const recipes[2],
                          const HlMeasurePlan *plan,
                          HlRecipeTimes times[2],
                          GError **error);

/* How many times as fast the first is as the second, by the median time of their kernels; NAN if
 * either takes no time. */
double hl_recipes_get_speed_up (const HlRecipeTimes times[2]);

/* Renders both on the thread of @pipeline, and holds the result of @found against the other's. The
 * remarks of their steps are added to @remarks (nullable). */
HlComparison *hl_recipes_compare (HlPipeline *pipeline,
                                  const HlRecipe *found,
                                  const HlRecipe *expected,
                                  int tolerance,
                                  GStrvBuilder *remarks,
                                  GError **error);

/* One side, from steps on a line or from the path of a recipe file. Steps win over a file that
 * happens to be named like one. @is_file is nullable. */
HlRecipe *hl_recipes_read_side (const char *text, gboolean *is_file, GError **error);
