/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-geometry.h"

#include <glib.h>

/* Finds a GPS position by its name, in XMP and among texts. A drone's maker spells it "Longtitude".
 */
#define HL_LOCATION_PATTERN "gps|latitude|longt?itude"

/* What a block of metadata says about the stored pixels. */
typedef struct
{
  int orientation;     /* 1..8 as in EXIF, or 0 */
  double x_dpi, y_dpi; /* or both 0 */
  gboolean adobe_rgb;
} HlPixelFacts;

/* How a block is to be brought up to date for a saved picture, which is always upright. */
typedef struct
{
  HlSize size;
  gboolean axes_swapped; /* since the block was written */
  gboolean keep_location;
  double x_dpi, y_dpi; /* for EXIF, in a format with no other place for them; or both 0 */
} HlRevision;
