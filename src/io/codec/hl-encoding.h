/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-colour.h"
#include "core/hl-image.h"
#include "io/codec/hl-bands.h"
#include "io/codec/hl-faults.h"
#include "io/formats/hl-format.h"

typedef enum
{
  HL_LAYOUT_RGBA,
  HL_LAYOUT_RGB,
  HL_LAYOUT_BGR,
  HL_LAYOUT_GREY_ALPHA,
  HL_LAYOUT_GREY,
} HlLayout;

static inline guint
hl_layout_count_channels (HlLayout layout)
{
  return layout == HL_LAYOUT_RGBA         ? 4
         : layout == HL_LAYOUT_GREY_ALPHA ? 2
         : layout == HL_LAYOUT_GREY       ? 1
                                          : 3;
}

/* One file on its way out. hl-save.c has decided what goes into it. */
struct _HlEncoding
{
  const HlImage *image;       /* of either type, whatever the depth */
  const HlColourSpace *space; /* of the image's values */
  HlDepth depth;              /* one of the format's */
  gboolean grey;              /* one channel is to be stored, and a profile is one for greys */
  gboolean linear; /* the samples are light. Floats always are; without a profile, it is sRGB's */
  gboolean has_alpha;         /* alpha is to be stored */
  gboolean flatten;           /* or there is alpha, and it cannot be */
  guint8 background[3];       /* to flatten onto, in the file's colour space */
  HlColourTransform *to_srgb; /* nullable */
  const HlMetadata *metadata; /* exactly what the file is to hold */
  int quality;
  const HlMetadata *source; /* nullable; the compression to match, where it is better */
  HlImage **expendable;     /* nullable; as in HlSaveOptions */
  const HlProgress *progress;
  GOutputStream *stream;
};

/* The channels that are to be stored, in their usual order. */
static inline HlLayout
hl_encoding_get_layout (const HlEncoding *self)
{
  if (self->grey)
    return self->has_alpha ? HL_LAYOUT_GREY_ALPHA : HL_LAYOUT_GREY;
  return self->has_alpha ? HL_LAYOUT_RGBA : HL_LAYOUT_RGB;
}

static inline gsize
hl_encoding_get_pixel_size (const HlEncoding *self)
{
  return (gsize) hl_layout_count_channels (hl_encoding_get_layout (self))
         * ((hl_depth_get_bits (self->depth) + 7) / 8);
}

/* For a depth of 8. Puts row @y, converted and flattened as need be and black wherever its alpha is
 * 0, at @to, which has room for four bytes a pixel whatever the @layout. So no encoder needs a copy
 * of the image. */
void hl_encoding_get_row (const HlEncoding *self, int y, HlLayout layout, guint8 *to);

/* The same for a depth of 10, 12 or 16: from 0 to 2^bits − 1, in the host's byte order. @to needs
 * room for the @layout's samples only. */
void hl_encoding_get_words (const HlEncoding *self, int y, HlLayout layout, guint16 *to);

/* Bytes, or words with the high byte first, as the depth has it. */
void hl_encoding_get_big_endian (const HlEncoding *self, int y, HlLayout layout, guint8 *to);

/* For halves and floats: linear light within the depth's range, and straight alpha. */
void hl_encoding_get_floats (const HlEncoding *self, int y, HlLayout layout, float *to);

gboolean
hl_encoding_write (const HlEncoding *self, gconstpointer data, gsize length, GError **error);

/* For an encoder that has copied every row. `image` must not be used afterwards. */
void hl_encoding_release_image (const HlEncoding *self);

/* Makes the next write overwrite the start of the file. */
gboolean hl_encoding_rewind (const HlEncoding *self, GError **error);

/* Writes every row uncompressed and big-endian, in a @layout without alpha, padded to @stride
 * bytes. */
gboolean hl_encoding_write_rows (const HlEncoding *self,
                                 HlLayout layout,
                                 gsize stride,
                                 gboolean bottom_up,
                                 GError **error);

/* Runs @make and @take over the image's bands. */
gboolean hl_encoding_run_bands (const HlEncoding *self,
                                HlBandFunc make,
                                HlBandFunc take,
                                gpointer data,
                                GError **error);
