/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-progress.h"
#include "lab/check/hl-verdict.h"

/* The outcome of checking a student's files. */
typedef struct
{
  GPtrArray *verdicts; /* of HlVerdict, in the assignment's order; never empty */
  GPtrArray *remarks;  /* NULL-terminated sentences: what was passed over, and the threshold */
} HlCheck;

/* Checks what was made from @source. Each of @paths (NULL-terminated) is a TaskN image or a folder
 * of them; the stages of a bloom are read in the light of the earlier ones beside them, named or
 * not. A @threshold of NAN is recovered from Task4a. Fails if there is nothing to check. Safe on
 * any thread. */
HlCheck *hl_check_run (const HlImage *source,
                       const char *const *paths,
                       double threshold,
                       const HlProgress *progress,
                       GError **error);
void hl_check_free (HlCheck *self);

guint hl_check_count_right (const HlCheck *self);

/* "3 of 11 images are right". */
char *hl_check_summarise (const HlCheck *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlCheck, hl_check_free)
