/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/codec/hl-decoding.h"
#include "io/codec/hl-encoding.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

/* Its numbering depends on what jpeglib.h has defined. */
#include <jerror.h>

/* libjpeg cannot return an error, only jump out with it. */
typedef struct
{
  struct jpeg_error_mgr manager;
  jmp_buf escape; /* for the caller to set */
} HlJpegErrors;

/* Returns the value for a codec's `err` field. */
struct jpeg_error_mgr *hl_jpeg_errors_init (HlJpegErrors *self);

G_NORETURN void hl_jpeg_escape (j_common_ptr codec);

gboolean hl_jpeg_decode (HlDecoding *self, GError **error);
gboolean hl_jpeg_encode (const HlEncoding *self, GError **error);

/* Before the header is read: has libjpeg keep the markers that hold metadata. */
void hl_jpeg_keep_markers (j_decompress_ptr codec);

/* After the header is read. */
void hl_jpeg_read_markers (j_decompress_ptr codec, HlMetadata *metadata);

/* What phones append to a picture, in the @length bytes after its end. */
HlExtras hl_jpeg_find_extras (const guint8 *trailer, gsize length);

/* The markers for the blocks and texts of @metadata, as they stand in a file. */
GBytes *hl_jpeg_make_markers (const HlMetadata *metadata);
