/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* EXIF data is a TIFF file without pixels. So libexif writes the directories, with every tag that
 * the photograph came with, and the strips follow, deflated on all cores. */

#include "io/codec/hl-deflate.h"
#include "io/codec/hl-encoding.h"
#include "io/metadata/hl-exif.h"

#include <tiff.h>

typedef struct
{
  const HlEncoding *encoding;
  gsize channels;
  GPtrArray *strips; /* of GBytes; they wait here, since the directory lists their lengths */
} Writer;

static gboolean
make_strip (const HlBand *band, gpointer data, GError **error)
{
  const Writer *self = data;
  const HlEncoding *encoding = self->encoding;
  gsize step = self->channels, stride = step * (gsize) encoding->image->width;
  g_autofree guint8 *row = g_malloc0_n ((gsize) encoding->image->width + 1, 4);
  g_autofree guint8 *differences = g_malloc_n (stride, (gsize) band->rows);
  guint8 *to = differences;

  for (int y = band->y; y < band->y + band->rows; y++)
    {
      hl_encoding_get_row (encoding, y, step == 4 ? HL_LAYOUT_RGBA : HL_LAYOUT_RGB, row + step);
      for (gsize i = 0; i < stride; i++)
        *to++ = (guint8) (row[i + step] - row[i]);
    }
  return hl_deflate (differences, (gsize) (to - differences), HL_DEFLATE_ZLIB, band->output, error);
}

static gboolean
take_strip (const HlBand *band, gpointer data, GError **error)
{
  g_ptr_array_add (((Writer *) data)->strips, g_bytes_new (band->output->data, band->output->len));
  return TRUE;
}

static void
describe_pixels (const Writer *self, ExifData *tags)
{
  const HlEncoding *encoding = self->encoding;
  const HlImage *image = encoding->image;
  const guint32 shorts[][2] = {
    { TIFFTAG_IMAGEWIDTH, (guint32) image->width },
    { TIFFTAG_IMAGELENGTH, (guint32) image->height },
    { TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE },
    { TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB },
    { TIFFTAG_SAMPLESPERPIXEL, (guint32) self->channels },
    { TIFFTAG_ROWSPERSTRIP, (guint32) MIN (hl_bands_choose_height (image->width), image->height) },
    { TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG },
    { TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL },
  };
  guint8 *bits =
      hl_exif_set (tags, EXIF_IFD_0, TIFFTAG_BITSPERSAMPLE, EXIF_FORMAT_SHORT, self->channels);

  for (gsize c = 0; c < self->channels; c++)
    exif_set_short (bits + 2 * c, exif_data_get_byte_order (tags), 8);
  for (gsize i = 0; i < G_N_ELEMENTS (shorts); i++)
    hl_exif_set_number (tags, EXIF_IFD_0, shorts[i][0], EXIF_FORMAT_SHORT, shorts[i][1]);
  if (encoding->has_alpha)
    hl_exif_set_number (tags, EXIF_IFD_0, TIFFTAG_EXTRASAMPLES, EXIF_FORMAT_SHORT,
                        EXTRASAMPLE_UNASSALPHA);
  if (encoding->profile != NULL)
    {
      gsize length;
      const void *profile = g_bytes_get_data (encoding->profile, &length);

      memcpy (hl_exif_set (tags, EXIF_IFD_0, TIFFTAG_ICCPROFILE, EXIF_FORMAT_UNDEFINED, length),
              profile, length);
    }
}

/* Everything that precedes the strips, if the first of them is at @offset. */
static GBytes *
make_head (const Writer *self, ExifData *tags, gsize offset)
{
  gsize count = self->strips->len;
  guint8 *offsets = hl_exif_set (tags, EXIF_IFD_0, TIFFTAG_STRIPOFFSETS, EXIF_FORMAT_LONG, count);
  guint8 *lengths =
      hl_exif_set (tags, EXIF_IFD_0, TIFFTAG_STRIPBYTECOUNTS, EXIF_FORMAT_LONG, count);

  for (gsize i = 0; i < count; i++)
    {
      gsize length = g_bytes_get_size (self->strips->pdata[i]);

      exif_set_long (offsets + 4 * i, exif_data_get_byte_order (tags), (ExifLong) offset);
      exif_set_long (lengths + 4 * i, exif_data_get_byte_order (tags), (ExifLong) length);
      offset += length;
    }
  return hl_exif_serialise (tags);
}

gboolean
hl_tiff_encode (const HlEncoding *self, GError **error)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (ExifData) tags = hl_exif_parse (self->exif);
  g_autoptr (GBytes) trial = NULL;
  Writer writer = { self, self->has_alpha ? 4 : 3, parts };

  if (!hl_encoding_run_bands (self, make_strip, take_strip, &writer, error))
    return FALSE;
  describe_pixels (&writer, tags);
  trial = make_head (&writer, tags, 0);
  g_ptr_array_insert (parts, 0, make_head (&writer, tags, g_bytes_get_size (trial)));

  for (guint i = 0; i < parts->len; i++)
    if (!hl_encoding_write (self, g_bytes_get_data (parts->pdata[i], NULL),
                            g_bytes_get_size (parts->pdata[i]), error))
      return FALSE;
  return TRUE;
}
