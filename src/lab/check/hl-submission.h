/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/check/hl-answer-key.h"

/* A file that is named for a task. */
typedef struct
{
  guint task;
  char *path;    /* on disk; within a zip, the zip's path and then its own */
  char *name;    /* in UTF-8, and within the submission */
  GBytes *bytes; /* NULL if it could not be read */
  char *fault;   /* and then why */
} HlSubmittedFile;

/* The images that one student has handed in, in memory. Nothing in it is run or written to disk. */
typedef struct
{
  GPtrArray *files; /* of HlSubmittedFile */
  GPtrArray *strays; /* the names of the first few other images, archives and files named “Task…” */
  GPtrArray *faults; /* sentences on folders and zips within it that could not be read */

  /* Private */
  const HlAssignment *assignment;
  GCancellable *cancellable;
  guint64 max_bytes, n_bytes;
  guint n_entries;
} HlSubmission;

HlSubmission *hl_submission_new (const HlAnswerKey *key, GCancellable *cancellable);
void hl_submission_free (HlSubmission *self);

/* Adds an image, the images in a zip, or those in a folder. If it is @deep, so are those in the
 * folders and zips within, but no link is followed. Fails if @path cannot be read, or the
 * submission is past a limit. */
gboolean hl_submission_add (HlSubmission *self, const char *path, gboolean deep, GError **error);

gboolean hl_submission_has_task (const HlSubmission *self, guint task);

/* By a file's name: whether it is a zip, any kind of archive, or litter that a system has left. */
gboolean hl_path_is_zip (const char *path);
gboolean hl_path_is_archive (const char *path);
gboolean hl_path_is_litter (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlSubmission, hl_submission_free)
