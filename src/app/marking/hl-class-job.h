/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/marking/hl-assignment-choice.h"
#include "lab/mark/hl-gradebook.h"

/* Marks a class in the background, with a progress bar and Cancel. */

typedef struct
{
  HlAnswerKey *key;
  HlGradebook *gradebook;
  GStrv remarks; /* on files that were kept as backups */
} HlMarkedClass;

/* With a @key, the marks are as they were before, and a page for each student is written into
 * @feedback_folder. Without either, @choice makes the key for the open picture. */
void hl_class_mark_async (GtkWindow *window,
                          HlAssignmentChoice *choice,
                          HlAnswerKey *key,
                          const char *const *paths,
                          const char *feedback_folder,
                          GCancellable *cancellable,
                          GAsyncReadyCallback callback,
                          gpointer data);

/* The outcome belongs to @result. */
const HlMarkedClass *hl_class_mark_finish (GAsyncResult *result, GError **error);
