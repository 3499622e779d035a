/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/formats/tiff/hl-tiff-samples.h"

#include "io/codec/hl-bytes.h"

#include <math.h>

static gboolean
is_known_depth (guint format, guint bits)
{
  if (format == SAMPLEFORMAT_IEEEFP)
    return bits == 16 || bits == 32 || bits == 64;
  return format <= SAMPLEFORMAT_VOID && ((bits >= 1 && bits <= 16) || bits == 32);
}

HlTiffLayout
hl_tiff_read_layout (TIFF *tiff)
{
  HlTiffLayout self = { .photometric = G_MAXUINT16 };
  guint16 planar, inks, compression, n_extra, *extra;
  gboolean logarithmic;

  TIFFGetField (tiff, TIFFTAG_PHOTOMETRIC, &self.photometric);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_COMPRESSION, &compression);
  logarithmic = (compression == COMPRESSION_SGILOG || compression == COMPRESSION_SGILOG24)
                && TIFFSetField (tiff, TIFFTAG_SGILOGDATAFMT, SGILOGDATAFMT_FLOAT);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_BITSPERSAMPLE, &self.bits);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_SAMPLEFORMAT, &self.format);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_SAMPLESPERPIXEL, &self.n_samples);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_PLANARCONFIG, &planar);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_INKSET, &inks);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_EXTRASAMPLES, &n_extra, &extra);
  self.planar = planar == PLANARCONFIG_SEPARATE;

  if (self.photometric == PHOTOMETRIC_MINISBLACK || self.photometric == PHOTOMETRIC_MINISWHITE
      || (self.photometric == PHOTOMETRIC_LOGL && logarithmic)
      || (self.photometric == PHOTOMETRIC_PALETTE && self.bits <= 8
          && self.format == SAMPLEFORMAT_UINT
          && TIFFGetField (tiff, TIFFTAG_COLORMAP, &self.palette[0], &self.palette[1],
                           &self.palette[2])))
    self.n_colours = 1;
  else if (self.photometric == PHOTOMETRIC_RGB
           || (self.photometric == PHOTOMETRIC_LOGLUV && logarithmic)
           || (self.photometric == PHOTOMETRIC_CIELAB && self.bits == 16
               && self.format == SAMPLEFORMAT_UINT))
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

static inline guint32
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
widen_half (guint32 half)
{
  const int exponent = (int) (half >> 10 & 31), fraction = (int) (half % 1024);
  const float size = exponent == 31  ? (fraction == 0 ? INFINITY : NAN)
                     : exponent == 0 ? ldexpf ((float) fraction, -24)
                                     : ldexpf ((float) (1024 + fraction), exponent - 25);

  return half >> 15 ? -size : size;
}

/* Signed numbers count from their lowest. */
static inline guint32
read_whole (const HlTiffLayout *self, const void *row, gsize index)
{
  return read_bits (row, index, self->bits)
         ^ (self->format == SAMPLEFORMAT_INT ? 1U << (self->bits - 1) : 0);
}

/* A sample on a scale where 1 is full. */
static inline float
read_real (const HlTiffLayout *self, const void *row, gsize index)
{
  if (self->format != SAMPLEFORMAT_IEEEFP)
    return (float) read_whole (self, row, index) / (float) (G_MAXUINT32 >> (32 - self->bits));
  if (self->bits == 16)
    return widen_half (read_bits (row, index, 16));
  return self->bits == 32 ? ((const float *) row)[index] : (float) ((const double *) row)[index];
}

/* A level of 0..255, or an index into the palette. */
static inline guint8
read_byte (const HlTiffLayout *self, const void *row, gsize index, gboolean is_alpha)
{
  const guint32 value = read_whole (self, row, index);

  if (self->bits == 8 || (self->palette[0] != NULL && !is_alpha))
    return (guint8) value;
  return hl_scale_to_byte (value, G_MAXUINT32 >> (32 - self->bits));
}

void
hl_tiff_place_samples (const HlTiffLayout *layout,
                       const HlTiffBlock *block,
                       guint sample,
                       HlDecoding *decoding)
{
  /* With a copy, the compiler knows that no store changes it. */
  const HlTiffLayout self = *layout;
  const gboolean is_alpha = sample == self.n_colours;
  const gsize step = self.planar ? 1 : self.n_samples, first = self.planar ? 0 : sample;
  const gsize first_alpha = self.planar ? 0 : self.n_colours;
  const gsize plane_length = self.planar ? block->plane_length : 0;
  const gsize stride = (block->width * step * self.bits + 7) / 8, count = (gsize) block->rect.width;
  const HlImage *image = sample < 4 ? decoding->image : decoding->ink_alpha;

  for (int y = 0; y < block->rect.height; y++)
    {
      const guint8 *start = block->data + stride * (gsize) y, *row = start + sample * plane_length;
      guint8 *pixels = hl_image_address (image, block->rect.x, block->rect.y + y);
      guint8 *bytes = pixels + (is_alpha ? 3 : sample);
      float *floats = (float *) pixels + (is_alpha ? 3 : sample);

      /* Alpha is divided out before any rounding. */
      if (self.premultiplied && !is_alpha)
        for (gsize x = 0; x < count; x++)
          {
            const float alpha =
                read_real (&self, start + self.n_colours * plane_length, first_alpha + step * x);
            const float value =
                read_real (&self, row, first + step * x) / (alpha > 0 ? MIN (alpha, 1) : 1);

            if (image->type == HL_PIXELS_FLOATS)
              floats[4 * x] = value;
            else
              bytes[4 * x] = (guint8) lrintf (255 * MIN (value, 1));
          }
      else if (image->type == HL_PIXELS_FLOATS)
        for (gsize x = 0; x < count; x++)
          floats[4 * x] = read_real (&self, row, first + step * x);
      else
        for (gsize x = 0; x < count; x++)
          bytes[4 * x] = read_byte (&self, row, first + step * x, is_alpha);
    }
}
