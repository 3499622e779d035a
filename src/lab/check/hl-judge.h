/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/check/hl-verdict.h"

/* Judges one of a student's files. @earlier has the HlVerdicts on their files so far, in the order
 * of the tasks: a later stage is read in the light of those. A @threshold other than NAN holds for
 * the tasks that would take any. It uses no OpenCL, and fails only if it is cancelled or out of
 * memory. */
HlVerdict *hl_judge (const HlAnswerKey *key,
                     const HlSubmittedFile *file,
                     const GPtrArray *earlier,
                     double threshold,
                     GCancellable *cancellable,
                     GError **error);
