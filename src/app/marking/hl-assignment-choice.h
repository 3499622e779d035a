/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"
#include "lab/check/hl-answer-key.h"

#include <gtk/gtk.h>

/* The assignment that a window checks and marks by. It owns these actions:
 *   win.choose-assignment
 *   win.built-in-assignment
 *
 * Signal, without arguments:
 *   changed */
#define HL_TYPE_ASSIGNMENT_CHOICE (hl_assignment_choice_get_type ())
G_DECLARE_FINAL_TYPE (HlAssignmentChoice, hl_assignment_choice, HL, ASSIGNMENT_CHOICE, GObject)

/* The window owns the result. */
HlAssignmentChoice *hl_assignment_choice_add_to (GtkWindow *window, HlPreview *preview);

HlAssignment *hl_assignment_choice_get (HlAssignmentChoice *self);

/* Shows what is wrong with the file, and asks before it takes one that runs kernels. */
void hl_assignment_choice_open (HlAssignmentChoice *self, const char *path);

/* The key for the picture that is open. */
void hl_assignment_choice_make_key_async (HlAssignmentChoice *self,
                                          GCancellable *cancellable,
                                          GAsyncReadyCallback callback,
                                          gpointer data);
HlAnswerKey *hl_assignment_choice_make_key_finish (GAsyncResult *result, GError **error);
