/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-layout.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define LUMINANCE 4

const HlChoice hl_layout_choices[] = {
  { "auto", N_ ("Automatic") }, { "rgba", N_ ("RGBA") },     { "rgb", N_ ("RGB") },
  { "bgr", N_ ("BGR") },        { "bgra", N_ ("BGRA") },     { "grey", N_ ("Grey") },
  { "planar", N_ ("Planar") },  { "packed", N_ ("Packed") }, { "red", N_ ("Red") },
  { "green", N_ ("Green") },    { "blue", N_ ("Blue") },     { NULL },
};

/* For each of a pixel's scalars, the channel that it holds. */
static const struct
{
  guint count;
  guint8 channels[4];
} orders[] = {
  [HL_PIXELS_AUTO] = { 1, { LUMINANCE } },  [HL_PIXELS_RGBA] = { 4, { 0, 1, 2, 3 } },
  [HL_PIXELS_RGB] = { 3, { 0, 1, 2 } },     [HL_PIXELS_BGR] = { 3, { 2, 1, 0 } },
  [HL_PIXELS_BGRA] = { 4, { 2, 1, 0, 3 } }, [HL_PIXELS_GREY] = { 1, { LUMINANCE } },
  [HL_PIXELS_PLANAR] = { 3, { 0, 1, 2 } },  [HL_PIXELS_PACKED] = { 1 },
  [HL_PIXELS_RED] = { 1, { 0 } },           [HL_PIXELS_GREEN] = { 1, { 1 } },
  [HL_PIXELS_BLUE] = { 1, { 2 } },
};

guint
hl_layout_count_channels (HlPixelLayout self)
{
  return orders[self].count;
}

gboolean
hl_pixel_format_equal (const HlPixelFormat *self, const HlPixelFormat *other)
{
  return self->layout == other->layout && self->scalar == other->scalar
         && self->pixel_stride == other->pixel_stride && self->is_image == other->is_image
         && self->white == other->white;
}

gboolean
hl_pixel_format_is_native (const HlPixelFormat *self, HlPixelType type)
{
  if (type == HL_PIXELS_FLOATS)
    return self->layout == HL_PIXELS_RGBA && self->scalar == HL_SCALAR_FLOAT && self->white == 1;
  return self->layout == HL_PIXELS_PACKED
         || (self->layout == HL_PIXELS_RGBA && self->scalar == HL_SCALAR_UCHAR
             && self->white == 255);
}

const HlPixelFormat *
hl_pixel_format_by_channel (const HlPixelFormat *self)
{
  static const HlPixelFormat bytes = { HL_PIXELS_RGBA, HL_SCALAR_UCHAR, 4, 4, .white = 255 };

  return self->layout == HL_PIXELS_PACKED ? &bytes : self;
}

gboolean
hl_pixel_format_holds_levels (const HlPixelFormat *self)
{
  return self->layout == HL_PIXELS_PACKED
         || (!hl_scalar_is_real (self->scalar) && self->white == 255);
}

static gsize
locate (const HlPixelFormat *self, gsize pixel, guint position, gsize n_pixels)
{
  return self->layout == HL_PIXELS_PLANAR ? position * n_pixels + pixel
                                          : pixel * self->pixel_stride + position;
}

static void
pack_bytes (const HlPixelFormat *self, const HlImage *image, guint8 *data)
{
  const gsize n_pixels = hl_size_area (hl_image_get_size (image)),
              size = hl_scalar_get_size (self->scalar);
  const guint count = orders[self->layout].count;
  guint64 levels[256];

  for (int level = 0; level < 256; level++)
    hl_scalar_store (self->scalar, &levels[level], 0,
                     hl_scalar_is_real (self->scalar) ? level * self->white / 255
                                                      : round (level * self->white / 255));
  for (gsize i = 0; i < n_pixels; i++)
    for (guint position = 0; position < (self->is_image ? 4 : count); position++)
      {
        const guint8 *pixel = image->pixels + 4 * i;
        const guint channel = orders[self->layout].channels[MIN (position, count - 1)];
        const int level = position == 3 && count < 4 ? 255
                          : channel == LUMINANCE     ? (hl_pixel_get_luminance (pixel) + 500) / 1000
                                                     : pixel[channel];
        guint8 *to = data + size * locate (self, i, position, n_pixels);

        if (size == 1)
          memcpy (to, &levels[level], 1);
        else
          memcpy (to, &levels[level], size);
      }
}

static void
pack_floats (const HlPixelFormat *self, const HlImage *image, guint8 *data)
{
  const gsize n_pixels = hl_size_area (hl_image_get_size (image));
  const guint count = orders[self->layout].count;
  const gboolean is_real = hl_scalar_is_real (self->scalar);
  const float *pixel = hl_image_float_pixel (image, 0, 0);

  for (gsize i = 0; i < n_pixels; i++, pixel += 4)
    for (guint position = 0; position < (self->is_image ? 4 : count); position++)
      {
        const guint channel = orders[self->layout].channels[MIN (position, count - 1)];
        const double value = position == 3 && count < 4 ? 1
                             : channel == LUMINANCE
                                 ? 0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2]
                                 : pixel[channel];

        hl_scalar_store (self->scalar, data, locate (self, i, position, n_pixels),
                         is_real ? value * self->white : round (CLAMP (value, 0, 1) * self->white));
      }
}

GBytes *
hl_pixel_format_pack (const HlPixelFormat *self, HlImage *picture, GError **error)
{
  const gsize length = hl_pixel_format_get_length (self, hl_image_get_size (picture));
  g_autoptr (HlImage) image = hl_image_convert (
      picture, hl_pixel_format_holds_levels (self) ? HL_PIXELS_BYTES : picture->type, error);
  guint8 *data;

  if (image == NULL)
    return NULL;
  if (hl_pixel_format_is_native (self, image->type))
    return g_bytes_new_with_free_func (image->pixels, length, (GDestroyNotify) hl_image_unref,
                                       hl_image_ref (image));
  if ((data = g_try_malloc0 (length)) == NULL)
    {
      hl_fail (error, HL_ERROR_OUT_OF_MEMORY, _ ("There is not enough memory"));
      return NULL;
    }
  if (image->type == HL_PIXELS_BYTES)
    pack_bytes (self, image, data);
  else
    pack_floats (self, image, data);
  return g_bytes_new_take (data, length);
}

/* What is not a number becomes what it would be in 8 bits. */
static float
make_finite (double value)
{
  return isfinite (value) ? (float) CLAMP (value, -HL_MAX_RESULT, HL_MAX_RESULT)
         : value > 0      ? 1
                          : 0;
}

static double
unpack_floats (const HlPixelFormat *self, const void *data, HlImage *image)
{
  const gsize n_pixels = hl_size_area (hl_image_get_size (image));
  const guint count = orders[self->layout].count;
  const gboolean is_real = hl_scalar_is_real (self->scalar);
  float *pixel = hl_image_float_pixel (image, 0, 0);
  double largest = 0;

  for (gsize i = 0; i < n_pixels; i++, pixel += 4)
    {
      pixel[3] = 1;
      for (guint position = 0; position < count; position++)
        {
          const double read =
              hl_scalar_load (self->scalar, data, locate (self, i, position, n_pixels))
              / self->white;
          const float value = is_real ? make_finite (read) : (float) CLAMP (read, 0, 1);

          largest = read > largest ? read : largest;
          if (count == 1 && !self->is_plane)
            pixel[0] = pixel[1] = pixel[2] = value;
          else
            pixel[orders[self->layout].channels[position]] = value;
        }
      pixel[3] = CLAMP (pixel[3], 0, 1);
    }
  return largest;
}

static double
unpack_bytes (const HlPixelFormat *self, const void *data, HlImage *image)
{
  const gsize n_pixels = hl_size_area (hl_image_get_size (image));
  const guint count = orders[self->layout].count;
  const gboolean is_bytes = self->scalar == HL_SCALAR_UCHAR && self->white == 255;
  double largest = 0;

  if (hl_pixel_format_is_native (self, HL_PIXELS_BYTES))
    {
      memcpy (image->pixels, data, 4 * n_pixels);
      return 1;
    }
  for (gsize i = 0; i < n_pixels; i++)
    {
      guint8 *pixel = image->pixels + 4 * i;

      pixel[3] = 255;
      for (guint position = 0; position < count; position++)
        {
          const gsize index = locate (self, i, position, n_pixels);
          const double value =
              is_bytes ? 0 : hl_scalar_load (self->scalar, data, index) / self->white;
          /* Written so that a NaN is black. */
          const guint8 level = is_bytes    ? ((const guint8 *) data)[index]
                               : value > 0 ? (guint8) lrint (255 * MIN (value, 1))
                                           : 0;

          largest = value > largest ? value : largest;
          if (count == 1 && !self->is_plane)
            memset (pixel, level, 3);
          else
            pixel[orders[self->layout].channels[position]] = level;
        }
    }
  return largest;
}

double
hl_pixel_format_unpack (const HlPixelFormat *self, const void *data, HlImage *image)
{
  return image->type == HL_PIXELS_BYTES
             ? unpack_bytes (self, data, image)
             : unpack_floats (hl_pixel_format_by_channel (self), data, image);
}

gboolean
hl_pixel_format_is_marked (const HlPixelFormat *self,
                           const guint8 *marks,
                           gsize index,
                           gsize n_pixels)
{
  if (self->mark_stride == self->pixel_stride && self->layout != HL_PIXELS_PLANAR)
    return marks[index];
  for (guint position = 0; position < orders[self->layout].count; position++)
    if (marks[locate (self, index, position, n_pixels) / self->mark_stride])
      return TRUE;
  return FALSE;
}
