/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* libtiff's own conversion to RGBA premultiplies alpha, ignores the profile of inks and refuses
 * many depths. So grey, palette, RGB and CMYK samples are converted here, and it is left with the
 * other colour spaces. */

#include "io/formats/tiff/hl-tiff.h"

#include "io/codec/hl-bytes.h"
#include "io/codec/hl-colours.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct
{
  guint16 bits, format, photometric, n_samples;
  gboolean planar;
  guint n_colours; /* 1, 3 or 4; or 0 if the conversion is left to libtiff */
  gboolean has_alpha, premultiplied;
  gboolean linear; /* floating point, with no profile to say otherwise */
  guint16 *palette[3];
} Layout;

static gboolean
is_known_depth (guint format, guint bits)
{
  if (format == SAMPLEFORMAT_IEEEFP)
    return bits == 16 || bits == 32 || bits == 64;
  return format <= SAMPLEFORMAT_VOID && ((bits >= 1 && bits <= 16) || bits == 32);
}

static Layout
read_layout (TIFF *tiff)
{
  Layout self = { .photometric = G_MAXUINT16 };
  guint16 planar, inks, n_extra, *extra;
  guint32 profile_length;
  void *profile;

  TIFFGetField (tiff, TIFFTAG_PHOTOMETRIC, &self.photometric);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_BITSPERSAMPLE, &self.bits);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_SAMPLEFORMAT, &self.format);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_SAMPLESPERPIXEL, &self.n_samples);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_PLANARCONFIG, &planar);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_INKSET, &inks);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_EXTRASAMPLES, &n_extra, &extra);
  self.planar = planar == PLANARCONFIG_SEPARATE;
  self.linear = self.format == SAMPLEFORMAT_IEEEFP
                && !TIFFGetField (tiff, TIFFTAG_ICCPROFILE, &profile_length, &profile);

  if (self.photometric == PHOTOMETRIC_MINISBLACK || self.photometric == PHOTOMETRIC_MINISWHITE
      || (self.photometric == PHOTOMETRIC_PALETTE && self.bits <= 8
          && self.format == SAMPLEFORMAT_UINT
          && TIFFGetField (tiff, TIFFTAG_COLORMAP, &self.palette[0], &self.palette[1],
                           &self.palette[2])))
    self.n_colours = 1;
  else if (self.photometric == PHOTOMETRIC_RGB)
    self.n_colours = 3;
  else if (self.photometric == PHOTOMETRIC_SEPARATED && inks == INKSET_CMYK)
    self.n_colours = 4;
  if (self.n_samples < self.n_colours || !is_known_depth (self.format, self.bits))
    self.n_colours = 0;

  /* An unspecified extra channel is a saved selection or a spot colour. */
  self.has_alpha =
      self.n_samples > self.n_colours && n_extra > 0 && extra[0] != EXTRASAMPLE_UNSPECIFIED;
  self.premultiplied =
      self.has_alpha && extra[0] == EXTRASAMPLE_ASSOCALPHA && self.palette[0] == NULL;
  return self;
}

static guint32
read_bits (const void *row, gsize index, guint bits)
{
  guint32 value = 0;

  if (bits == 8)
    return ((const guint8 *) row)[index];
  if (bits == 16)
    return ((const guint16 *) row)[index];
  if (bits == 32)
    return ((const guint32 *) row)[index];
  for (gsize bit = index * bits; bit < (index + 1) * bits; bit++)
    value = value << 1 | (((const guint8 *) row)[bit / 8] >> (7 - bit % 8) & 1);
  return value;
}

static float
read_float (const void *row, gsize index, guint bits)
{
  guint32 half;

  if (bits != 16)
    return bits == 32 ? ((const float *) row)[index] : (float) ((const double *) row)[index];
  /* Negative and subnormal halves all come out as black. */
  half = read_bits (row, index, bits);
  return half >> 15 ? 0 : ldexpf ((float) (1024 + half % 1024), (int) (half >> 10) - 25);
}

/* A sample on a scale where 1 is full. */
static float
read_real (const Layout *self, const void *row, gsize index)
{
  const guint32 sign = self->format == SAMPLEFORMAT_INT ? 1U << (self->bits - 1) : 0;

  if (self->format == SAMPLEFORMAT_IEEEFP)
    return read_float (row, index, self->bits);
  return (float) (read_bits (row, index, self->bits) ^ sign)
         / (float) (G_MAXUINT32 >> (32 - self->bits));
}

static guint8
quantise (const Layout *self, float real, gboolean is_alpha)
{
  return self->linear && !is_alpha ? hl_colours_encode_linear (real)
                                   : (guint8) lrintf (255 * fminf (fmaxf (real, 0), 1));
}

/* A level of 0..255, or an index into the palette. */
static inline guint8
read_sample (const Layout *self, const void *row, gsize index, gboolean is_alpha)
{
  guint32 value;

  if (self->format == SAMPLEFORMAT_IEEEFP)
    return quantise (self, read_float (row, index, self->bits), is_alpha);
  value = read_bits (row, index, self->bits);
  if (self->format == SAMPLEFORMAT_INT)
    value ^= 1U << (self->bits - 1);
  if (self->bits == 8 || (self->palette[0] != NULL && !is_alpha))
    return (guint8) value;
  return hl_scale_to_byte (value, G_MAXUINT32 >> (32 - self->bits));
}

/* Copies one sample of each pixel from a strip or a tile, @width pixels wide, to its channel. The
 * planes of @block, if it has several, are @plane_length bytes apart. */
static void
place_samples (Layout self,
               const guint8 *block,
               gsize plane_length,
               gsize width,
               guint sample,
               HlRect rect,
               HlDecoding *decoding)
{
  const gboolean is_alpha = sample == self.n_colours;
  const gsize step = self.planar ? 1 : self.n_samples, first = self.planar ? 0 : sample;
  const gsize first_alpha = self.planar ? 0 : self.n_colours;
  const gsize stride = (width * step * self.bits + 7) / 8;
  HlImage *image = sample < 4 ? decoding->image : decoding->ink_alpha;

  for (int y = 0; y < rect.height; y++, block += stride)
    {
      const guint8 *row = block + (self.planar ? sample * plane_length : 0);
      guint8 *to = hl_image_pixel (image, rect.x, rect.y + y) + (is_alpha ? 3 : sample);

      /* Alpha is divided out before the rounding and the tone curve, where it was multiplied in. */
      if (self.premultiplied && !is_alpha)
        for (gsize x = 0; x < (gsize) rect.width; x++)
          {
            const float alpha =
                read_real (&self, block + (self.planar ? self.n_colours * plane_length : 0),
                           first_alpha + step * x);

            to[4 * x] = quantise (
                &self, read_real (&self, row, first + step * x) / (alpha > 0 ? alpha : 1), FALSE);
          }
      else
        for (gsize x = 0; x < (gsize) rect.width; x++)
          to[4 * x] = read_sample (&self, row, first + step * x, is_alpha);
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
          place_samples (*layout, block, (gsize) length, block_width, sample, rect, decoding);
      }
  return TRUE;
}

/* The colour of each value of a pixel's only sample. */
static void
make_colours (const Layout *self, guint8 colours[256][3])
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
complete_pixels (Layout self, const HlDecoding *decoding)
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
  Layout layout = read_layout (tiff);
  HlImage *image = decoding->image;
  guint16 compression;

  TIFFGetFieldDefaulted (tiff, TIFFTAG_COMPRESSION, &compression);
  if (!TIFFIsCODECConfigured (compression))
    {
      g_autofree char *variant = g_strdup_printf (_ ("compression type %u"), compression);

      return hl_fail_variant (error, "TIFF", variant);
    }
  if (layout.bits > 8)
    decoding->remarks |= HL_REMARK_DEPTH;
  if (layout.n_colours == 0)
    return let_libtiff_convert (tiff, image, error);

  decoding->inks = layout.n_colours == 4;
  if (decoding->inks && layout.has_alpha
      && (decoding->ink_alpha = hl_image_new (image->width, image->height, error)) == NULL)
    return FALSE;
  if (!read_blocks (tiff, &layout, decoding, error))
    return FALSE;
  complete_pixels (layout, decoding);
  image->opaque = !layout.has_alpha;
  return TRUE;
}
