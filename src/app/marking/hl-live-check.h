/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/marking/hl-assignment-choice.h"
#include "lab/check/hl-check.h"

/* Keeps a check of some files up to date, in a thread of its own. It has no widgets.
 *
 * Signal:
 *   changed  a check has begun or ended */
#define HL_TYPE_LIVE_CHECK (hl_live_check_get_type ())
G_DECLARE_FINAL_TYPE (HlLiveCheck, hl_live_check, HL, LIVE_CHECK, GObject)

HlLiveCheck *hl_live_check_new (void);

/* Checks now, and again whenever the files change. @choice makes the key, and the other arguments
 * are as hl_check_paths()'s. */
void hl_live_check_start (HlLiveCheck *self,
                          HlAssignmentChoice *choice,
                          const char *const *paths,
                          double threshold);

/* Stops checking and watching, and forgets the outcome. */
void hl_live_check_stop (HlLiveCheck *self);

gboolean hl_live_check_is_busy (HlLiveCheck *self);

/* The last outcome: one of the two, or at first neither. Valid until the next "changed". */
const HlCheck *hl_live_check_get_check (HlLiveCheck *self);
const GError *hl_live_check_get_error (HlLiveCheck *self);
