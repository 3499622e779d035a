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
} HlLayout;

/* One file on its way out. hl-save.c has decided what goes into it. */
struct _HlEncoding
{
  const HlImage *image;
  gboolean has_alpha;         /* alpha is to be stored */
  gboolean flatten;           /* or there is alpha, and it cannot be */
  guint8 background[3];       /* to flatten onto, in the file's colour space */
  HlColourTransform *to_srgb; /* nullable */
  const HlMetadata *metadata; /* exactly what the file is to hold */
  int quality;
  const HlMetadata *source; /* nullable; the compression to match, where it is better */
  const HlProgress *progress;
  GOutputStream *stream;
};

/* Puts row @y, converted and flattened as need be and black wherever its alpha is 0, at @to,
 * which has room for four bytes a pixel whatever the @layout. So no encoder needs a copy of the
 * image. */
void hl_encoding_get_row (const HlEncoding *self, int y, HlLayout layout, guint8 *to);

gboolean
hl_encoding_write (const HlEncoding *self, gconstpointer data, gsize length, GError **error);

/* Writes every row uncompressed, in a @layout without alpha, padded to @stride bytes. */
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
