/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-colour-space.h"
#include "core/hl-error.h"
#include "core/hl-geometry.h"

#define HL_MAX_SIDE 32768
#define HL_MAX_PIXELS (1 << 28)
#define HL_PAGE_BYTES ((gsize) 4096)

/* Both hold R, G and B as the colour space encodes them, and straight alpha. */
typedef enum
{
  HL_PIXELS_BYTES,  /* 0..255 */
  HL_PIXELS_FLOATS, /* "deep": 1 is white. Colour may lie outside 0..1, but is always finite */
} HlPixelType;

/* Pixels in host memory, row 0 on top, no padding between rows. Reference-counted, and read-only
 * once it has been shared. */
typedef struct
{
  int width, height;
  guint8 *pixels;  /* page-aligned, so that a CPU device can work on them in place */
  gboolean opaque; /* a promise that every alpha is full; FALSE is always safe, but slower */
  HlPixelType type;
  const HlColourSpace *space;
} HlImage;

/* Refuses a size past the limits with HL_ERROR_TOO_LARGE. Takes any value that a header may
 * claim. */
gboolean hl_image_check_size (gint64 width, gint64 height, GError **error);

/* A transparent black image in sRGB. Its memory is only taken as it is written to. */
HlImage *hl_image_new_of_type (HlSize size, HlPixelType type, GError **error);

/* The same, of bytes. */
HlImage *hl_image_new (int width, int height, GError **error);

/* An image in someone else's memory. @release is called with @data, on any thread, at its end. */
HlImage *hl_image_new_for_pixels (HlSize size,
                                  HlPixelType type,
                                  guint8 *pixels,
                                  GDestroyNotify release,
                                  gpointer data);

HlImage *hl_image_ref (HlImage *self);
void hl_image_unref (HlImage *self);

/* Whether anyone but the caller holds a reference. */
gboolean hl_image_is_shared (const HlImage *self);

/* A copy of @rect, which lies within the image. */
HlImage *hl_image_crop (const HlImage *self, HlRect rect, GError **error);

/* Fills @to, which is as large, with these pixels in its type. Floats are clipped and rounded. */
void hl_image_convert_into (const HlImage *self, HlImage *to);

/* Likewise a copy with pixels of @type, or another reference if it has them. */
HlImage *hl_image_convert (HlImage *self, HlPixelType type, GError **error);

/* @count pixels from (@x, @y) on, whatever the image's type, as four floats or four bytes each. */
void hl_image_read_floats (const HlImage *self, int x, int y, int count, float *to);
void hl_image_read_bytes (const HlImage *self, int x, int y, int count, guint8 *to);
void hl_image_write_floats (HlImage *self, int x, int y, int count, const float *from);

/* Looks at every alpha; the result is what `opaque` may be set to. */
gboolean hl_image_scan_opaque (const HlImage *self);

static inline gsize
hl_pixel_type_get_size (HlPixelType type)
{
  return type == HL_PIXELS_BYTES ? 4 : 4 * sizeof (float);
}

static inline HlSize
hl_image_get_size (const HlImage *self)
{
  return (HlSize){ self->width, self->height };
}

static inline gsize
hl_image_get_byte_count (const HlImage *self)
{
  return hl_pixel_type_get_size (self->type) * hl_size_area (hl_image_get_size (self));
}

/* Where a pixel starts, in an image of either type. */
static inline guint8 *
hl_image_address (const HlImage *self, int x, int y)
{
  return self->pixels
         + hl_pixel_type_get_size (self->type) * ((gsize) y * (gsize) self->width + (gsize) x);
}

/* For an image of bytes. */
static inline guint8 *
hl_image_pixel (const HlImage *self, int x, int y)
{
  return self->pixels + 4 * ((gsize) y * (gsize) self->width + (gsize) x);
}

/* For an image of floats. */
static inline float *
hl_image_float_pixel (const HlImage *self, int x, int y)
{
  return (float *) self->pixels + 4 * ((gsize) y * (gsize) self->width + (gsize) x);
}

/* By BT.601, in thousandths of a level: integers break a tie the same way on every device. */
static inline int
hl_pixel_get_luminance (const guint8 *pixel)
{
  return 299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2];
}

/* The largest colour channel. */
static inline int
hl_pixel_get_peak (const guint8 *pixel)
{
  return MAX (pixel[0], MAX (pixel[1], pixel[2]));
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlImage, hl_image_unref)
