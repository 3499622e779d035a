/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-error.h"
#include "io/metadata/hl-carry.h"

typedef struct _HlDecoding HlDecoding;
typedef struct _HlEncoding HlEncoding;

/* All that is known of a file format. Descriptors are static, so they may be compared by address.
 */
typedef struct
{
  const char *name;          /* for JSON and settings: "jpeg" */
  const char *title;         /* for people, the same in every language: "JPEG" */
  const char *extensions[6]; /* lower case, no dot, NULL-terminated; the first is the usual one */
  const char *mime_types[5]; /* likewise */

  /* Whether a file starts like one of this format. @head has HL_FORMAT_HEAD_LENGTH bytes, padded
   * with 0xff past the end of a shorter file. */
  gboolean (*sniff) (const guint8 *head);

  /* Reads the size, and unless that is all that is wanted, the rest. Errors do not name the file.
   */
  gboolean (*decode) (HlDecoding *decoding, GError **error);

  /* NULL, unless Halation was built without this library. Then there is no `decode`. */
  const char *missing_library;

  /* NULL if the format is only read. The fields below describe the files that it writes. */
  gboolean (*encode) (const HlEncoding *encoding, GError **error);
  guint n_read_only_extensions; /* the last few, which promise other pixels than are written */
  HlDepth depths;               /* all that it has */
  gboolean has_alpha;
  gboolean has_grey; /* it can store one channel */
  HlCarries carries;
  int default_quality; /* 1..100, or 0 if the format has no quality to choose */
  int max_side;        /* in pixels, if the format's limit is below Halation's; else 0 */
} HlFormat;

#define HL_FORMAT_HEAD_LENGTH 32

extern const HlFormat hl_format_bmp, hl_format_png, hl_format_jpeg, hl_format_tiff, hl_format_webp,
    hl_format_pnm, hl_format_gif, hl_format_heic, hl_format_avif, hl_format_jxl, hl_format_exr;

/* All of them, NULL-terminated. */
const HlFormat *const *hl_format_list (void);

/* Fails, with the cure, if this build lacks the format's library. */
gboolean hl_format_check_built (const HlFormat *self, GError **error);

/* The format that a file of this name is written in, by its extension in any letter case. Fails
 * with HL_ERROR_USAGE, and a list of the extensions that would do. */
const HlFormat *hl_format_for_saving (const char *path, GError **error);

/* The format, writable or not, that @path's extension suggests, or NULL. Reading never relies on
 * it. */
const HlFormat *hl_format_for_file_name (const char *path);

/* The format that @length bytes at @data start like, or NULL. */
const HlFormat *hl_format_for_content (const guint8 *data, gsize length);

/* The depth of a writable format that is the first to be as deep as @wanted, or else its deepest.
 */
HlDepth hl_format_find_depth (const HlFormat *self, HlDepth wanted);

/* @path's base name without its extension, then @suffix, then an extension: @extension, or if that
 * is NULL its own where that can be written, else "png". */
char *hl_format_derive_name (const char *path, const char *suffix, const char *extension);
