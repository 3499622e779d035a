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

/* @levels has the 8-bit value of each sample. */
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

  for (guint x = 0, i = 0; x < width; x++, to += 4)
    {
      for (guint c = 0; c < self->channels; c++, i++)
        {
          guint32 value = 0;

          if (!self->text)
            value = self->bitmap ? hl_read_packed (from, i, 1)
                                 : hl_read_be (from + size * i, (guint) size);
          else if (!read_number (self, self->bitmap, &value, error))
            return FALSE;
          if (value > self->max)
            return hl_fail_damaged (error, _ ("a sample is out of range"));
          to[c] = levels[value];
        }
      if (self->channels == 1)
        to[1] = to[2] = to[0];
      to[3] = 255;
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

static gboolean
decode (HlDecoding *self, GError **error)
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
  g_autofree guint8 *levels = NULL;
  guint32 width = 0, height = 0;

  if (!read_number (&reader, FALSE, &width, error) || !read_number (&reader, FALSE, &height, error)
      || (!reader.bitmap && !read_number (&reader, FALSE, &reader.max, error)))
    return FALSE;
  if (reader.at == reader.end)
    return hl_fail_cut_off (error);
  if (reader.max < 1 || reader.max > G_MAXUINT16)
    return hl_fail_damaged (error, _ ("a sample is out of range"));
  if (!hl_decoding_allocate (self, width, height, error))
    return FALSE;
  read_comments (self->metadata, self->data, reader.at);
  /* Exactly one blank ends the header; what looks like more is pixels. */
  if (!reader.text)
    reader.at++;

  levels = g_malloc (reader.max + 1);
  for (guint32 i = 0; i <= reader.max; i++)
    levels[i] = hl_scale_to_byte (reader.bitmap ? 1 - i : i, reader.max);
  for (int y = 0; y < self->image->height; y++)
    if (!hl_decoding_report_row (self, y, error)
        || !read_row (&reader, levels, width, hl_image_pixel (self->image, 0, y), error))
      return FALSE;

  self->image->opaque = TRUE;
  if (reader.max > 255)
    self->remarks |= HL_REMARK_DEPTH;
  skip_blanks (&reader);
  if (reader.at < reader.end && *reader.at == 'P')
    self->metadata->extras |= HL_EXTRA_PAGES;
  return TRUE;
}

static gboolean
encode (const HlEncoding *self, GError **error)
{
  const HlImage *image = self->image;

  return g_output_stream_printf (self->stream, NULL, NULL, error, "P6\n%d %d\n255\n", image->width,
                                 image->height)
         && hl_encoding_write_rows (self, HL_LAYOUT_RGB, 3 * (gsize) image->width, FALSE, error);
}

static gboolean
sniff (const guint8 *head)
{
  return head[0] == 'P' && head[1] >= '1' && head[1] <= '6'
         && (g_ascii_isspace (head[2]) || head[2] == '#');
}

/* It is written without comments, which course code often cannot read. */
const HlFormat hl_format_pnm = {
  .name = "pnm",
  .title = "PNM",
  .extensions = { "ppm", "pnm", "pgm", "pbm" },
  .mime_types = { "image/x-portable-pixmap", "image/x-portable-anymap", "image/x-portable-graymap",
                  "image/x-portable-bitmap" },
  .sniff = sniff,
  .decode = decode,
  .encode = encode,
  .depths = HL_DEPTH_8,
  .n_read_only_extensions = 2,
};
