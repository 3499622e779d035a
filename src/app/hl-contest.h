/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/hl-preview.h"
#include "lab/hl-coursework.h"

/* A race, or the coursework with its race, on the worker. It has no widgets.
 *
 * Signals:
 *   changed                    a few times a second while it runs
 *   finished (const GError *)  once, with NULL if all went well */
#define HL_TYPE_CONTEST (hl_contest_get_type ())
G_DECLARE_FINAL_TYPE (HlContest, hl_contest, HL, CONTEST, GObject)

/* These start at once, on the open picture. Without a @step, the three blurs race. */
HlContest *hl_contest_new_race (HlPreview *preview, const HlStep *step, guint runs);
HlContest *hl_contest_new_coursework (HlPreview *preview, const HlCourseworkOptions *options);

void hl_contest_cancel (HlContest *self);

/* Where the coursework goes; NULL for a race. */
const char *hl_contest_get_folder (HlContest *self);

/* Sentences on the files that the coursework has kept as backups so far; ends with NULL. */
const char *const *hl_contest_get_remarks (HlContest *self);

/* NULL until every lane has run once. Valid until the next signal. */
const HlBenchmarkResults *hl_contest_get_results (HlContest *self);

/* As a race's. */
double hl_contest_get_fraction (HlContest *self);
double hl_contest_get_ms_left (HlContest *self);
