/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/hl-binding.h"
#include "steps/kernel/source/hl-guard.h"

/* The numbers of each table and named buffer, for a binding to borrow: an array of GArray with NULL
 * at the other arguments. @earlier holds the HlNotes of the steps before. */
GPtrArray *
hl_planning_gather_numbers (const HlBinding *binding, const GPtrArray *earlier, GError **error);

/* Fails with what to type for a table that has no word. */
gboolean hl_planning_ask_for_numbers (const HlArgument *argument, GError **error);

/* The plan for the user's kernel. Its pictures have their lengths, and no content yet. */
HlPlan *hl_planning_make_plan (const HlBinding *binding, GError **error);

/* Makes @plan one for the guarded kernel, by adding the log and the marks. */
void hl_planning_add_guard (HlPlan *plan, const HlBinding *binding, gboolean is_trial);

/* After a guarded run. The marks are NULL for an argument that has none. */
const HlGuardLog *hl_planning_get_log (const HlPlan *plan);
const guint8 *hl_planning_get_marks (const HlPlan *plan, guint index);

/* After a run: the numbers that a named buffer has been left with. */
GArray *hl_planning_get_numbers (const HlPlan *plan, const HlBinding *binding, guint index);
