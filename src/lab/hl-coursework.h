/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/hl-file.h"
#include "lab/check/hl-assignment.h"
#include "lab/profile/hl-benchmark.h"

/* The images of the built-in assignment, then the chart. */
#define HL_N_COURSEWORK_FILES 12
#define HL_DEFAULT_THRESHOLD 180

/* Writes the assignment's files with the textbook kernels. Like a benchmark, it belongs to the
 * thread of its device and runs in slices. */
typedef struct _HlCoursework HlCoursework;

typedef struct
{
  const char *folder;      /* it is made if need be */
  const char *source_path; /* a file that must not be replaced, or NULL */
  int threshold;           /* 0..255 */
  guint runs;              /* of each blur, for the chart */
  HlBackup backup;
} HlCourseworkOptions;

char *hl_coursework_get_path (const char *folder, guint index);

/* Fails, with nothing written, unless every file can be. */
HlCoursework *hl_coursework_new (HlImage *source,
                                 HlDevice *device,
                                 const HlCourseworkOptions *options,
                                 GError **error);
void hl_coursework_free (HlCoursework *self);

/* Writes an image or three, or benchmarks for a while, or writes the chart. */
gboolean hl_coursework_advance (HlCoursework *self, GCancellable *cancellable, GError **error);

/* The files that have been written; it is done at HL_N_COURSEWORK_FILES. */
guint hl_coursework_count_written (const HlCoursework *self);

/* Translated sentences on the files that were kept as backups, since the last call. */
GStrv hl_coursework_take_remarks (HlCoursework *self);

/* The benchmark behind the chart, which takes nearly all of the time. */
const HlBenchmark *hl_coursework_get_benchmark (const HlCoursework *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlCoursework, hl_coursework_free)
