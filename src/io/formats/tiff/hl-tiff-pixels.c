/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* libtiff's own conversion to RGBA premultiplies alpha, ignores the profile of inks and refuses
 * many depths. So grey, palette, RGB, CMYK and all deep samples are converted here, and it is left
 * with the other colour spaces. */

#include "io/formats/tiff/hl-tiff.h"

#include "io/formats/tiff/hl-tiff-samples.h"

#include <glib/gi18n-lib.h>
#include <lcms2.h>

static gboolean
read_blocks (TIFF *tiff, const HlTiffLayout *layout, HlDecoding *decoding, GError **error)
{
  HlImage *image = decoding->image;
  gboolean tiled = TIFFIsTiled (tiff);
  guint32 width = (guint32) image->width, height = (guint32) image->height;
  guint32 block_width = width, block_height = height;
  tmsize_t length = tiled ? TIFFTileSize (tiff) : TIFFStripSize (tiff);
  guint n_used = layout->n_colours + (layout->has_alpha ? 1 : 0);
  guint16 n_planes = layout->planar ? (guint16) n_used : 1;
  g_autofree guint8 *block = NULL;

  TIFFGetField (tiff, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &block_height);
  if (tiled)
    TIFFGetField (tiff, TIFFTAG_TILEWIDTH, &block_width);
  else
    block_height = MIN (block_height, height);
  if (length <= 0 || !hl_image_check_size (block_width, block_height, error))
    return FALSE;
  if ((block = g_try_malloc0_n (n_planes, (gsize) length)) == NULL)
    return hl_fail_memory (error);

  for (guint32 y = 0; y < height; y += block_height)
    for (guint32 x = 0; x < width; x += block_width)
      {
        HlRect rect = { (int) x, (int) y, (int) MIN (block_width, width - x),
                        (int) MIN (block_height, height - y) };

        if (!hl_progress_update (decoding->progress, (double) y / height, error))
          return FALSE;
        for (guint16 plane = 0; plane < n_planes; plane++)
          if ((tiled ? TIFFReadTile (tiff, block + plane * length, x, y, 0, plane)
                     : TIFFReadEncodedStrip (tiff, TIFFComputeStrip (tiff, y, plane),
                                             block + plane * length, length))
              < 0)
            return FALSE;
        for (guint sample = 0; sample < n_used; sample++)
          hl_tiff_place_samples (layout, &(HlTiffBlock){ block, (gsize) length, block_width, rect },
                                 sample, decoding);
      }
  return TRUE;
}

/* The colour of each value of a pixel's only sample. */
static void
make_colours (const HlTiffLayout *self, guint8 colours[256][3])
{
  guint count = self->palette[0] != NULL ? 1U << self->bits : 256;
  guint shift = 0;

  /* Palettes should have 16 bits, but old programs wrote 8. */
  for (guint i = 0; self->palette[0] != NULL && i < 3 * count; i++)
    if (self->palette[i % 3][i / 3] > 255)
      shift = 8;
  for (guint i = 0; i < count; i++)
    for (guint c = 0; c < 3; c++)
      colours[i][c] = self->palette[0] != NULL
                          ? (guint8) (self->palette[c][i] >> shift)
                          : (guint8) (self->photometric == PHOTOMETRIC_MINISWHITE ? 255 - i : i);
}

/* Fills in the channels that the file does not have. */
static void
complete_pixels (HlTiffLayout self, const HlDecoding *decoding)
{
  const HlImage *image = decoding->image;
  guint8 colours[256][3];

  make_colours (&self, colours);
  for (gsize i = 0, length = hl_image_get_byte_count (image); i < length; i += 4)
    {
      guint8 *pixel = image->pixels + i;

      if (self.n_colours == 1)
        memcpy (pixel, colours[*pixel], 3);
      if (self.n_colours < 4 && !self.has_alpha)
        pixel[3] = 255;
    }
}

/* From XYZ under D50 to sRGB's primaries. */
static void
store_light (cmsCIEXYZ light, float *pixel)
{
  pixel[0] = (float) (3.1338561 * light.X - 1.6168667 * light.Y - 0.4906146 * light.Z);
  pixel[1] = (float) (-0.9787684 * light.X + 1.9161415 * light.Y + 0.0334540 * light.Z);
  pixel[2] = (float) (0.0719453 * light.X - 0.2289914 * light.Y + 1.4052427 * light.Z);
}

/* The two axes of colour are signed, and were read as if they were not. */
static void
convert_lab (float *pixel)
{
  const double a = G_MAXUINT16 / 256.0 * pixel[1], b = G_MAXUINT16 / 256.0 * pixel[2];
  const cmsCIELab lab = { 100.0 * pixel[0], a < 127.998 ? a : a - 256, b < 127.998 ? b : b - 256 };
  cmsCIEXYZ light;

  cmsLab2XYZ (cmsD50_XYZ (), &light, &lab);
  store_light (light, pixel);
}

static void
complete_deep_pixels (HlTiffLayout self, const HlDecoding *decoding)
{
  float *pixel = hl_image_float_pixel (decoding->image, 0, 0);

  for (gsize i = hl_size_area (decoding->size); i > 0; i--, pixel += 4)
    {
      if (self.photometric == PHOTOMETRIC_MINISWHITE)
        pixel[0] = 1 - pixel[0];
      else if (self.photometric == PHOTOMETRIC_CIELAB)
        convert_lab (pixel);
      else if (self.photometric == PHOTOMETRIC_LOGLUV) /* whose white has equal X, Y and Z */
        store_light ((cmsCIEXYZ){ cmsD50X * pixel[0], pixel[1], cmsD50Z * pixel[2] }, pixel);
      if (self.n_colours == 1)
        pixel[1] = pixel[2] = pixel[0];
      if (self.n_colours < 4 && !self.has_alpha)
        pixel[3] = 1;
    }
}

/* Floats are light, unless a profile says otherwise. */
static gboolean
is_linear (TIFF *tiff, const HlTiffLayout *layout)
{
  guint32 length;
  void *profile;

  return layout->photometric == PHOTOMETRIC_CIELAB || layout->photometric == PHOTOMETRIC_LOGLUV
         || (layout->format == SAMPLEFORMAT_IEEEFP && layout->n_colours < 4
             && !TIFFGetField (tiff, TIFFTAG_ICCPROFILE, &length, &profile));
}

static HlDepth
find_depth (const HlTiffLayout *layout)
{
  if (layout->n_colours == 0)
    return HL_DEPTH_8;
  if (layout->format == SAMPLEFORMAT_IEEEFP)
    return layout->bits == 16 ? HL_DEPTH_HALF : HL_DEPTH_FLOAT;
  return hl_depth_for_bits (layout->bits);
}

static gboolean
let_libtiff_convert (TIFF *tiff, HlImage *image, GError **error)
{
  guint32 *pixels = (guint32 *) image->pixels;
  char message[1024];
  TIFFRGBAImage converter;
  gboolean ok;

  if (!TIFFRGBAImageBegin (&converter, tiff, TRUE, message))
    return hl_fail_variant (error, "TIFF", message);
  converter.req_orientation = converter.orientation;
  ok = TIFFRGBAImageGet (&converter, pixels, (guint32) image->width, (guint32) image->height);
  TIFFRGBAImageEnd (&converter);
  if (G_BYTE_ORDER == G_BIG_ENDIAN)
    TIFFSwabArrayOfLong (pixels, (tmsize_t) hl_size_area (hl_image_get_size (image)));
  return ok;
}

gboolean
hl_tiff_read_pixels (TIFF *tiff, HlDecoding *decoding, GError **error)
{
  HlTiffLayout layout = hl_tiff_read_layout (tiff);
  guint32 width = 0, height = 0;
  guint16 compression;
  HlImage *image;

  TIFFGetField (tiff, TIFFTAG_IMAGEWIDTH, &width);
  TIFFGetField (tiff, TIFFTAG_IMAGELENGTH, &height);
  if (!hl_decoding_allocate_at_depth (decoding, width, height, find_depth (&layout), error))
    return FALSE;
  image = decoding->image;
  TIFFGetFieldDefaulted (tiff, TIFFTAG_COMPRESSION, &compression);
  if (!TIFFIsCODECConfigured (compression))
    {
      g_autofree char *variant = g_strdup_printf (_ ("compression type %u"), compression);

      return hl_fail_variant (error, "TIFF", variant);
    }
  if (layout.n_colours == 0)
    return let_libtiff_convert (tiff, image, error);

  decoding->inks = layout.n_colours == 4;
  if (decoding->inks && layout.has_alpha
      && (decoding->ink_alpha = hl_image_new_of_type (decoding->size, image->type, error)) == NULL)
    return FALSE;
  if (!read_blocks (tiff, &layout, decoding, error))
    return FALSE;
  if (image->type == HL_PIXELS_FLOATS)
    complete_deep_pixels (layout, decoding);
  else
    complete_pixels (layout, decoding);
  decoding->transfer = is_linear (tiff, &layout) ? HL_TRANSFER_LINEAR : HL_TRANSFER_PROFILE;
  decoding->paletted = layout.palette[0] != NULL;
  decoding->metadata->grey = layout.n_colours == 1;
  image->opaque = !layout.has_alpha;
  return TRUE;
}
