/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/codec/hl-decoding.h"

typedef enum
{
  HL_BMP_PLAIN,
  HL_BMP_RUNS, /* run-length coded */
  HL_BMP_JPEG, /* a whole file of that format stands in for the pixels */
  HL_BMP_PNG,
} HlBmpCoding;

/* What the many headers of Windows and OS/2 come down to. */
typedef struct
{
  gint64 width, height; /* unchecked */
  gboolean top_down;
  HlBmpCoding coding;
  guint bits;       /* a pixel; one that the coding allows */
  guint32 masks[4]; /* red, green, blue and alpha in 16 or 32 bits; each is one run of ones, or 0 */
  guint8 palette[256][4];
  gsize offset; /* of the pixels; within the file */
} HlBmpHeader;

/* Also sets the resolution and the profile in @decoding. */
gboolean hl_bmp_header_read (HlBmpHeader *self, HlDecoding *decoding, GError **error);

gboolean hl_bmp_decode (HlDecoding *self, GError **error);
