/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"
#include "lab/compare/hl-recipe-comparison.h"

#define HL_ALL_STEPS (-1)

typedef struct
{
  gboolean is_busy; /* what follows is yet to catch up with the document */
  GError *error;
  HlComparison *comparison; /* or NULL */
  /* For each pixel, if they have one size: 0 within the tolerance, and 255 for the largest. */
  guint8 *errors;
  gboolean is_timed;
  HlRecipeTimes times[2]; /* the document's, and the other's */
} HlComparerState;

/* Holds a document's result against another, in each pause of the editing. It has no widgets.
 *
 * Signal, without arguments:
 *   changed */
#define HL_TYPE_COMPARER (hl_comparer_get_type ())
G_DECLARE_FINAL_TYPE (HlComparer, hl_comparer, HL, COMPARER, GObject)

HlComparer *hl_comparer_new (HlPreview *preview);

/* The other side is the document with @steps in place of the step at @place, or of HL_ALL_STEPS.
 * They are run, so the user must have agreed to their kernels. NULL stops the comparing. */
void hl_comparer_set_other (HlComparer *self, const HlRecipe *steps, int place);

const HlComparerState *hl_comparer_get_state (HlComparer *self);
