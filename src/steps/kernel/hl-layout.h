/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-image.h"
#include "steps/hl-param.h"
#include "steps/kernel/source/hl-type.h"

/* A kernel's floats are cut at this many times white: far above any real light, and low enough for
 * the sums and powers of later steps to stay finite. */
#define HL_MAX_RESULT 65504

/* How a picture lies in a buffer or an image object. In the order of hl_layout_choices. */
typedef enum
{
  HL_PIXELS_AUTO,
  HL_PIXELS_RGBA,
  HL_PIXELS_RGB,
  HL_PIXELS_BGR,
  HL_PIXELS_BGRA,
  HL_PIXELS_GREY,
  HL_PIXELS_PLANAR,
  HL_PIXELS_PACKED,
  HL_PIXELS_RED,
  HL_PIXELS_GREEN,
  HL_PIXELS_BLUE,
} HlPixelLayout;

extern const HlChoice hl_layout_choices[];

/* The scalars of one pixel. */
guint hl_layout_count_channels (HlPixelLayout self);

static inline gboolean
hl_layout_can_pack (HlScalar scalar)
{
  return scalar == HL_SCALAR_INT || scalar == HL_SCALAR_UINT;
}

/* All that it takes to turn a picture into an argument's bytes, and back. */
typedef struct
{
  HlPixelLayout layout;
  HlScalar scalar;
  guint pixel_stride; /* in scalars, with any padding */
  guint mark_stride;  /* the scalars that one mark stands for */
  gboolean is_plane;  /* then it is unpacked into its own channel alone */
  gboolean is_image;  /* then one channel is read from all three colours */
  double white;       /* the value of a full channel */
} HlPixelFormat;

gboolean hl_pixel_format_equal (const HlPixelFormat *self, const HlPixelFormat *other);

static inline gsize
hl_pixel_format_get_length (const HlPixelFormat *self, HlSize size)
{
  return hl_size_area (size) * self->pixel_stride * hl_scalar_get_size (self->scalar);
}

/* Whether its bytes are those of an HlImage of @type. */
gboolean hl_pixel_format_is_native (const HlPixelFormat *self, HlPixelType type);

/* The same bytes with a scalar for each channel, which only the packed layout has not. */
const HlPixelFormat *hl_pixel_format_by_channel (const HlPixelFormat *self);

/* Whether it holds the whole numbers 0..255. */
gboolean hl_pixel_format_holds_levels (const HlPixelFormat *self);

/* Only a real scalar gets the fractions of a deep @picture, and its light above white. */
GBytes *hl_pixel_format_pack (const HlPixelFormat *self, HlImage *picture, GError **error);

/* Fills @image, of either type, from @data, and returns the largest value in it as a multiple of
 * white. */
double hl_pixel_format_unpack (const HlPixelFormat *self, const void *data, HlImage *image);

/* Whether any of the pixel at @index, of @n_pixels, has its mark set. */
gboolean hl_pixel_format_is_marked (const HlPixelFormat *self,
                                    const guint8 *marks,
                                    gsize index,
                                    gsize n_pixels);
