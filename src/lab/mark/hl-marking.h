/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-progress.h"
#include "io/hl-file.h"
#include "lab/mark/hl-gradebook.h"

typedef struct
{
  double threshold;            /* as hl_check_submission() takes it */
  const char *feedback_folder; /* gets NAME.html for each row, and is made if need be; or NULL */
  HlBackup backup;
  HlProgress progress; /* it is reported on the calling thread */
} HlMarkingOptions;

/* Marks the submissions at @paths (NULL-terminated), as many at a time as there are cores. One that
 * cannot be read gets its reason, and the others go on. Fails only if it is cancelled, or a page
 * cannot be written. Sentences on backups are added to @remarks (nullable). */
HlGradebook *hl_mark (const HlAnswerKey *key,
                      const char *const *paths,
                      const HlMarkingOptions *options,
                      GStrvBuilder *remarks,
                      GError **error);

/* The folders and zips in a class's folder, in the order of their names. */
GStrv hl_list_submissions (const char *folder, GError **error);
