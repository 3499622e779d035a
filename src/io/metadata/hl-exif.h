/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/metadata/hl-memory-file.h"
#include "io/metadata/hl-metadata.h"
#include "io/metadata/hl-revision.h"
#include "io/metadata/hl-tags.h"

/* What precedes the TIFF header in a JPEG marker. */
#define HL_EXIF_PREFIX "Exif\0"

/* What a JPEG marker holds after that. */
#define HL_EXIF_SHORT_LENGTH (65533 - sizeof HL_EXIF_PREFIX)

/* A copy of the block in @data, which containers put behind offsets or lengths of their own. NULL
 * if @length is 0. */
GBytes *hl_exif_unwrap (const guint8 *data, gsize length);

/* Checks the block of @metadata, fills in what @facts lacks, and moves the blocks that are nested
 * in it to their own places. If the block cannot be read, it is dropped and the result is FALSE. */
gboolean hl_exif_settle (HlMetadata *metadata, HlPixelFacts *facts);

/* Sets @revised to @block (nullable) without thumbnails and up to date, or to NULL if no tag is
 * left. Returns FALSE if Exiv2 cannot write it. */
gboolean hl_exif_revise (GBytes *block, const HlRevision *revision, GBytes **revised);

/* @block within HL_EXIF_SHORT_LENGTH, if need be without its largest tags; or NULL. */
GBytes *hl_exif_shorten (GBytes *block, gboolean *lost_tags);

/* The TIFF file @tiff with the tags of @block, which has its byte order. The offsets of its strips
 * are wrong afterwards. */
HlMemoryFile *hl_exif_add_to_tiff (GBytes *block, const HlMemoryFile *tiff, GError **error);

/* A block of any length, or NULL if there are no tags or Exiv2 cannot write them. */
GBytes *hl_exif_serialise (HlTags *tags);

/* A block of the tags in a classic TIFF file that describe its picture, or NULL. */
GBytes *hl_exif_extract (const guint8 *tiff, gsize length);
