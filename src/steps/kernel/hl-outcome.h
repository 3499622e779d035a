/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/hl-planning.h"

/* What a finished run comes to: a picture, buffers, remarks, or a stray write. */
typedef struct
{
  const HlBinding *binding;
  const HlPlan *plan;
  gboolean was_guarded;
  HlNotes *notes;
} HlRunOutcome;

/* Fails for a stray write, and remarks on a stray read. Both name the line. */
gboolean hl_outcome_check_strays (const HlRunOutcome *self, GError **error);

/* Fills @output from the written picture at @index. @input is the step's. */
void hl_outcome_take_picture (const HlRunOutcome *self,
                              guint index,
                              const HlImage *input,
                              HlImage *output);

/* Notes the named buffers, the words and the guesses, and remarks on doubtful ones. */
void hl_outcome_take_notes (const HlRunOutcome *self);
