/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-worker.h"
#include "steps/hl-explanation.h"

typedef struct
{
  HlStageId id;
  int x, y; /* in that stage's picture */
  HlPixelValue value;
} HlReading;

/* One pixel, followed through a recipe: back to where it came from, and on for as long as it stays
 * in its place. A live query's job. */
typedef struct
{
  HlRecipe *recipe;
  HlStageId shown;  /* resolved */
  GArray *readings; /* of HlReading, in the recipe's order */
  guint n_read;

  /* The last step up to the shown stage that does more than move pixels, and what it reads at and
   * around the pixel. */
  int explained;       /* -1 if there is none */
  HlRect window;       /* in that step's picture, and within its edges */
  HlImage *neighbours; /* the window's pixels; NULL until the trace is complete */
  HlPath path;         /* on which they were computed */
} HlTrace;

/* NULL if the picture at @shown has no pixel (@x, @y). */
HlTrace *hl_trace_new (const HlRecipe *recipe, HlSize source, HlStageId shown, int x, int y);
gboolean hl_trace_work (gpointer job, const HlWorkspace *workspace, GError **error);
void hl_trace_free (gpointer job);

/* The pixel as the explained step got it. */
const HlReading *hl_trace_get_input (const HlTrace *self);

/* The explained step's arithmetic in a complete trace, as far as the shown stage goes: an array of
 * HlLine, or NULL if the step has none to show. */
GArray *hl_trace_explain (const HlTrace *self);
