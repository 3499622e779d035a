/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* libtiff's own conversion to RGBA premultiplies alpha, ignores the profile of inks and refuses
 * floating point. So whole-byte grey, RGB and CMYK samples are converted here, and it is left with
 * the rest: palettes, few bits, YCbCr and Lab. */

#include "io/hl-tiff-pixels.h"

#include "io/hl-bytes.h"
#include "io/hl-profile.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct
{
  guint16 bits, format, photometric, n_samples;
  gboolean planar;
  guint n_colours; /* 1, 3 or 4; or 0 if the conversion is left to libtiff */
  gboolean has_alpha, premultiplied;
  gboolean linear; /* floating point, with no profile to say otherwise */
} Layout;

static Layout
read_layout (TIFF *tiff, const HlDecoding *decoding)
{
  Layout self = { .photometric = G_MAXUINT16 };
  guint16 planar, inks, n_extra, *extra;

  TIFFGetField (tiff, TIFFTAG_PHOTOMETRIC, &self.photometric);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_BITSPERSAMPLE, &self.bits);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_SAMPLEFORMAT, &self.format);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_SAMPLESPERPIXEL, &self.n_samples);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_PLANARCONFIG, &planar);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_INKSET, &inks);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_EXTRASAMPLES, &n_extra, &extra);
  self.planar = planar == PLANARCONFIG_SEPARATE;
  self.linear = self.format == SAMPLEFORMAT_IEEEFP && decoding->profile == NULL;

  if (self.photometric == PHOTOMETRIC_MINISBLACK || self.photometric == PHOTOMETRIC_MINISWHITE)
    self.n_colours = 1;
  else if (self.photometric == PHOTOMETRIC_RGB)
    self.n_colours = 3;
  else if (self.photometric == PHOTOMETRIC_SEPARATED && inks == INKSET_CMYK)
    self.n_colours = 4;
  if (self.n_samples < self.n_colours
      || !(self.format == SAMPLEFORMAT_IEEEFP
               ? self.bits == 32
               : self.bits == 8 || self.bits == 16 || self.bits == 32))
    self.n_colours = 0;

  /* An unspecified extra channel is a saved selection or a spot colour. */
  self.has_alpha = n_extra > 0 && extra[0] != EXTRASAMPLE_UNSPECIFIED;
  self.premultiplied = self.has_alpha && extra[0] == EXTRASAMPLE_ASSOCALPHA;
  return self;
}

static inline guint8
read_sample (const Layout *self, const void *samples, gsize index, gboolean is_alpha)
{
  guint8 sign = self->format == SAMPLEFORMAT_INT ? 0x80 : 0;
  float value;

  if (self->bits == 8)
    return ((const guint8 *) samples)[index] ^ sign;
  if (self->bits == 16)
    return hl_scale_to_byte (((const guint16 *) samples)[index] ^ (guint32) sign << 8, G_MAXUINT16);
  if (self->format != SAMPLEFORMAT_IEEEFP)
    return hl_scale_to_byte (((const guint32 *) samples)[index] ^ (guint32) sign << 24,
                             G_MAXUINT32);
  value = ((const float *) samples)[index];
  return self->linear && !is_alpha ? hl_profile_encode_linear (value)
                                   : (guint8) lrintf (255 * fminf (fmaxf (value, 0), 1));
}

/* Copies one sample of each pixel from a strip or a tile, @pitch pixels wide, to its channel. */
static void
place_samples (Layout self,
               const void *block,
               gsize pitch,
               guint sample,
               HlRect rect,
               HlImage *image)
{
  gboolean is_alpha = sample == self.n_colours;
  gsize step = self.planar ? 1 : self.n_samples, first = self.planar ? 0 : sample;

  for (int y = 0; y < rect.height; y++)
    {
      guint8 *to = hl_image_pixel (image, rect.x, rect.y + y) + (is_alpha ? 3 : sample);

      for (gsize x = 0; x < (gsize) rect.width; x++)
        to[4 * x] = read_sample (&self, block, first + step * (pitch * (gsize) y + x), is_alpha);
    }
}

static gboolean
read_blocks (TIFF *tiff, const Layout *layout, HlDecoding *decoding, GError **error)
{
  HlImage *image = decoding->image;
  gboolean tiled = TIFFIsTiled (tiff);
  guint32 width = (guint32) image->width, height = (guint32) image->height;
  guint32 block_width = width, block_height = height;
  tmsize_t length = tiled ? TIFFTileSize (tiff) : TIFFStripSize (tiff);
  guint n_used = MIN (layout->n_colours + (layout->has_alpha ? 1 : 0), layout->n_samples);
  g_autofree void *block = NULL;

  TIFFGetField (tiff, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &block_height);
  if (tiled)
    TIFFGetField (tiff, TIFFTAG_TILEWIDTH, &block_width);
  else
    block_height = MIN (block_height, height);
  if (length <= 0 || !hl_image_check_size (block_width, block_height, error))
    return FALSE;
  if ((block = g_try_malloc0 ((gsize) length)) == NULL)
    return hl_fail_memory (error);

  for (guint32 y = 0; y < height; y += block_height)
    for (guint32 x = 0; x < width; x += block_width)
      {
        HlRect rect = { (int) x, (int) y, (int) MIN (block_width, width - x),
                        (int) MIN (block_height, height - y) };

        if (!hl_progress_update (decoding->progress, (double) y / height, error))
          return FALSE;
        for (guint sample = 0; sample < n_used; sample++)
          {
            if ((sample == 0 || layout->planar)
                && (tiled ? TIFFReadTile (tiff, block, x, y, 0, (guint16) sample)
                          : TIFFReadEncodedStrip (
                              tiff, TIFFComputeStrip (tiff, y, (guint16) sample), block, length))
                       < 0)
              return FALSE;
            place_samples (*layout, block, block_width, sample, rect, image);
          }
      }
  return TRUE;
}

/* Fills in the channels that the file does not have, and undoes premultiplication. */
static void
complete_pixels (Layout self, HlImage *image)
{
  guint8 *end = image->pixels + hl_image_get_byte_count (image);

  for (guint8 *pixel = image->pixels; pixel < end; pixel += 4)
    {
      if (self.n_colours == 1)
        memset (pixel, self.photometric == PHOTOMETRIC_MINISWHITE ? 255 - *pixel : *pixel, 3);
      if (!self.has_alpha)
        pixel[3] = 255;
      for (int c = 0; c < 3 && self.premultiplied && pixel[3] > 0; c++)
        pixel[c] = hl_scale_to_byte (MIN (pixel[c], pixel[3]), pixel[3]);
    }
}

static gboolean
fail_variant (GError **error, const char *variant)
{
  return hl_fail (error, HL_ERROR_UNSUPPORTED, _ ("This kind of TIFF file is not supported: %s"),
                  variant);
}

static gboolean
let_libtiff_convert (TIFF *tiff, HlImage *image, GError **error)
{
  guint32 *pixels = (guint32 *) image->pixels;
  char message[1024];
  TIFFRGBAImage converter;
  gboolean ok;

  if (!TIFFRGBAImageBegin (&converter, tiff, TRUE, message))
    return fail_variant (error, message);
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
  Layout layout = read_layout (tiff, decoding);
  guint16 compression;

  TIFFGetFieldDefaulted (tiff, TIFFTAG_COMPRESSION, &compression);
  if (!TIFFIsCODECConfigured (compression))
    {
      g_autofree char *variant = g_strdup_printf (_ ("compression type %u"), compression);

      return fail_variant (error, variant);
    }
  if (layout.has_alpha && layout.n_colours == 4)
    return fail_variant (error, _ ("CMYK with transparency"));
  if (layout.has_alpha && layout.photometric == PHOTOMETRIC_PALETTE)
    return fail_variant (error, _ ("a palette with transparency"));
  if (layout.bits > 8)
    decoding->remarks |= HL_REMARK_DEPTH;
  if (layout.n_colours == 0)
    return let_libtiff_convert (tiff, decoding->image, error);

  if (!read_blocks (tiff, &layout, decoding, error))
    return FALSE;
  decoding->inks = layout.n_colours == 4;
  if (!decoding->inks)
    complete_pixels (layout, decoding->image);
  decoding->image->opaque = !layout.has_alpha;
  return TRUE;
}
