/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-plan.h"
#include "core/hl-notes.h"
#include "steps/kernel/hl-user-file.h"

/* Observes a few groups of an unguarded @plan, and remarks on the first fault that makes a picture
 * wrong without the guard's noticing. Returns whether it has found none. */
gboolean hl_spot_check (const HlUserFile *file, const HlPlan *plan, HlNotes *notes);
