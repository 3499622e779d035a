/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/check/hl-verdict.h"

/* Judges one student's images of one source. It remembers the stages of the bloom, so give it the
 * images in the assignment's order. It uses no OpenCL. */
typedef struct _HlJudge HlJudge;

/* Borrows @source. A @threshold of NAN is recovered from Task4a. */
HlJudge *hl_judge_new (const HlImage *source, double threshold, GCancellable *cancellable);
void hl_judge_free (HlJudge *self);

/* Fills @verdict in, from its task and its image. It must outlive @self. */
gboolean hl_judge_rule (HlJudge *self, HlVerdict *verdict, GError **error);

/* The one that the bloom is judged at. */
double hl_judge_get_threshold (const HlJudge *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlJudge, hl_judge_free)
