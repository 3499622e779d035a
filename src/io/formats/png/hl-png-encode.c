/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* libpng uses one core. Here each band is filtered and deflated by itself, and the pieces join up
 * into the one stream that the format asks for. */

#include "io/codec/hl-bytes.h"
#include "io/codec/hl-deflate.h"
#include "io/formats/png/hl-png.h"

#include <math.h>
#include <zlib.h>

#define FILTER_PAETH 4
#define TYPE_HAS_COLOUR 2
#define TYPE_HAS_ALPHA 4
#define HEX_BYTES_PER_LINE 36

typedef struct
{
  const HlEncoding *encoding;
  gsize step;     /* the bytes of a pixel */
  gsize stride;   /* of a filtered row, with its leading byte */
  uLong checksum; /* of the bands taken so far */
} Writer;

static gboolean
write_chunk (const HlEncoding *encoding,
             const char *type,
             gconstpointer data,
             gsize length,
             GError **error)
{
  guint8 head[8], tail[4];

  hl_write_be (head, 4, (guint32) length);
  memcpy (head + 4, type, 4);
  hl_write_be (tail, 4, (guint32) crc32_z (crc32_z (0, head + 4, 4), data, length));
  return hl_encoding_write (encoding, head, sizeof head, error)
         && hl_encoding_write (encoding, data, length, error)
         && hl_encoding_write (encoding, tail, sizeof tail, error);
}

static gboolean
write_block (const HlEncoding *encoding, const char *type, GBytes *block, GError **error)
{
  return block == NULL
         || write_chunk (encoding, type, g_bytes_get_data (block, NULL), g_bytes_get_size (block),
                         error);
}

/* iCCP and zTXt are both a name, a zero for the method, and a zlib stream. */
static gboolean
write_compressed (const HlEncoding *encoding,
                  const char *type,
                  const char *name,
                  GBytes *content,
                  GError **error)
{
  g_autoptr (GByteArray) chunk = g_byte_array_new ();

  if (content == NULL)
    return TRUE;
  g_byte_array_append (chunk, (const guint8 *) name, (guint) strlen (name));
  g_byte_array_append (chunk, (const guint8[]){ 0, 0 }, 2);
  return hl_deflate (g_bytes_get_data (content, NULL), g_bytes_get_size (content), HL_DEFLATE_ZLIB,
                     chunk, error)
         && write_chunk (encoding, type, chunk->data, chunk->len, error);
}

/* With a @language, which may be empty, the @value is UTF-8; without one it is Latin-1. */
static gboolean
write_text (const HlEncoding *encoding,
            const char *key,
            const char *language,
            const char *value,
            gsize length,
            GError **error)
{
  g_autoptr (GString) chunk = g_string_new_len (key, (gssize) strlen (key) + 1);

  if (language != NULL)
    g_string_append_printf (chunk, "%c%c%s%c%c", 0, 0, language, 0, 0);
  g_string_append_len (chunk, value, (gssize) strnlen (value, length));
  return write_chunk (encoding, language != NULL ? "iTXt" : "tEXt", chunk->str, chunk->len, error);
}

static gboolean
write_texts (const HlEncoding *encoding, GError **error)
{
  const HlMetadata *metadata = encoding->metadata;

  for (guint i = 0; i < metadata->texts->len; i++)
    {
      const HlText *text = &g_array_index (metadata->texts, HlText, i);
      const gboolean is_utf8 =
          !g_str_is_ascii (text->value) && g_utf8_validate (text->value, -1, NULL);

      if (!write_text (encoding, text->key, text->language == NULL && is_utf8 ? "" : text->language,
                       text->value, strlen (text->value), error))
        return FALSE;
    }
  return metadata->xmp == NULL
         || write_text (encoding, HL_PNG_KEY_XMP, "", g_bytes_get_data (metadata->xmp, NULL),
                        g_bytes_get_size (metadata->xmp), error);
}

/* PNG has no chunk for IPTC data. This is ImageMagick's way, which other readers follow. */
static GBytes *
make_raw_profile (GBytes *photoshop)
{
  gsize length;
  const guint8 *data = g_bytes_get_data (photoshop, &length);
  GString *text = g_string_new (NULL);

  g_string_printf (text, "\niptc\n%8" G_GSIZE_FORMAT, length);
  for (gsize i = 0; i < length; i++)
    g_string_append_printf (text, "%s%02x", i % HEX_BYTES_PER_LINE == 0 ? "\n" : "", data[i]);
  return g_string_free_to_bytes (g_string_append_c (text, '\n'));
}

static gboolean
write_head (const HlEncoding *encoding, GError **error)
{
  const HlMetadata *metadata = encoding->metadata;
  g_autoptr (GBytes) iptc =
      metadata->photoshop != NULL ? make_raw_profile (metadata->photoshop) : NULL;
  guint8 header[13] = {
    [8] = (guint8) hl_depth_get_bits (encoding->depth),
    [9] = (encoding->grey ? 0 : TYPE_HAS_COLOUR) | (encoding->has_alpha ? TYPE_HAS_ALPHA : 0),
  };
  guint8 resolution[9] = { [8] = 1 /* metres */ };

  hl_write_be (header, 4, (guint32) encoding->image->width);
  hl_write_be (header + 4, 4, (guint32) encoding->image->height);
  hl_write_be (resolution, 4, (guint32) lround (metadata->x_dpi * HL_INCHES_PER_METRE));
  hl_write_be (resolution + 4, 4, (guint32) lround (metadata->y_dpi * HL_INCHES_PER_METRE));

  return hl_encoding_write (encoding, HL_PNG_SIGNATURE, strlen (HL_PNG_SIGNATURE), error)
         && write_chunk (encoding, "IHDR", header, sizeof header, error)
         && write_compressed (encoding, "iCCP", "ICC profile", metadata->icc_profile, error)
         && (metadata->x_dpi == 0
             || write_chunk (encoding, "pHYs", resolution, sizeof resolution, error))
         && write_block (encoding, "eXIf", metadata->exif, error)
         && write_compressed (encoding, "zTXt", HL_PNG_KEY_RAW "iptc", iptc, error)
         && write_texts (encoding, error);
}

/* Both rows start with one pixel of zeros. Sixteen bits and no branches let it be vectorised. */
static void
filter_row (const Writer *self, const guint8 *row, const guint8 *above, guint8 *restrict to)
{
  gsize step = self->step, length = self->stride - 1;

  *to++ = FILTER_PAETH;
  for (gsize i = 0; i < length; i++)
    {
      gint16 left = row[i], up = above[i + step], corner = above[i];
      gint16 across = (gint16) (up - corner), down = (gint16) (left - corner);
      gint16 both = (gint16) (across + down);
      gint16 to_left = MAX (across, (gint16) -across), to_up = MAX (down, (gint16) -down);
      gint16 to_corner = MAX (both, (gint16) -both);
      gint16 other = to_up <= to_corner ? up : corner;

      to[i] = (guint8) (row[i + step] - (to_left <= MIN (to_up, to_corner) ? left : other));
    }
}

/* The output ends with the band's own checksum. */
static gboolean
make_band (const HlBand *band, gpointer data, GError **error)
{
  static const guint8 zlib_header[] = { 0x78, 0x5e };
  const Writer *self = data;
  const HlEncoding *encoding = self->encoding;
  HlLayout layout = hl_encoding_get_layout (encoding);
  gsize room = MAX (4, self->step) * ((gsize) encoding->image->width + 1),
        length = self->stride * (gsize) band->rows;
  g_autofree guint8 *rows = g_malloc0 (2 * room);
  g_autofree guint8 *filtered = g_malloc (length);
  gboolean last = band->y + band->rows == encoding->image->height;
  guint8 checksum[4];

  for (int i = band->y > 0 ? -1 : 0; i < band->rows; i++)
    {
      guint8 *row = rows + (i & 1) * room, *above = rows + (~i & 1) * room;

      hl_encoding_get_big_endian (encoding, band->y + i, layout, row + self->step);
      if (i >= 0)
        filter_row (self, row, above, filtered + self->stride * (gsize) i);
    }

  if (band->y == 0)
    g_byte_array_append (band->output, zlib_header, sizeof zlib_header);
  if (!hl_deflate (filtered, length, last ? HL_DEFLATE_LAST_PART : HL_DEFLATE_PART, band->output,
                   error))
    return FALSE;
  hl_write_be (checksum, 4, (guint32) adler32_z (1, filtered, length));
  g_byte_array_append (band->output, checksum, sizeof checksum);
  return TRUE;
}

static gboolean
take_band (const HlBand *band, gpointer data, GError **error)
{
  Writer *self = data;
  guint8 *checksum = band->output->data + band->output->len - 4;
  gboolean last = band->y + band->rows == self->encoding->image->height;

  self->checksum = adler32_combine (self->checksum, hl_read_be (checksum, 4),
                                    (z_off_t) (self->stride * (gsize) band->rows));
  hl_write_be (checksum, 4, (guint32) self->checksum);
  return write_chunk (self->encoding, "IDAT", band->output->data,
                      band->output->len - (last ? 0 : 4), error);
}

gboolean
hl_png_encode (const HlEncoding *self, GError **error)
{
  gsize step = hl_encoding_get_pixel_size (self);
  Writer writer = { self, step, 1 + step * (gsize) self->image->width, 1 };

  return write_head (self, error)
         && hl_encoding_run_bands (self, make_band, take_band, &writer, error)
         && write_chunk (self, "IEND", "", 0, error);
}
