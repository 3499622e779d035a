/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

#define HL_INCHES_PER_METRE (1 / 0.0254)

/* What travels with the pixels from the opened file into the saved one. Reference-counted, and
 * read-only once it has been shared. */
typedef struct
{
  GBytes *profile;       /* a usable RGB ICC profile, or NULL for sRGB */
  GBytes *exif;          /* from its TIFF header on, upright and without a thumbnail; or NULL */
  double x_dpi, y_dpi;   /* pixels per inch, or both 0 if unknown */
  gboolean had_xmp;      /* or IPTC data; neither travels, and the user is told so on saving */
  gboolean has_location; /* a GPS position, in the EXIF or the XMP data */
} HlMetadata;

HlMetadata *hl_metadata_new (void);
HlMetadata *hl_metadata_ref (HlMetadata *self);
void hl_metadata_unref (HlMetadata *self);
