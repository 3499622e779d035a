/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-image.h"

/* One pixel of any image on the scale that people know, where 255 is white. */
typedef struct
{
  double levels[4];
  gboolean is_deep; /* then they have fractions, and colour may lie outside 0..255 */
} HlPixelValue;

static inline HlPixelValue
hl_pixel_value_at (const HlImage *image, int x, int y)
{
  HlPixelValue value = { .is_deep = image->type == HL_PIXELS_FLOATS };

  for (int c = 0; c < 4; c++)
    value.levels[c] = value.is_deep ? 255.0 * hl_image_float_pixel (image, x, y)[c]
                                    : hl_image_pixel (image, x, y)[c];
  return value;
}

/* As hl_pixel_get_luminance(), in thousandths of a level. */
static inline double
hl_pixel_value_get_luminance (const HlPixelValue *self)
{
  return 299 * self->levels[0] + 587 * self->levels[1] + 114 * self->levels[2];
}

/* The decimals to show of one channel, such that it takes five columns. */
static inline int
hl_pixel_value_count_decimals (const HlPixelValue *self, int channel)
{
  return self->is_deep && self->levels[channel] > -99.95 && self->levels[channel] < 999.95;
}
