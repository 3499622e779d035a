/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/hl-planning.h"

/* Notes each guess of a run as a word, and then all the words that the step ran with. */
void hl_guesses_note (const HlBinding *binding, const HlPlan *plan, HlNotes *notes);
