/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/codec/hl-decoding.h"

#include <libexif/exif-data.h>

/* What precedes the TIFF header in a JPEG marker, and what libexif expects. */
#define HL_EXIF_PREFIX "Exif\0"
#define HL_EXIF_PREFIX_LENGTH 6

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ExifData, exif_data_unref)

/* Leaves @decoding with the EXIF data that HlMetadata promises, and takes from it the orientation
 * and the resolution unless the file has stated them elsewhere. */
void hl_exif_settle (HlDecoding *decoding);

/* @exif (nullable), brought up to date for a file of this size and resolution. Returns NULL if it
 * does not fit a JPEG marker even without the maker's notes. */
GBytes *hl_exif_update (GBytes *exif, HlSize size, double x_dpi, double y_dpi);

/* Every tag of @bytes (nullable), with none added. Both work from the TIFF header on. */
ExifData *hl_exif_parse (GBytes *bytes);
GBytes *hl_exif_serialise (ExifData *self);

/* Adds or replaces a tag, and returns its zeroed value for the caller to fill in. */
guint8 *hl_exif_set (ExifData *self, ExifIfd ifd, guint tag, ExifFormat format, gsize count);

/* Likewise for a short or a long number. */
void hl_exif_set_number (ExifData *self, ExifIfd ifd, guint tag, ExifFormat format, guint32 value);

/* Whether a tag describes the picture, and so belongs in a file that is made from it. */
gboolean hl_exif_is_lasting (ExifIfd ifd, guint tag);
