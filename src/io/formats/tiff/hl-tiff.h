/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/codec/hl-decoding.h"
#include "io/codec/hl-encoding.h"

#include <tiffio.h>

gboolean hl_tiff_decode (HlDecoding *self, GError **error);
gboolean hl_tiff_encode (const HlEncoding *self, GError **error);

/* Makes the image of @decoding from the current directory, as stored: not turned, and with straight
 * alpha. Where the fault is one that libtiff has reported, it fails without setting @error. */
gboolean hl_tiff_read_pixels (TIFF *tiff, HlDecoding *decoding, GError **error);

/* Reads what the first directory says about the picture. */
void hl_tiff_read_metadata (TIFF *tiff, HlDecoding *decoding);

/* Options with which libtiff keeps its first complaint in @message, and prints nothing. */
TIFFOpenOptions *hl_tiff_options_new (char **message);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TIFF, TIFFClose)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TIFFOpenOptions, TIFFOpenOptionsFree)
