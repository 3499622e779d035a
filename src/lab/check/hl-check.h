/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/check/hl-verdict.h"

/* The outcome of checking one student's files. */
typedef struct
{
  GPtrArray *verdicts; /* of HlVerdict, in the assignment's order */
  guint n_missing;     /* tasks for which there is no file */
  GPtrArray *remarks;  /* NULL-terminated sentences: what was passed over, and the threshold */
} HlCheck;

/* These are safe on any thread. A @threshold other than NAN holds for the tasks that take any. */

/* Each of @paths (NULL-terminated) is an image, or a folder or a zip of them. An image is read in
 * the light of the earlier stages beside it, named or not. Fails if there is nothing to check. */
HlCheck *hl_check_paths (const HlAnswerKey *key,
                         const char *const *paths,
                         double threshold,
                         GCancellable *cancellable,
                         GError **error);

/* A folder or a zip as it was handed in, with its images at any depth. Fails if it is unreadable.
 */
HlCheck *hl_check_submission (const HlAnswerKey *key,
                              const char *path,
                              double threshold,
                              GCancellable *cancellable,
                              GError **error);

/* The verdict that decides one @task of such a submission. Fails if it has no file for that. */
HlVerdict *hl_check_task (const HlAnswerKey *key,
                          const char *path,
                          guint task,
                          GCancellable *cancellable,
                          GError **error);

void hl_check_free (HlCheck *self);

guint hl_check_count_right (const HlCheck *self);

/* The verdict that decides a task: its first wrong one, or else its first. NULL if it is missing.
 */
HlVerdict *hl_check_find_verdict (const HlCheck *self, guint task);

/* "3 of 11 images right, 2 missing". */
char *hl_check_summarise (const HlCheck *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlCheck, hl_check_free)
