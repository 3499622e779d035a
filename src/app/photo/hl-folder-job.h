/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-document.h"
#include "engine/hl-target.h"
#include "io/hl-save.h"

/* The saving of all the pictures in a document's folder. The open picture gets the document's
 * steps, and each other one what it would get if it were opened next. It has no widgets. */
typedef struct _HlFolderJob HlFolderJob;

/* Names the results, which go into @folder. It copies what it needs. */
HlFolderJob *
hl_folder_job_new (HlDocument *document, const char *folder, const HlSaveOptions *options);
void hl_folder_job_free (HlFolderJob *self);

/* How many pictures are to be saved, and how many of their results exist already. */
guint hl_folder_job_count (const HlFolderJob *self);
guint hl_folder_job_count_existing (const HlFolderJob *self);
void hl_folder_job_skip_existing (HlFolderJob *self);

/* On any thread. It fails only if there is no device for @wish, or no folder. */
gboolean hl_folder_job_run (HlFolderJob *self,
                            const HlWish *wish,
                            const HlProgress *progress,
                            GError **error);

/* Afterwards: how many were saved; and lines on the files that failed, then on the remarks. */
guint hl_folder_job_count_saved (const HlFolderJob *self);
char *hl_folder_job_summarise (const HlFolderJob *self);

/* Tells @document if its picture was saved. */
void hl_folder_job_mark_saved (const HlFolderJob *self, HlDocument *document);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlFolderJob, hl_folder_job_free)
