/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"
#include "lab/examine/hl-examination.h"

/* Examines one of a document's steps in each pause of the editing, for as long as someone asks. It
 * has no widgets.
 *
 * Signals, without arguments:
 *   changed          the step, the examination, the error, or whether it is busy
 *   finding-chosen */
#define HL_TYPE_EXAMINER (hl_examiner_get_type ())
G_DECLARE_FINAL_TYPE (HlExaminer, hl_examiner, HL, EXAMINER, GObject)

HlExaminer *hl_examiner_new (HlPreview *preview);

/* The last @client to name a step has its way. Its -1 stops the examining. */
void hl_examiner_set_step (HlExaminer *self, gconstpointer client, int step);

/* NULL unless it exists and is switched on. */
const HlStep *hl_examiner_get_step (HlExaminer *self);

/* Whether the examination is yet to catch up with the document. Meanwhile the last one stays, if it
 * is of the same code and picture. */
gboolean hl_examiner_is_busy (HlExaminer *self);

/* Either may be NULL. Both are valid until the next "changed". */
HlExamination *hl_examiner_get_examination (HlExaminer *self);
const GError *hl_examiner_get_error (HlExaminer *self);

/* The finding that joins a line and its pixels, or NULL. */
const HlFinding *hl_examiner_get_finding (HlExaminer *self);
void hl_examiner_choose_finding (HlExaminer *self, const HlFinding *finding);

/* The gravest finding on a line of the file with this name, or NULL. */
const HlFinding *hl_examiner_find_on_line (HlExaminer *self, const char *file, int line);

/* Adds an HlCodeNote for each finding. */
void hl_examiner_add_notes (HlExaminer *self, GArray *notes);
