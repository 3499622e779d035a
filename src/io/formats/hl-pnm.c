/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-bytes.h"
#include "io/codec/hl-decoding.h"
#include "io/codec/hl-encoding.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const guint8 *at, *end;
  gboolean text;   /* P1 to P3 spell their samples out */
  gboolean bitmap; /* P1 and P4 have one bit a pixel, and 1 is black */
  guint channels;
  guint32 max;
} Reader;

static void
skip_blanks (Reader *self)
{
  for (gboolean comment = FALSE; self->at < self->end; self->at++)
    if (*self->at == '#' || *self->at == '\n' || *self->at == '\r')
      comment = *self->at == '#';
    else if (!comment && !g_ascii_isspace (*self->at))
      break;
}

/* The bits of P1 need nothing between them, so each is a @single digit. */
static gboolean
read_number (Reader *self, gboolean single, guint32 *number, GError **error)
{
  guint64 value = 0;

  skip_blanks (self);
  if (self->at == self->end)
    return hl_fail_cut_off (error);
  if (!g_ascii_isdigit (*self->at))
    return hl_fail_damaged (error, _ ("a number was expected"));
  do
    {
      value = 10 * value + (guint) (*self->at++ - '0');
      value = MIN (value, G_MAXUINT32);
    }
  while (!single && self->at < self->end && g_ascii_isdigit (*self->at));
  *number = (guint32) value;
  return TRUE;
}

/* @levels has the 8-bit value of each sample, and is NULL for a row of floats. */
static gboolean
read_row (Reader *self, const guint8 *levels, guint width, guint8 *to, GError **error)
{
  const guint8 *from = self->at;
  gsize count = (gsize) width * self->channels, size = self->max > 255 ? 2 : 1;
  gsize stride = self->text ? 0 : self->bitmap ? (count + 7) / 8 : count * size;

  if (stride > (gsize) (self->end - from))
    return hl_fail_cut_off (error);
  self->at += stride;

  /* Nearly every large file is of this kind. */
  if (!self->text && self->channels == 3 && self->max == 255)
    {
      for (gsize x = 0; x < width; x++)
        hl_write_be (to + 4 * x, 4, hl_read_be (from + 3 * x, 3) << 8 | 255);
      return TRUE;
    }

  for (guint x = 0, i = 0; x < width; x++)
    {
      guint32 pixel[4] = { [3] = self->max };

      for (guint c = 0; c < self->channels; c++, i++)
        {
          if (!self->text)
            pixel[c] = self->bitmap ? hl_read_packed (from, i, 1)
                                    : hl_read_be (from + size * i, (guint) size);
          else if (!read_number (self, self->bitmap, &pixel[c], error))
            return FALSE;
          if (pixel[c] > self->max)
            return hl_fail_damaged (error, _ ("a sample is out of range"));
        }
      if (self->bitmap)
        pixel[0] = !pixel[0];
      if (self->channels == 1)
        pixel[1] = pixel[2] = pixel[0];
      for (gsize c = 0; c < 4; c++)
        if (levels != NULL)
          *to++ = levels[pixel[c]];
        else
          ((float *) to)[4 * (gsize) x + c] = (float) pixel[c] / (float) self->max;
    }
  return TRUE;
}

/* The lines of the header that start with a hash, as one text. */
static void
read_comments (HlMetadata *metadata, const guint8 *at, const guint8 *end)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (gboolean comment = FALSE; at < end; at++)
    if (comment)
      {
        comment = *at != '\n' && *at != '\r';
        g_string_append_c (text, comment ? (char) *at : '\n');
      }
    else
      comment = *at == '#';
  g_strstrip (text->str);
  hl_metadata_add_text (metadata, HL_TEXT_COMMENT, text->str, text->len, NULL);
}

/* PFM has floats of linear light, from the bottom row up. In place of the largest value stands a
 * scale, of which only the sign is used: a minus means that the low byte comes first. */
static gboolean
decode_floats (HlDecoding *self, GError **error)
{
  Reader reader = { self->data + 2, self->data + self->length };
  const gsize channels = self->data[1] == 'F' ? 3 : 1;
  guint32 width = 0, height = 0;
  gboolean little_endian;

  if (!read_number (&reader, FALSE, &width, error) || !read_number (&reader, FALSE, &height, error))
    return FALSE;
  skip_blanks (&reader);
  little_endian = reader.at < reader.end && *reader.at == '-';
  while (reader.at < reader.end && !g_ascii_isspace (*reader.at))
    reader.at++;
  if (reader.at++ == reader.end)
    return hl_fail_cut_off (error);
  if (!hl_decoding_allocate_at_depth (self, width, height, HL_DEPTH_FLOAT, error)
      || !hl_decoding_need (self, (gsize) (reader.at - self->data), 4 * channels * width * height,
                            error))
    return FALSE;

  for (int y = 0; y < self->image->height; y++)
    {
      float *to = hl_image_float_pixel (self->image, 0, self->image->height - 1 - y);

      if (!hl_decoding_report_row (self, y, error))
        return FALSE;
      for (guint32 x = 0; x < width; x++, to += 4, reader.at += 4 * channels)
        {
          for (gsize c = 0; c < 3; c++)
            {
              const guint8 *from = reader.at + 4 * (c % channels);
              const guint32 bits = little_endian ? hl_read_le (from, 4) : hl_read_be (from, 4);

              memcpy (to + c, &bits, sizeof bits);
            }
          to[3] = 1;
        }
    }
  self->image->opaque = TRUE;
  self->transfer = HL_TRANSFER_LINEAR;
  self->metadata->grey = channels == 1;
  return TRUE;
}

static gboolean
decode_integers (HlDecoding *self, GError **error)
{
  int kind = self->data[1] - '0';
  Reader reader = {
    .at = self->data + 2,
    .end = self->data + self->length,
    .text = kind <= 3,
    .bitmap = kind % 3 == 1,
    .channels = kind % 3 == 0 ? 3 : 1,
    .max = 1,
  };
  guint8 levels[256];
  guint32 width = 0, height = 0;

  if (!read_number (&reader, FALSE, &width, error) || !read_number (&reader, FALSE, &height, error)
      || (!reader.bitmap && !read_number (&reader, FALSE, &reader.max, error)))
    return FALSE;
  if (reader.at == reader.end)
    return hl_fail_cut_off (error);
  if (reader.max < 1 || reader.max > G_MAXUINT16)
    return hl_fail_damaged (error, _ ("a sample is out of range"));
  if (!hl_decoding_allocate_at_depth (self, width, height,
                                      hl_depth_for_bits (g_bit_storage (reader.max)), error))
    return FALSE;
  read_comments (self->metadata, self->data, reader.at);
  /* Exactly one blank ends the header; what looks like more is pixels. */
  if (!reader.text)
    reader.at++;

  for (guint32 i = 0; i <= MIN (reader.max, 255); i++)
    levels[i] = hl_scale_to_byte (i, reader.max);
  for (int y = 0; y < self->image->height; y++)
    if (!hl_decoding_report_row (self, y, error)
        || !read_row (&reader, reader.max <= 255 ? levels : NULL, width,
                      hl_image_address (self->image, 0, y), error))
      return FALSE;

  self->image->opaque = TRUE;
  self->metadata->grey = reader.channels == 1;
  skip_blanks (&reader);
  if (reader.at < reader.end && *reader.at == 'P')
    self->metadata->extras |= HL_EXTRA_PAGES;
  return TRUE;
}

static gboolean
decode (HlDecoding *self, GError **error)
{
  return g_ascii_isdigit (self->data[1]) ? decode_integers (self, error)
                                         : decode_floats (self, error);
}

static gboolean
encode (const HlEncoding *self, GError **error)
{
  const HlImage *image = self->image;

  return g_output_stream_printf (self->stream, NULL, NULL, error, "P6\n%d %d\n%u\n", image->width,
                                 image->height, (1U << hl_depth_get_bits (self->depth)) - 1)
         && hl_encoding_write_rows (self, HL_LAYOUT_RGB,
                                    hl_encoding_get_pixel_size (self) * (gsize) image->width, FALSE,
                                    error);
}

static gboolean
sniff (const guint8 *head)
{
  return head[0] == 'P' && ((head[1] >= '1' && head[1] <= '6') || head[1] == 'F' || head[1] == 'f')
         && (g_ascii_isspace (head[2]) || head[2] == '#');
}

/* It is written without comments, which course code often cannot read. */
const HlFormat hl_format_pnm = {
  .name = "pnm",
  .title = "PNM",
  .extensions = { "ppm", "pnm", "pgm", "pbm", "pfm" },
  .mime_types = { "image/x-portable-pixmap", "image/x-portable-anymap", "image/x-portable-graymap",
                  "image/x-portable-bitmap" },
  .sniff = sniff,
  .decode = decode,
  .encode = encode,
  .depths = HL_DEPTH_8 | HL_DEPTH_16,
  .n_read_only_extensions = 3,
};
