/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-image.h"
#include "core/hl-progress.h"
#include "io/formats/hl-format.h"
#include "io/hl-file.h"
#include "io/metadata/hl-metadata.h"

/* Any field may be zero, and a pointer to the whole may be NULL. */
typedef struct
{
  /* What the user chooses */
  int quality;    /* 1..100, or 0 for at least the source's. 100 is lossless but in JPEG */
  HlDepth depth;  /* the format's nearest is written. As the source, a grey result stays grey */
  gboolean strip; /* write no metadata; pixels with a profile are converted to sRGB */
  gboolean keep_location; /* write the GPS position, which is otherwise left out */
  guint8 background[3];   /* sRGB; what shows through in a format without transparency */
  HlBackup backup;

  /* Where the pixels come from */
  const HlMetadata *metadata; /* of the opened file */
  const char *source_path;    /* of that file; a save over it keeps the GPS position */
  gboolean axes_swapped;      /* the steps have turned its rows into columns */
  gboolean colour_only;       /* for a stage: of all the metadata, only the colour space */

  /* The caller's reference to the image, if it has no further use for it. A format whose library
   * needs much memory beside a copy of the pixels then clears it as soon as it has that copy. */
  HlImage **expendable;

  const HlProgress *progress;
} HlSaveOptions;

/* Whether hl_save_file() is likely to succeed: the extension is that of a writable format, and
 * hl_file_check_writable() agrees. For refusing before long work. */
gboolean hl_save_check (const char *path, GError **error);

/* What the steps should start from, for a result that is saved so: @source, or if the file will be
 * deeper than it, a copy in floats. That keeps the steps from rounding to 8 bits. */
HlImage *hl_save_prepare_source (HlImage *source,
                                 const char *path,
                                 const HlSaveOptions *options,
                                 GError **error);

/* Writes @image atomically (see hl-file.h) in the format that @path's extension names. Errors name
 * the file. Translated sentences on what was left out, or kept as a backup, are added to @remarks
 * (nullable). */
gboolean hl_save_file (const HlImage *image,
                       const char *path,
                       const HlSaveOptions *options,
                       GStrvBuilder *remarks,
                       GError **error);

/* The same file in memory, for the clipboard. */
GBytes *hl_save_bytes (const HlImage *image,
                       const HlFormat *format,
                       const HlSaveOptions *options,
                       GError **error);
