/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-error.h"

typedef enum
{
  HL_FORMAT_BMP,
  HL_FORMAT_PNG,
  HL_FORMAT_JPEG,
  HL_FORMAT_TIFF,
  HL_FORMAT_WEBP,
  HL_FORMAT_PNM,
  HL_FORMAT_GIF,
  HL_N_FORMATS,
} HlFormatId;

/* A file format that Halation reads. Entries are static, so they may be compared by address. */
typedef struct
{
  HlFormatId id;
  const char *name;          /* for JSON and settings: "jpeg" */
  const char *title;         /* for people, the same in every language: "JPEG" */
  const char *extensions[5]; /* lower case, no dot, NULL-terminated; the first is the usual one */
  const char *mime_types[5]; /* likewise */
  gboolean writable;
  gboolean has_alpha;    /* in the files that Halation writes */
  gboolean has_metadata; /* likewise: a colour profile and EXIF data */
  int default_quality;   /* 1..100, or 0 if the format has no quality to choose */
  int max_side;          /* in pixels, if the format's limit is below Halation's; else 0 */
} HlFormat;

const HlFormat *hl_format_get (HlFormatId id);

/* All of them, NULL-terminated. */
const HlFormat *const *hl_format_list (void);

/* The format that a file of this name is written in, by its extension in any letter case. Fails
 * with HL_ERROR_USAGE, and a list of the extensions that would do. */
const HlFormat *hl_format_for_saving (const char *path, GError **error);

/* The format, writable or not, that @path's extension suggests, or NULL. Reading never relies on
 * it. */
const HlFormat *hl_format_for_file_name (const char *path);

/* The format that @bytes start like, or NULL. */
const HlFormat *hl_format_for_content (GBytes *bytes);

/* @path's base name without its extension, then @suffix, then an extension: @extension, or if that
 * is NULL its own where that can be written, else "png". */
char *hl_format_derive_name (const char *path, const char *suffix, const char *extension);
