/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* The strips are deflated on all cores, and libtiff takes them as they are. It needs a file that it
 * can seek in, which is kept in memory. */

#include "io/codec/hl-deflate.h"
#include "io/formats/tiff/hl-tiff.h"
#include "io/metadata/hl-exif.h"
#include "io/metadata/hl-photoshop.h"

#include <errno.h>

typedef struct
{
  const HlEncoding *encoding;
  gsize channels;
  guint32 rows_per_strip;
  HlMemoryFile *file;
  TIFFOpenOptions *options;
  char *message; /* libtiff's first complaint */
  TIFF *tiff;
} Writer;

/* libtiff does not say why a write failed. */
static gboolean
fail (const Writer *self, GError **error)
{
  if (errno == EFBIG || errno == ENOMEM || errno == ENOSPC)
    return hl_fail_errno (error, errno, NULL);
  return hl_fail (error, HL_ERROR_FAILED, "libtiff: %s",
                  self->message != NULL ? self->message : "");
}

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
  const Writer *self = data;

  return TIFFWriteRawStrip (self->tiff, (guint32) band->y / self->rows_per_strip,
                            band->output->data, band->output->len)
             >= 0
         || fail (self, error);
}

static gboolean
create (Writer *self, const char *mode, GError **error)
{
  const HlEncoding *encoding = self->encoding;
  const HlMetadata *metadata = encoding->metadata;
  TIFF *tiff = self->tiff = TIFFOpenExt (self->file->path, mode, self->options);

  return (tiff != NULL && TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, encoding->image->width)
          && TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, encoding->image->height)
          && TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, 8)
          && TIFFSetField (tiff, TIFFTAG_SAMPLESPERPIXEL, (int) self->channels)
          && TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB)
          && TIFFSetField (tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG)
          && TIFFSetField (tiff, TIFFTAG_ROWSPERSTRIP, self->rows_per_strip)
          && TIFFSetField (tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE)
          && TIFFSetField (tiff, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL)
          && (!encoding->has_alpha
              || TIFFSetField (tiff, TIFFTAG_EXTRASAMPLES, 1, &(guint16){ EXTRASAMPLE_UNASSALPHA }))
          && (metadata->x_dpi == 0
              || (TIFFSetField (tiff, TIFFTAG_XRESOLUTION, metadata->x_dpi)
                  && TIFFSetField (tiff, TIFFTAG_YRESOLUTION, metadata->y_dpi)
                  && TIFFSetField (tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH))))
         || fail (self, error);
}

static gboolean
finish (Writer *self, GError **error)
{
  const gboolean flushed = TIFFFlush (self->tiff);

  g_clear_pointer (&self->tiff, TIFFClose);
  return flushed || fail (self, error);
}

/* Exiv2 copies the whole file to add tags to it. So it gets one whose strips are a byte each, and
 * libtiff then opens that again for the real ones, which go to its end. */
static gboolean
create_with_exif (Writer *self, GBytes *exif, GError **error)
{
  const gboolean big_endian = *(const char *) g_bytes_get_data (exif, NULL) == 'M';
  HlMemoryFile *tagged;

  if (!create (self, big_endian ? "wb" : "wl", error))
    return FALSE;
  for (guint32 strip = 0; strip < TIFFNumberOfStrips (self->tiff); strip++)
    if (TIFFWriteRawStrip (self->tiff, strip, &(guint8){ 0 }, 1) < 0)
      return fail (self, error);
  if (!finish (self, error) || (tagged = hl_exif_add_to_tiff (exif, self->file, error)) == NULL)
    return FALSE;
  hl_memory_file_free (self->file);
  self->file = tagged;
  self->tiff = TIFFOpenExt (self->file->path, "r+c", self->options);
  return self->tiff != NULL || fail (self, error);
}

static gboolean
set_block (const Writer *self, guint32 tag, GBytes *block, GError **error)
{
  return block == NULL
         || TIFFSetField (self->tiff, tag, (guint32) g_bytes_get_size (block),
                          g_bytes_get_data (block, NULL))
         || fail (self, error);
}

static gboolean
write_file (Writer *self, GError **error)
{
  const HlMetadata *metadata = self->encoding->metadata;
  g_autoptr (GBytes) iptc = hl_photoshop_get_iptc (metadata->photoshop);

  return (metadata->exif != NULL ? create_with_exif (self, metadata->exif, error)
                                 : create (self, "wl", error))
         && set_block (self, TIFFTAG_ICCPROFILE, metadata->icc_profile, error)
         && set_block (self, TIFFTAG_XMLPACKET, metadata->xmp, error)
         && set_block (self, TIFFTAG_RICHTIFFIPTC, iptc, error)
         && set_block (self, TIFFTAG_PHOTOSHOP, metadata->photoshop, error)
         && hl_encoding_run_bands (self->encoding, make_strip, take_strip, self, error)
         && finish (self, error);
}

gboolean
hl_tiff_encode (const HlEncoding *self, GError **error)
{
  const int rows = MIN (hl_bands_choose_height (self->image->width), self->image->height);
  Writer writer = { self, self->has_alpha ? 4 : 3, (guint32) rows };
  g_autoptr (TIFFOpenOptions) options = hl_tiff_options_new (&writer.message);
  g_autoptr (GBytes) bytes = NULL;

  writer.options = options;
  writer.file = hl_memory_file_new (NULL, error);
  if (writer.file != NULL && write_file (&writer, error))
    bytes = hl_memory_file_map (writer.file, error);
  g_clear_pointer (&writer.tiff, TIFFClose);
  g_clear_pointer (&writer.file, hl_memory_file_free);
  g_free (writer.message);
  return bytes != NULL
         && hl_encoding_write (self, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                               error);
}
