/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/causes/hl-history.h"
#include "lab/check/hl-assignment.h"

/* The right images of an assignment for one input. It never changes, and any thread may read it. */
typedef struct _HlAnswerKey HlAnswerKey;

/* Sequential C makes the images. Only an assignment that runs code needs a @device, and then the
 * device's thread. */
HlAnswerKey *hl_answer_key_new (HlAssignment *assignment,
                                HlImage *source,
                                HlDevice *device,
                                GCancellable *cancellable,
                                GError **error);
HlAnswerKey *hl_answer_key_ref (HlAnswerKey *self);
void hl_answer_key_unref (HlAnswerKey *self);

HlAssignment *hl_answer_key_get_assignment (const HlAnswerKey *self);
HlImage *hl_answer_key_get_source (const HlAnswerKey *self);
HlHistory *hl_answer_key_get_history (const HlAnswerKey *self, guint task);

/* The history to set another threshold in. It is not the task's own where so few pixels pass that
 * the later stages could not be modelled. */
HlHistory *hl_answer_key_get_template (const HlAnswerKey *self, guint task);

/* Where in the history of @task the image of the @earlier task is a stage; or 0. */
guint hl_answer_key_find_stage (const HlAnswerKey *self, guint task, guint earlier);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlAnswerKey, hl_answer_key_unref)
