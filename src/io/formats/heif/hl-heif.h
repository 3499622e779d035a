/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/codec/hl-decoding.h"
#include "io/codec/hl-encoding.h"

/* HEIC and AVIF are two codecs in one container, HEIF. */

gboolean hl_heic_decode (HlDecoding *self, GError **error);
gboolean hl_avif_decode (HlDecoding *self, GError **error);
gboolean hl_avif_encode (const HlEncoding *self, GError **error);

/* Reads what the libraries do not tell: a size past the limits, which they refuse without naming
 * it, what the file holds beside its picture, and whether a HEIC file is grey. */
gboolean hl_heif_survey (HlDecoding *self, GError **error);

/* An early encoder listed the properties of the picture and of its alpha in two boxes, where the
 * standard and libavif allow one. Returns a copy with the two joined, or else a view of @data. */
GBytes *hl_heif_join_associations (const guint8 *data, gsize length);

/* Allocates the image for samples of @bits, once the file is known to be whole. */
gboolean
hl_heif_allocate (HlDecoding *self, gint64 width, gint64 height, guint bits, GError **error);

/* Declares the colour space by the codes of H.273, unless a profile does. */
void hl_heif_set_codes (HlDecoding *self, guint primaries, guint transfer);

/* Fills row @y from RGBA bytes for 8 @bits, and else from RGB or RGBA words. */
void
hl_heif_store_row (const HlDecoding *self, int y, gconstpointer row, guint n_channels, guint bits);
