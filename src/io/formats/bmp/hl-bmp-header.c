/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/formats/bmp/hl-bmp.h"

#include "io/codec/hl-bytes.h"
#include "io/codec/hl-icc-profiles.h"

#include <glib/gi18n-lib.h>

#define FILE_HEADER_SIZE 14
#define PROFILE_CALIBRATED 0
#define PROFILE_EMBEDDED 0x4d424544 /* "MBED" */
#define PROFILE_LINKED 0x4c494e4b   /* "LINK" */

/* A header's size tells its version. */
enum
{
  SIZE_CORE = 12,
  SIZE_INFO = 40,
  SIZE_V3 = 56,
  SIZE_OS2 = 64,
  SIZE_V4 = 108,
  SIZE_V5 = 124,
};

enum
{
  COMPRESSION_NONE,
  COMPRESSION_RLE8,
  COMPRESSION_RLE4,
  COMPRESSION_BITFIELDS, /* on OS/2, Huffman */
  COMPRESSION_JPEG,      /* on OS/2, RLE24 */
  COMPRESSION_PNG,
  COMPRESSION_ALPHA_BITFIELDS,
};

/* OS/2 gives two numbers other meanings, but at depths that Windows never uses them with. */
static gboolean
choose_coding (HlBmpHeader *self, guint32 compression, GError **error)
{
  guint bits = self->bits;
  g_autofree char *variant = NULL;

  if (compression == COMPRESSION_BITFIELDS && bits == 1)
    return hl_fail_variant (error, "BMP", _ ("OS/2 Huffman 1D compression"));

  if ((compression == COMPRESSION_RLE8 && bits == 8)
      || (compression == COMPRESSION_RLE4 && bits == 4)
      || (compression == COMPRESSION_JPEG && bits == 24))
    self->coding = HL_BMP_RUNS;
  else if (compression == COMPRESSION_JPEG)
    self->coding = HL_BMP_JPEG;
  else if (compression == COMPRESSION_PNG)
    self->coding = HL_BMP_PNG;
  else if ((compression == COMPRESSION_NONE && bits > 0 && (64 % bits == 0 || bits == 24))
           || ((compression == COMPRESSION_BITFIELDS || compression == COMPRESSION_ALPHA_BITFIELDS)
               && (bits == 16 || bits == 24 || bits == 32)))
    self->coding = HL_BMP_PLAIN;
  else
    {
      variant = g_strdup_printf (_ ("compression type %u at a depth of %u"), compression, bits);
      return hl_fail_variant (error, "BMP", variant);
    }
  return TRUE;
}

/* The masks lie at the same place whether they belong to the header or follow it. */
static gboolean
read_masks (HlBmpHeader *self,
            const HlDecoding *decoding,
            guint32 size,
            guint32 compression,
            GError **error)
{
  const gsize start = FILE_HEADER_SIZE + SIZE_INFO;
  gboolean has_alpha =
      compression == COMPRESSION_ALPHA_BITFIELDS || (size >= SIZE_V3 && size != SIZE_OS2);
  guint first = 0;

  if (compression == COMPRESSION_NONE)
    {
      guint field = self->bits == 16 ? 5 : 8;

      for (; first < 3; first++)
        self->masks[first] = ((1U << field) - 1) << (field * (2 - first));
    }
  for (gsize i = first; i < (has_alpha ? 4 : 3); i++)
    {
      guint32 mask;

      if (!hl_decoding_need (decoding, start + 4 * i, 4, error))
        return FALSE;
      mask = self->masks[i] = hl_read_le (decoding->data + start + 4 * i, self->bits / 8);
      /* Adding its lowest bit clears a mask only if the ones are all in a row. */
      if ((mask & (mask + (mask & -mask))) != 0)
        return hl_fail_damaged (error, _ ("a colour mask has gaps"));
    }
  if ((self->masks[0] | self->masks[1] | self->masks[2]) == 0)
    return hl_fail_damaged (error, _ ("the colour masks are empty"));
  if ((self->masks[3] & (self->masks[0] | self->masks[1] | self->masks[2])) != 0)
    self->masks[3] = 0;
  return TRUE;
}

/* A palette may be shorter than the depth allows; the entries past its end are black. */
static gboolean
read_palette (HlBmpHeader *self, const guint8 *data, guint32 size, guint32 claimed, GError **error)
{
  gsize start = FILE_HEADER_SIZE + size, step = size == SIZE_CORE ? 3 : 4;
  gsize count = MIN ((self->offset - start) / step, claimed > 0 ? claimed : 1U << self->bits);

  if (count == 0)
    return hl_fail_damaged (error, _ ("the palette is missing"));
  for (gsize i = 0; i < G_N_ELEMENTS (self->palette); i++)
    {
      for (gsize c = 0; c < 3 && i < count; c++)
        self->palette[i][c] = data[start + step * i + 2 - c];
      self->palette[i][3] = 255;
    }
  return TRUE;
}

/* From X, Y and Z. */
static HlChromaticity
read_endpoint (const guint8 *data)
{
  const double x = hl_read_le (data, 4), y = hl_read_le (data + 4, 4);
  const double sum = MAX (x + y + hl_read_le (data + 8, 4), 1);

  return (HlChromaticity){ x / sum, y / sum };
}

/* Most programs that claim a calibration leave its fields empty, or invert the gamma. */
static GBytes *
read_calibration (const guint8 *info)
{
  const HlPrimaries primaries = { hl_primaries_srgb.white, read_endpoint (info + 60),
                                  read_endpoint (info + 72), read_endpoint (info + 84) };
  const double gamma = hl_read_le (info + 100, 4) / 65536.0;

  return gamma >= 1 && gamma <= 3 ? hl_icc_profile_from_gamma (&primaries, gamma) : NULL;
}

static void
read_profile (HlDecoding *decoding, const guint8 *info)
{
  guint32 kind = hl_read_le (info + 56, 4), length = hl_read_le (info + 116, 4);
  guint64 offset = (guint64) FILE_HEADER_SIZE + hl_read_le (info + 112, 4);

  if (kind == PROFILE_CALIBRATED)
    decoding->metadata->icc_profile = read_calibration (info);
  else if (kind == PROFILE_EMBEDDED && length > 0
           && hl_decoding_need (decoding, offset, length, NULL))
    decoding->metadata->icc_profile = g_bytes_new (decoding->data + offset, length);
  else if (kind == PROFILE_EMBEDDED || kind == PROFILE_LINKED)
    decoding->remarks |= HL_REMARK_PROFILE;
}

gboolean
hl_bmp_header_read (HlBmpHeader *self, HlDecoding *decoding, GError **error)
{
  guint32 size = hl_read_le (decoding->data + FILE_HEADER_SIZE, 4), compression;
  guint8 info[SIZE_V5] = { 0 }; /* a field that a short header lacks counts as 0 */

  *self = (HlBmpHeader){ .offset = hl_read_le (decoding->data + 10, 4) };
  if (size != SIZE_CORE && size < 16)
    return hl_fail_damaged (error, _ ("the header is too short"));
  if (!hl_decoding_need (decoding, FILE_HEADER_SIZE, size, error)
      || !hl_decoding_need (decoding, self->offset, 0, error))
    return FALSE;
  if (self->offset < FILE_HEADER_SIZE + size)
    return hl_fail_damaged (error, _ ("the pixels start inside the header"));
  memcpy (info, decoding->data + FILE_HEADER_SIZE, MIN (size, sizeof info));

  if (size == SIZE_CORE)
    {
      self->width = hl_read_le (info + 4, 2);
      self->height = hl_read_le (info + 6, 2);
      self->bits = hl_read_le (info + 10, 2);
    }
  else
    {
      self->width = (gint32) hl_read_le (info + 4, 4);
      self->height = (gint32) hl_read_le (info + 8, 4);
      self->bits = hl_read_le (info + 14, 2);
    }
  self->top_down = self->height < 0;
  self->height = ABS (self->height);
  decoding->facts.x_dpi = (gint32) hl_read_le (info + 24, 4) / HL_INCHES_PER_METRE;
  decoding->facts.y_dpi = (gint32) hl_read_le (info + 28, 4) / HL_INCHES_PER_METRE;

  compression = hl_read_le (info + 16, 4);
  if (!choose_coding (self, compression, error))
    return FALSE;
  if (self->coding == HL_BMP_JPEG || self->coding == HL_BMP_PNG)
    return TRUE;
  if (size >= SIZE_V4)
    read_profile (decoding, info);
  if (self->bits <= 8)
    return read_palette (self, decoding->data, size, hl_read_le (info + 32, 4), error);
  return self->coding == HL_BMP_RUNS || self->bits == 64
         || read_masks (self, decoding, size, compression, error);
}
