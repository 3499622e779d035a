/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-bytes.h"
#include "io/formats/bmp/hl-bmp.h"

#include <glib/gi18n-lib.h>

/* 64-bit files hold linear light, in signed fixed point. */
#define FIXED_ONE 8192.0F

/* What a zero in place of a run's length is followed by. */
enum
{
  ESCAPE_END_OF_ROW,
  ESCAPE_END,
  ESCAPE_JUMP,
};

static guint8 *
find_row (const HlBmpHeader *header, const HlImage *image, int stored)
{
  return hl_image_address (image, 0, header->top_down ? stored : image->height - 1 - stored);
}

/* For palette indices, and for blue, green and red as bytes. */
static inline void
read_pixel (const HlBmpHeader *header, const guint8 *from, guint index, guint8 *to)
{
  if (header->bits <= 8)
    memcpy (to, header->palette[hl_read_packed (from, index, header->bits)], 4);
  else
    hl_write_be (to, 4, hl_read_le (from + 3 * (gsize) index, 3) << 8 | 255);
}

static void
read_masked_row (const HlBmpHeader *header, const guint8 *from, HlPixelType type, guint8 *to)
{
  gsize step = header->bits / 8;

  for (gsize c = 0; c < 4; c++)
    {
      guint32 mask = header->masks[c];
      int shift = MAX (0, g_bit_nth_lsf (mask, -1));
      guint32 max = MAX (mask >> shift, 1), missing = mask == 0 && c == 3;

      for (gsize x = 0; x < (gsize) header->width; x++)
        {
          guint32 value = (hl_read_le (from + step * x, (guint) step) & mask) >> shift | missing;

          if (type == HL_PIXELS_FLOATS)
            ((float *) to)[4 * x + c] = (float) value / (float) max;
          else
            to[4 * x + c] = max == 255 ? (guint8) value
                            : max == 1 ? (guint8) (255 * value)
                                       : hl_scale_to_byte (value, max);
        }
    }
}

static void
read_linear_row (const HlBmpHeader *header, const guint8 *from, float *to)
{
  for (gint64 x = 0; x < header->width; x++, from += 8, to += 4)
    for (gsize c = 0; c < 4; c++)
      to[c < 3 ? 2 - c : 3] = (gint16) hl_read_le (from + 2 * c, 2) / FIXED_ONE;
}

/* Many programs declare an alpha channel and leave it zero. None of them means a blank picture. */
static gboolean
uses_alpha (const HlBmpHeader *header, const guint8 *rows, gsize stride)
{
  gsize step = header->bits / 8;

  for (gsize y = 0; y < (gsize) header->height && header->masks[3] != 0; y++)
    for (gsize x = 0; x < (gsize) header->width; x++)
      if (hl_read_le (rows + stride * y + step * x, (guint) step) & header->masks[3])
        return TRUE;
  return FALSE;
}

static gboolean
read_plain (HlDecoding *self, HlBmpHeader *header, GError **error)
{
  HlImage *image = self->image;
  guint width = (guint) image->width;
  gsize used = ((gsize) width * header->bits + 7) / 8, stride = (used + 3) / 4 * 4;
  gboolean masked = header->bits > 8
                    && (header->bits != 24 || header->masks[0] != 0xff0000
                        || header->masks[1] != 0xff00 || header->masks[2] != 0xff);

  /* Some writers leave out the padding of the last row. */
  if (!hl_decoding_need (self, header->offset, stride * (gsize) (image->height - 1) + used, error))
    return FALSE;
  if (header->bits == 64)
    self->transfer = HL_TRANSFER_LINEAR;
  else if (!uses_alpha (header, self->data + header->offset, stride))
    header->masks[3] = 0;

  for (int y = 0; y < image->height; y++)
    {
      const guint8 *from = self->data + header->offset + stride * (gsize) y;
      guint8 *to = find_row (header, image, y);

      if (!hl_decoding_report_row (self, y, error))
        return FALSE;
      if (header->bits == 64)
        read_linear_row (header, from, (float *) to);
      else if (masked)
        read_masked_row (header, from, image->type, to);
      else
        for (guint x = 0; x < width; x++)
          read_pixel (header, from, x, to + 4 * (gsize) x);
    }

  image->opaque = header->bits != 64 && header->masks[3] == 0;
  return TRUE;
}

/* Pixels that the runs pass over stay transparent. */
static gboolean
read_runs (HlDecoding *self, const HlBmpHeader *header, GError **error)
{
  const HlImage *image = self->image;
  gsize at = header->offset, x = 0, width = (gsize) image->width;
  int y = 0;

  while (y < image->height)
    {
      const guint8 *code = self->data + at, *values;
      guint count, period;

      /* The end mark may be missing, as long as no pixel is. */
      if (at == self->length && y == image->height - 1 && x >= width)
        break;
      if (!hl_decoding_need (self, at, 2, error))
        return FALSE;
      if (code[0] == 0 && code[1] == ESCAPE_END)
        break;
      if (code[0] == 0 && code[1] == ESCAPE_END_OF_ROW)
        {
          at += 2;
          x = 0;
          if (!hl_decoding_report_row (self, ++y, error))
            return FALSE;
          continue;
        }
      if (code[0] == 0 && code[1] == ESCAPE_JUMP)
        {
          if (!hl_decoding_need (self, at, 4, error))
            return FALSE;
          at += 4;
          x += code[2];
          y += code[3];
          continue;
        }

      /* Either one value to repeat, which at 4 bits holds two pixels, or a list padded to words. */
      count = code[0] > 0 ? code[0] : code[1];
      period = code[0] == 0 ? count : header->bits == 4 ? 2 : 1;
      values = code + (code[0] > 0 ? 1 : 2);
      at += code[0] > 0 ? 1 + period * header->bits / 8 : 2 + (count * header->bits + 15) / 16 * 2;
      if (!hl_decoding_need (self, at, 0, error))
        return FALSE;
      /* Some writers code a row's padding too. */
      if (x + count > (width * header->bits + 31) / 32 * 32 / header->bits)
        return hl_fail_damaged (error, _ ("a run is longer than its row"));
      for (guint i = 0; i < count && x + i < width; i++)
        read_pixel (header, values, i % period, find_row (header, image, y) + 4 * (x + i));
      x += count;
    }
  return TRUE;
}

static HlDepth
find_depth (const HlBmpHeader *header)
{
  guint bits = header->bits == 64 ? 16 : 8;

  for (guint c = 0; c < 4 && header->coding == HL_BMP_PLAIN && header->bits > 8; c++)
    bits = MAX (bits, (guint) __builtin_popcount (header->masks[c]));
  return hl_depth_for_bits (bits);
}

gboolean
hl_bmp_decode (HlDecoding *self, GError **error)
{
  HlBmpHeader header;

  if (!hl_bmp_header_read (&header, self, error))
    return FALSE;
  if (header.coding == HL_BMP_JPEG || header.coding == HL_BMP_PNG)
    {
      self->data += header.offset;
      self->length -= header.offset;
      return (header.coding == HL_BMP_JPEG ? hl_format_jpeg : hl_format_png).decode (self, error);
    }
  self->paletted = header.bits <= 8;
  return hl_decoding_allocate_at_depth (self, header.width, header.height, find_depth (&header),
                                        error)
         && (header.coding == HL_BMP_RUNS ? read_runs (self, &header, error)
                                          : read_plain (self, &header, error));
}
