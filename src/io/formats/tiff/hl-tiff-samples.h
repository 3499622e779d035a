/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/codec/hl-decoding.h"

#include <tiffio.h>

/* How a directory stores its pixels. */
typedef struct
{
  guint16 bits, format, photometric, n_samples;
  gboolean planar;
  guint n_colours; /* 1, 3 or 4; or 0 if the conversion is left to libtiff */
  gboolean has_alpha, premultiplied;
  guint16 *palette[3];
} HlTiffLayout;

/* A decoded strip or tile. */
typedef struct
{
  const guint8 *data;
  gsize plane_length; /* the bytes from one plane to the next, if it has several */
  gsize width;        /* in pixels, as stored */
  HlRect rect;        /* the part of the image that it covers */
} HlTiffBlock;

/* Also has libtiff decode logarithmic samples to floats. */
HlTiffLayout hl_tiff_read_layout (TIFF *tiff);

/* Copies one @sample of each pixel of @block to its channel: as a level or an index into the
 * palette, or in an image of floats on a scale where 1 is full. */
void hl_tiff_place_samples (const HlTiffLayout *layout,
                            const HlTiffBlock *block,
                            guint sample,
                            HlDecoding *decoding);
