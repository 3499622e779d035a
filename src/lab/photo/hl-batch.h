/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-pipeline.h"
#include "io/hl-load.h"
#include "io/hl-save.h"

/* Opens many files, runs steps on each and saves it. A few are under way at a time: threads decode
 * and encode them, while the caller's, which owns the device, runs the kernels in between. A file
 * that fails does not stop the others. */
typedef struct _HlBatch HlBatch;

typedef struct
{
  char *input;
  char *output; /* NULL for a file that is left out */

  /* Once it has finished: an error that names the file, or the remarks on reading and on writing */
  GError *error;
  GStrv input_remarks, output_remarks;

  /* Private */
  HlPicture *picture; /* once loaded; its image is replaced by the result */
  gboolean rendered, axes_swapped;
} HlBatchJob;

/* The steps for one file, which the batch frees. It is called by hl_batch_next(). */
typedef HlRecipe *(*HlBatchRecipeFunc) (const HlBatchJob *job,
                                        const HlPicture *picture,
                                        gpointer data);

/* Only the user's choices and the backup are read from @options. */
HlBatch *hl_batch_new (const char *const *inputs,
                       const HlSaveOptions *options,
                       HlBatchRecipeFunc get_recipe,
                       gpointer data);

/* Waits for the files that are being read or written. */
void hl_batch_free (HlBatch *self);

/* One for each input, in their order. */
const HlBatchJob *hl_batch_get_jobs (const HlBatch *self, guint *count);

/* Has the file at @index saved as @path. Fails with HL_ERROR_USAGE if that would replace an input
 * or another file's result. */
gboolean hl_batch_set_output (HlBatch *self, guint index, const char *path, GError **error);

/* The name that it was given stays taken. */
void hl_batch_leave_out (HlBatch *self, guint index);

/* Starts to read the first files, so a device can be opened meanwhile. Once @cancellable (nullable)
 * is cancelled, the files under way fail as cancelled and no others are begun. */
void hl_batch_start (HlBatch *self, GCancellable *cancellable);

/* Works until a file has finished, and returns it; NULL once all have. */
const HlBatchJob *hl_batch_next (HlBatch *self, const HlTarget *target);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlBatch, hl_batch_free)
