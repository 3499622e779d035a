/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-evaluator.h"
#include "engine/hl-target.h"

/* The making of one rectangle of a stage. Each step asks those before it for just the rectangles
 * that it needs, unless the evaluator has them at hand. */
typedef struct
{
  HlEvaluator *evaluator;
  HlEvaluator *overview; /* the one that supplies summaries; NULL to be exact */
  const HlTarget *target;
  HlRun *run;
  gboolean reuse;    /* kept outputs may be used */
  gboolean keep;     /* new outputs are kept */
  gboolean literal;  /* each step that is switched on runs by itself, even if it is neutral */
  gboolean as_bytes; /* the result may come rounded, where floats would take much room */

  /* What it has done */
  gboolean approximate;
  HlSize largest;    /* the most pixels that a step has computed */
  HlStorage storage; /* where the last step has worked */
  int failed_step;   /* or -1 */

  /* Private */
  gboolean in_tiles;
} HlEvaluation;

/* Exactly @rect of the resolved stage @id. */
HlSurface *hl_evaluation_run (HlEvaluation *self, HlStageId id, HlRect rect, GError **error);

/* Waits for the device, and keeps what has been made for the steps up to @last_step. The report has
 * all but the device and the upload. */
HlReport *hl_evaluation_finish (HlEvaluation *self, int last_step, GError **error);
