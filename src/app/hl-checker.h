/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/check/hl-check.h"

#include <gio/gio.h>

/* Keeps a check of some files up to date, in a thread of its own. It has no widgets.
 *
 * Signal:
 *   changed  a check has begun or ended */
#define HL_TYPE_CHECKER (hl_checker_get_type ())
G_DECLARE_FINAL_TYPE (HlChecker, hl_checker, HL, CHECKER, GObject)

HlChecker *hl_checker_new (void);

/* Checks now, and again whenever the files change. The arguments are as hl_check_run()'s. */
void
hl_checker_start (HlChecker *self, HlImage *source, const char *const *paths, double threshold);

/* Stops checking and watching, and forgets the outcome. */
void hl_checker_stop (HlChecker *self);

gboolean hl_checker_is_busy (HlChecker *self);

/* The last outcome: one of the two, or at first neither. Valid until the next "changed". */
const HlCheck *hl_checker_get_check (HlChecker *self);
const GError *hl_checker_get_error (HlChecker *self);
