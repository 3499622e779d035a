/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/formats/heif/hl-heif.h"

#include <avif/avif.h>
#include <glib/gi18n-lib.h>

#define LOSSLESS_QUALITY 100
/* The library itself neither reports progress nor can be stopped. */
#define READY_TO_COMPRESS 0.1
/* Of 0 to 10. The next slower one takes much longer on a photograph, for a few per cent. */
#define SPEED 8

G_DEFINE_AUTOPTR_CLEANUP_FUNC (avifEncoder, avifEncoderDestroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (avifImage, avifImageDestroy)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (avifRWData, avifRWDataFree)

typedef struct
{
  const HlEncoding *encoding;
  const avifImage *image;
} Planes;

static gboolean
check (avifResult result, GError **error)
{
  if (result == AVIF_RESULT_OUT_OF_MEMORY)
    return hl_fail_memory (error);
  return result == AVIF_RESULT_OK
         /* Translators: a library such as libavif, then its own message. */
         || hl_fail (error, HL_ERROR_FAILED, _ ("%s cannot compress the image (%s)"), "libavif",
                     avifResultToString (result));
}

static void
copy_plane (guint8 *to, gsize to_stride, const guint8 *from, gsize from_stride, const HlBand *band)
{
  for (int i = 0; to != NULL && i < band->rows; i++)
    memcpy (to + (gsize) (band->y + i) * to_stride, from + (gsize) i * from_stride,
            MIN (from_stride, to_stride));
}

/* libavif converts only into planes that it has allocated, so each band gets an image. */
static gboolean
convert_band (const HlBand *band, gpointer data, GError **error)
{
  const Planes *planes = data;
  const avifImage *whole = planes->image;
  g_autoptr (avifImage) part =
      avifImageCreate (whole->width, (guint32) band->rows, whole->depth, whole->yuvFormat);
  avifRGBImage rgb;

  part->matrixCoefficients = whole->matrixCoefficients;
  avifRGBImageSetDefaults (&rgb, part);
  rgb.ignoreAlpha = !planes->encoding->has_alpha;
  rgb.avoidLibYUV = AVIF_TRUE; /* which does not keep every grey */
  rgb.rowBytes = rgb.width * avifRGBImagePixelSize (&rgb);
  rgb.pixels = g_byte_array_set_size (band->output, rgb.rowBytes * rgb.height)->data;
  for (int i = 0; i < band->rows; i++)
    {
      gpointer row = rgb.pixels + (gsize) i * rgb.rowBytes;

      if (rgb.depth == 8)
        hl_encoding_get_row (planes->encoding, band->y + i, HL_LAYOUT_RGBA, row);
      else
        hl_encoding_get_words (planes->encoding, band->y + i, HL_LAYOUT_RGBA, row);
    }
  if (!check (avifImageRGBToYUV (part, &rgb), error))
    return FALSE;

  for (int c = 0; c < AVIF_PLANE_COUNT_YUV; c++)
    copy_plane (whole->yuvPlanes[c], whole->yuvRowBytes[c], part->yuvPlanes[c],
                part->yuvRowBytes[c], band);
  copy_plane (whole->alphaPlane, whole->alphaRowBytes, part->alphaPlane, part->alphaRowBytes, band);
  return TRUE;
}

static gboolean
set_block (avifRWData *place, GBytes *block)
{
  if (block != NULL)
    avifRWDataSet (place, g_bytes_get_data (block, NULL), g_bytes_get_size (block));
  return block == NULL || place->size == g_bytes_get_size (block);
}

static gboolean
fill_image (const HlEncoding *self, avifImage *image, gboolean lossless, GError **error)
{
  const gboolean is_srgb = self->metadata->icc_profile == NULL;

  image->colorPrimaries = is_srgb ? AVIF_COLOR_PRIMARIES_BT709 : AVIF_COLOR_PRIMARIES_UNSPECIFIED;
  image->transferCharacteristics =
      is_srgb ? AVIF_TRANSFER_CHARACTERISTICS_SRGB : AVIF_TRANSFER_CHARACTERISTICS_UNSPECIFIED;
  image->matrixCoefficients =
      lossless && !self->grey ? AVIF_MATRIX_COEFFICIENTS_IDENTITY : AVIF_MATRIX_COEFFICIENTS_BT601;
  if (!set_block (&image->icc, self->metadata->icc_profile)
      || !set_block (&image->exif, self->metadata->exif)
      || !set_block (&image->xmp, self->metadata->xmp))
    return hl_fail_memory (error);

  return check (
             avifImageAllocatePlanes (image, self->has_alpha ? AVIF_PLANES_ALL : AVIF_PLANES_YUV),
             error)
         && hl_bands_run (&(HlBands){ .height = self->image->height,
                                      .band_height = hl_bands_choose_height (self->image->width),
                                      .make = convert_band,
                                      .data = &(Planes){ self, image } },
                          error);
}

gboolean
hl_avif_encode (const HlEncoding *self, GError **error)
{
  const gboolean lossless =
      self->quality == LOSSLESS_QUALITY || (self->source != NULL && self->source->lossless_avif);
  g_autoptr (avifImage) image = avifImageCreate (
      (guint32) self->image->width, (guint32) self->image->height, hl_depth_get_bits (self->depth),
      self->grey ? AVIF_PIXEL_FORMAT_YUV400 : AVIF_PIXEL_FORMAT_YUV444);
  g_autoptr (avifEncoder) encoder = avifEncoderCreate ();
  g_auto (avifRWData) file = AVIF_DATA_EMPTY;

  encoder->maxThreads = (int) g_get_num_processors ();
  encoder->autoTiling = AVIF_TRUE;
  encoder->speed = SPEED;
  encoder->minQuantizer = encoder->maxQuantizer =
      lossless ? AVIF_QUANTIZER_LOSSLESS
               : (AVIF_QUANTIZER_WORST_QUALITY * (100 - self->quality) + 50) / 100;
  encoder->minQuantizerAlpha = encoder->maxQuantizerAlpha = AVIF_QUANTIZER_LOSSLESS;
  if (!fill_image (self, image, lossless, error))
    return FALSE;
  hl_encoding_release_image (self);
  return hl_progress_update (self->progress, READY_TO_COMPRESS, error)
         && check (avifEncoderWrite (encoder, image, &file), error)
         && hl_encoding_write (self, file.data, file.size, error);
}
