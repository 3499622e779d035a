/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/codec/hl-decoding.h"

/* Gathers the descriptive tags of a TIFF file into EXIF data. libexif cannot read
 * them in place, since it looks no further than 64 kB into a file. */
GBytes *hl_tiff_gather_exif (const HlDecoding *decoding);
