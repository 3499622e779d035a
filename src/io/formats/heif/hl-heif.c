/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/formats/heif/hl-heif.h"

#include "io/codec/hl-boxes.h"
#include "io/codec/hl-bytes.h"
#include "io/codec/hl-icc-profiles.h"

#define PRIMARIES_SRGB 1
#define UNSPECIFIED 2

gboolean
hl_heif_allocate (HlDecoding *self, gint64 width, gint64 height, guint bits, GError **error)
{
  return hl_decoding_allocate_at_depth (self, width, height, hl_depth_for_bits (bits), error)
         && hl_boxes_check_whole (self->data, self->length, error);
}

void
hl_heif_set_codes (HlDecoding *self, guint primaries, guint transfer)
{
  /* Video's codes name a camera's curve. Browsers and viewers show such pictures as sRGB. */
  const gboolean shown_as_srgb =
      transfer <= UNSPECIFIED || transfer == 6 || transfer == 14 || transfer == 15;

  if (self->metadata->icc_profile == NULL || hl_code_is_hdr (transfer))
    hl_decoding_set_codes (self, primaries <= UNSPECIFIED ? PRIMARIES_SRGB : primaries,
                           shown_as_srgb ? HL_CODE_SRGB : transfer, TRUE);
}

static void
store_bytes (const guint8 *from, guint8 *to, gsize width, gboolean premultiplied)
{
  memcpy (to, from, 4 * width);
  for (gsize x = 0; premultiplied && x < width; x++, to += 4)
    for (int c = 0; c < 3 && to[3] > 0; c++)
      to[c] = hl_scale_to_byte (MIN (to[c], to[3]), to[3]);
}

void
hl_heif_store_row (const HlDecoding *self, int y, gconstpointer row, guint n_channels, guint bits)
{
  const gsize width = (gsize) self->image->width;
  const float top = (float) ((1U << bits) - 1);
  const guint16 *words = row;
  float *to = (float *) hl_image_address (self->image, 0, y);

  if (self->image->type == HL_PIXELS_BYTES)
    {
      store_bytes (row, hl_image_pixel (self->image, 0, y), width, self->premultiplied);
      return;
    }
  for (gsize i = 0; i < n_channels * width; to += 4)
    {
      to[3] = 1;
      for (guint c = 0; c < n_channels; c++, i++)
        to[c] = MIN ((float) words[i] / top, 1);
    }
}

/* Whether the main brand is among @brands. */
static gboolean
has_brand (const guint8 *head, const char *brands)
{
  for (; *brands != '\0'; brands += 4)
    if (memcmp (head + 4, "ftyp", 4) == 0 && memcmp (head + 8, brands, 4) == 0)
      return TRUE;
  return FALSE;
}

/* These say HEIF, and leave the codec to the list of further brands. */
#define GENERAL_BRANDS "mif1mif2msf1miaf"

static gboolean
sniff_avif (const guint8 *head)
{
  return has_brand (head, "avifavis")
         || (has_brand (head, GENERAL_BRANDS)
             && memmem (head + 16, HL_FORMAT_HEAD_LENGTH - 16, "avi", 3) != NULL);
}

static gboolean
sniff_heic (const guint8 *head)
{
  return has_brand (head, "heicheixheimheishevchevx" GENERAL_BRANDS) && !sniff_avif (head);
}

const HlFormat hl_format_heic = {
  .name = "heic",
  .title = "HEIC",
  .extensions = { "heic", "heif", "hif" },
  .mime_types = { "image/heif", "image/heic" },
  .sniff = sniff_heic,
#ifdef HL_HAVE_HEIC
  .decode = hl_heic_decode,
#else
  .missing_library = "libheif",
#endif
};

const HlFormat hl_format_avif = {
  .name = "avif",
  .title = "AVIF",
  .extensions = { "avif" },
  .mime_types = { "image/avif" },
  .sniff = sniff_avif,
#ifdef HL_HAVE_AVIF
  .decode = hl_avif_decode,
  .encode = hl_avif_encode,
#else
  .missing_library = "libavif",
#endif
  .depths = HL_DEPTH_8 | HL_DEPTH_10 | HL_DEPTH_12,
  .has_alpha = TRUE,
  .has_grey = TRUE,
  .carries = HL_CARRIES_PROFILE | HL_CARRIES_EXIF | HL_CARRIES_LONG_EXIF | HL_CARRIES_XMP,
  .default_quality = 85,
};
