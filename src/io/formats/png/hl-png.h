/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/codec/hl-decoding.h"
#include "io/codec/hl-encoding.h"

#define HL_PNG_SIGNATURE "\x89PNG\r\n\x1a\n"
#define HL_PNG_MAX_CHUNK_LENGTH (64 << 20)

/* The keys of texts that stand for blocks of metadata. */
#define HL_PNG_KEY_XMP "XML:com.adobe.xmp"
#define HL_PNG_KEY_RAW "Raw profile type "

gboolean hl_png_decode (HlDecoding *self, GError **error);
gboolean hl_png_encode (const HlEncoding *self, GError **error);

/* Reads every chunk that says something about the pixels, but for the ICC profile and the
 * resolution, which come from libpng first. */
void hl_png_read_chunks (HlDecoding *decoding);
