/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-image.h"
#include "core/hl-progress.h"
#include "io/hl-format.h"
#include "io/hl-metadata.h"

/* Any field may be zero, and a pointer to the whole may be NULL. */
typedef struct
{
  const HlMetadata *metadata; /* of the file that the pixels came from */
  int quality;                /* 1..100, or 0 for the format's default. WebP at 100 is lossless */
  gboolean strip;             /* write no metadata; pixels with a profile are converted to sRGB */
  const HlProgress *progress;
} HlSaveOptions;

/* Whether hl_save_file() is likely to succeed: the extension is that of a writable format, and
 * hl_file_check_writable() agrees. For refusing before long work. */
gboolean hl_save_check (const char *path, GError **error);

/* Writes @image atomically (see hl-file.h) in the format that @path's extension names. Errors name
 * the file. On success, @remarks (nullable) is set to translated sentences on what the format could
 * not hold; there may be none. */
gboolean hl_save_file (const HlImage *image,
                       const char *path,
                       const HlSaveOptions *options,
                       GStrv *remarks,
                       GError **error);

/* The same file in memory, for the clipboard. */
GBytes *hl_save_bytes (const HlImage *image,
                       const HlFormat *format,
                       const HlSaveOptions *options,
                       GError **error);
