/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/codec/hl-decoding.h"

#include <tiffio.h>

/* Fills the image of @decoding from the current directory, as stored: not turned, and with straight
 * alpha. Where the fault is one that libtiff has reported, it fails without setting @error. */
gboolean hl_tiff_read_pixels (TIFF *tiff, HlDecoding *decoding, GError **error);
