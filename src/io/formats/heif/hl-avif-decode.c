/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-boxes.h"
#include "io/formats/heif/hl-heif.h"
#include "io/metadata/hl-exif.h"

#include <avif/avif.h>
#include <glib/gi18n-lib.h>

/* Chroma is interpolated, so a band needs its neighbours' rows. */
#define BAND_MARGIN 2
/* The matrices that lose nothing: none at all, and the two reversible kinds of YCgCo. */
#define IS_EXACT(matrix) ((matrix) == 0 || (matrix) == 16 || (matrix) == 17)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (avifDecoder, avifDecoderDestroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (avifImage, avifImageDestroy)

typedef struct
{
  const HlDecoding *decoding;
  const avifImage *stored;
  HlRect shown;
} Rows;

static gboolean
check (const HlDecoding *self, const avifDecoder *decoder, avifResult result, GError **error)
{
  const char *detail =
      decoder->diag.error[0] != '\0' ? decoder->diag.error : avifResultToString (result);

  if (result == AVIF_RESULT_OK)
    return TRUE;
  if (!hl_boxes_check_whole (self->data, self->length, error))
    return FALSE;
  /* The second is a file that ends just before the box with its pixels. */
  if (result == AVIF_RESULT_TRUNCATED_DATA || strstr (detail, "truncated data") != NULL)
    return hl_fail_cut_off (error);
  if (result == AVIF_RESULT_OUT_OF_MEMORY)
    return hl_fail_memory (error);
  if (result == AVIF_RESULT_NOT_IMPLEMENTED || result == AVIF_RESULT_NO_CODEC_AVAILABLE)
    return hl_fail_variant (error, "AVIF", detail);
  return hl_fail_damaged (error, detail);
}

static double
divide (guint32 numerator, guint32 denominator)
{
  return (double) (gint32) numerator / MAX (denominator, 1);
}

/* A crop is a length, and an offset of its centre. */
static void
crop_side (double length, double offset, int *start, int *size)
{
  const int whole = *size;

  *size = (int) CLAMP (round (length), 1, whole);
  *start = (int) CLAMP (floor ((whole - *size) / 2.0 + offset), 0, whole - *size);
}

static HlRect
find_shown_part (const avifImage *image)
{
  const avifCleanApertureBox *crop = &image->clap;
  HlRect part = { 0, 0, (int) image->width, (int) image->height };

  if (image->transformFlags & AVIF_TRANSFORM_CLAP)
    {
      crop_side (divide (crop->widthN, crop->widthD), divide (crop->horizOffN, crop->horizOffD),
                 &part.x, &part.width);
      crop_side (divide (crop->heightN, crop->heightD), divide (crop->vertOffN, crop->vertOffD),
                 &part.y, &part.height);
    }
  return part;
}

/* Quarter turns to the left come first, then the mirror. EXIF's orientation only repeats them. */
static int
find_orientation (const avifImage *image)
{
  static const int unmirrored[] = { 1, 8, 3, 6 },
                   mirrored[][4] = { { 4, 5, 2, 7 }, { 2, 7, 4, 5 } };
  const guint turns = image->transformFlags & AVIF_TRANSFORM_IROT ? image->irot.angle % 4U : 0;
#if AVIF_VERSION_MAJOR >= 1
  const gboolean sideways = image->imir.axis != 0;
#else
  const gboolean sideways = image->imir.mode != 0;
#endif

  return image->transformFlags & AVIF_TRANSFORM_IMIR ? mirrored[sideways][turns]
                                                     : unmirrored[turns];
}

static GBytes *
copy_block (avifRWData block)
{
  return block.size > 0 ? g_bytes_new (block.data, block.size) : NULL;
}

static void
read_facts (HlDecoding *self, const avifImage *image)
{
  HlMetadata *metadata = self->metadata;

  metadata->icc_profile = copy_block (image->icc);
  metadata->xmp = copy_block (image->xmp);
  metadata->exif = hl_exif_unwrap (image->exif.data, image->exif.size);
  metadata->grey = image->yuvFormat == AVIF_PIXEL_FORMAT_YUV400;
  /* No file says that it is lossless. In colour its matrix gives it away; a grey one may be. */
  metadata->lossless_avif = IS_EXACT (image->matrixCoefficients) || metadata->grey;
  self->facts.orientation = find_orientation (image);
  hl_heif_set_codes (self, image->colorPrimaries, image->transferCharacteristics);
}

static gboolean
convert_band (const HlBand *band, gpointer data, GError **error)
{
  const Rows *rows = data;
  const avifImage *stored = rows->stored;
  const int first = rows->shown.y + band->y;
  const int top = MAX (first - BAND_MARGIN, 0) & ~1;
  const int bottom = MIN (first + band->rows + BAND_MARGIN, (int) stored->height);
  const avifCropRect rect = { 0, (guint32) top, stored->width, (guint32) (bottom - top) };
  g_autoptr (avifImage) view = avifImageCreateEmpty ();
  avifResult result = avifImageSetViewRect (view, stored, &rect);
  avifRGBImage rgb;
  gsize pixel_size;

  /* libavif cannot convert the variant of constant luminance. libheif takes it for the usual one.
   */
  if (view->matrixCoefficients == AVIF_MATRIX_COEFFICIENTS_BT2020_CL)
    view->matrixCoefficients = AVIF_MATRIX_COEFFICIENTS_BT2020_NCL;
  avifRGBImageSetDefaults (&rgb, view);
  pixel_size = avifRGBImagePixelSize (&rgb);
  rgb.rowBytes = rgb.width * (guint32) pixel_size;
  rgb.pixels = g_byte_array_set_size (band->output, rgb.rowBytes * rgb.height)->data;
  if (result != AVIF_RESULT_OK || avifImageYUVToRGB (view, &rgb) != AVIF_RESULT_OK)
    return hl_fail_variant (error, "AVIF", _ ("its colours cannot be converted to RGB"));

  for (int i = 0; i < band->rows; i++)
    hl_heif_store_row (rows->decoding, band->y + i,
                       rgb.pixels + (gsize) (first - top + i) * rgb.rowBytes
                           + (gsize) rows->shown.x * pixel_size,
                       4, rgb.depth);
  return TRUE;
}

static avifResult
parse (HlDecoding *self, avifDecoder *decoder, GBytes *file)
{
  avifResult result =
      avifDecoderSetIOMemory (decoder, g_bytes_get_data (file, NULL), g_bytes_get_size (file));

  decoder->maxThreads = (int) g_get_num_processors ();
  /* Early encoders left out boxes that no decoder needs. */
  decoder->strictFlags = AVIF_STRICT_DISABLED;
  if (result == AVIF_RESULT_OK)
    result = avifDecoderParse (decoder);
  if (result != AVIF_RESULT_INVALID_EXIF_PAYLOAD)
    return result;
  self->remarks |= HL_REMARK_EXIF;
  decoder->ignoreExif = AVIF_TRUE;
  return avifDecoderParse (decoder);
}

gboolean
hl_avif_decode (HlDecoding *self, GError **error)
{
  g_autoptr (GBytes) file = hl_heif_join_associations (self->data, self->length);
  g_autoptr (avifDecoder) decoder = avifDecoderCreate ();
  const avifImage *image;
  Rows rows = { self };

  if (!hl_heif_survey (self, error) || !check (self, decoder, parse (self, decoder, file), error))
    return FALSE;
  image = rows.stored = decoder->image;
  rows.shown = find_shown_part (image);
  read_facts (self, image);
  if (!hl_heif_allocate (self, rows.shown.width, rows.shown.height, image->depth, error)
      || !check (self, decoder, avifDecoderNextImage (decoder), error))
    return FALSE;
  if ((int) image->width < rows.shown.x + rows.shown.width
      || (int) image->height < rows.shown.y + rows.shown.height
      || hl_depth_for_bits (image->depth) != self->metadata->depth)
    return hl_fail_damaged (error, _ ("the pixels cannot be decoded"));

  self->image->opaque = !decoder->alphaPresent;
  return hl_bands_run (&(HlBands){ .height = rows.shown.height,
                                   .band_height = hl_bands_choose_height ((int) image->width),
                                   .make = convert_band,
                                   .data = &rows,
                                   .progress = self->progress },
                       error);
}
