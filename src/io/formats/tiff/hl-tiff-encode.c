/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* The strips are deflated on all cores, and libtiff takes them as they are. It needs a file that it
 * can seek in, which is kept in memory; what it appends is passed on at once and forgotten. */

#include "io/codec/hl-deflate.h"
#include "io/formats/tiff/hl-tiff.h"
#include "io/metadata/hl-exif.h"
#include "io/metadata/hl-photoshop.h"

#include <errno.h>
#include <fcntl.h>

typedef struct
{
  const HlEncoding *encoding;
  gsize channels;
  guint32 rows_per_strip;
  HlMemoryFile *file;
  TIFFOpenOptions *options;
  char *message; /* libtiff's first complaint */
  TIFF *tiff;
  gboolean swapped;  /* the file's byte order is not the host's */
  gsize head_length; /* of what lies before the strips, which libtiff changes at the end */
  gsize n_passed;    /* bytes that have gone to the stream */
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

/* Each of these puts the differences between neighbours in row @y at @to. @row starts with a pixel
 * of zeros, and has room for the row after that. */

static void
predict_bytes (const Writer *self, int y, guint8 *row, guint8 *to)
{
  const gsize step = self->channels, count = step * (gsize) self->encoding->image->width;

  hl_encoding_get_row (self->encoding, y, hl_encoding_get_layout (self->encoding), row + step);
  for (gsize i = 0; i < count; i++)
    to[i] = (guint8) (row[i + step] - row[i]);
}

static void
predict_words (const Writer *self, int y, guint16 *row, guint16 *to)
{
  const gsize step = self->channels, count = step * (gsize) self->encoding->image->width;

  hl_encoding_get_words (self->encoding, y, hl_encoding_get_layout (self->encoding), row + step);
  for (gsize i = 0; i < count; i++)
    to[i] = (guint16) (row[i + step] - row[i]);
  if (self->swapped)
    TIFFSwabArrayOfShort (to, (tmsize_t) count);
}

/* The highest bytes of all the floats come first, whatever the file's byte order. */
static void
predict_floats (const Writer *self, int y, float *row, guint8 *to)
{
  const gsize step = self->channels, count = step * (gsize) self->encoding->image->width;

  hl_encoding_get_floats (self->encoding, y, hl_encoding_get_layout (self->encoding), row);
  for (gsize i = 0; i < count; i++)
    {
      guint32 bits;

      memcpy (&bits, row + i, sizeof bits);
      for (gsize k = 0; k < sizeof bits; k++)
        to[k * count + i] = (guint8) (bits >> (24 - 8 * k));
    }
  for (gsize i = sizeof *row * count; i-- > step;)
    to[i] -= to[i - step];
}

static gboolean
make_strip (const HlBand *band, gpointer data, GError **error)
{
  const Writer *self = data;
  const HlEncoding *encoding = self->encoding;
  const gsize size = hl_encoding_get_pixel_size (encoding), width = (gsize) encoding->image->width;
  g_autofree void *row = g_malloc0_n (width + 1, MAX (size, 4));
  g_autofree guint8 *differences = g_malloc_n (size * width, (gsize) band->rows);
  guint8 *to = differences;

  for (int y = band->y; y < band->y + band->rows; y++, to += size * width)
    if (encoding->depth == HL_DEPTH_8)
      predict_bytes (self, y, row, to);
    else if (encoding->depth == HL_DEPTH_16)
      predict_words (self, y, row, (guint16 *) to);
    else
      predict_floats (self, y, row, to);
  return hl_deflate (differences, (gsize) (to - differences), HL_DEFLATE_ZLIB, band->output, error);
}

/* Writes what the file has gained to the stream, and takes the memory back. */
static gboolean
pass_on (Writer *self, GError **error)
{
  g_autoptr (GBytes) bytes = hl_memory_file_map (self->file, error);
  const gsize start = self->n_passed;
  const guint8 *data;

  if (bytes == NULL)
    return FALSE;
  data = g_bytes_get_data (bytes, &self->n_passed);
  if (!hl_encoding_write (self->encoding, data + start, self->n_passed - start, error))
    return FALSE;
  if (start == 0)
    self->head_length = self->n_passed;
  return self->n_passed == self->head_length
         || fallocate (self->file->fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
                       (off_t) self->head_length, (off_t) (self->n_passed - self->head_length))
                == 0
         || hl_fail_errno (error, errno, NULL);
}

static gboolean
pass_head_again (const Writer *self, GError **error)
{
  g_autoptr (GBytes) bytes = hl_memory_file_map (self->file, error);

  return bytes != NULL && hl_encoding_rewind (self->encoding, error)
         && hl_encoding_write (self->encoding, g_bytes_get_data (bytes, NULL), self->head_length,
                               error);
}

static gboolean
take_strip (const HlBand *band, gpointer data, GError **error)
{
  Writer *self = data;

  if (TIFFWriteRawStrip (self->tiff, (guint32) band->y / self->rows_per_strip, band->output->data,
                         band->output->len)
      < 0)
    return fail (self, error);
  return pass_on (self, error);
}

static gboolean
create (Writer *self, const char *mode, GError **error)
{
  const HlEncoding *encoding = self->encoding;
  const HlMetadata *metadata = encoding->metadata;
  const gboolean floats = encoding->depth == HL_DEPTH_FLOAT;
  TIFF *tiff = self->tiff = TIFFOpenExt (self->file->path, mode, self->options);

  return (tiff != NULL && TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, encoding->image->width)
          && TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, encoding->image->height)
          && TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, hl_depth_get_bits (encoding->depth))
          && (!floats || TIFFSetField (tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP))
          && TIFFSetField (tiff, TIFFTAG_SAMPLESPERPIXEL, (int) self->channels)
          && TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC,
                           encoding->grey ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB)
          && TIFFSetField (tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG)
          && TIFFSetField (tiff, TIFFTAG_ROWSPERSTRIP, self->rows_per_strip)
          && TIFFSetField (tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE)
          && TIFFSetField (tiff, TIFFTAG_PREDICTOR,
                           floats ? PREDICTOR_FLOATINGPOINT : PREDICTOR_HORIZONTAL)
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

  if (metadata->exif != NULL ? !create_with_exif (self, metadata->exif, error)
                             : !create (self, "wl", error))
    return FALSE;
  self->swapped = TIFFIsByteSwapped (self->tiff);
  return pass_on (self, error) && set_block (self, TIFFTAG_ICCPROFILE, metadata->icc_profile, error)
         && set_block (self, TIFFTAG_XMLPACKET, metadata->xmp, error)
         && set_block (self, TIFFTAG_RICHTIFFIPTC, iptc, error)
         && set_block (self, TIFFTAG_PHOTOSHOP, metadata->photoshop, error)
         && hl_encoding_run_bands (self->encoding, make_strip, take_strip, self, error)
         && finish (self, error) && pass_on (self, error) && pass_head_again (self, error);
}

gboolean
hl_tiff_encode (const HlEncoding *self, GError **error)
{
  const int rows = MIN (hl_bands_choose_height (self->image->width), self->image->height);
  Writer writer = { self, hl_layout_count_channels (hl_encoding_get_layout (self)),
                    (guint32) rows };
  g_autoptr (TIFFOpenOptions) options = hl_tiff_options_new (&writer.message);
  gboolean ok;

  writer.options = options;
  writer.file = hl_memory_file_new (NULL, error);
  ok = writer.file != NULL && write_file (&writer, error);
  g_clear_pointer (&writer.tiff, TIFFClose);
  g_clear_pointer (&writer.file, hl_memory_file_free);
  g_free (writer.message);
  return ok;
}
