/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-image.h"

/* Sequential C mixes pixels as floats, a row at a time. */

/* Sums of floats are a little off, so a deep alpha this near to 0 or 1 becomes that. The kernels'
 * `unpremultiply` does the same. */
#define HL_ALPHA_SLACK 1e-5f

typedef struct
{
  float c[4];
} HlColour;

/* Where a filter gets its rows, and where it leaves them. */
typedef struct
{
  void (*read) (gconstpointer source, int y, HlColour *row);
  gconstpointer source;
  void (*write) (gpointer target, int y, const HlColour *row);
  gpointer target;
} HlRows;

static inline guint8
hl_round_level (float level)
{
  return (guint8) (CLAMP (level, 0, 255) + 0.5f);
}

/* Colour × alpha, and alpha, in levels of 0..255. */
static inline HlColour
hl_premultiply (const guint8 *pixel)
{
  float alpha = (float) pixel[3] / 255;

  return (HlColour){ { (float) pixel[0] * alpha, (float) pixel[1] * alpha, (float) pixel[2] * alpha,
                       pixel[3] } };
}

static inline void
hl_unpremultiply (HlColour colour, guint8 *pixel)
{
  float scale = colour.c[3] >= 0.5f ? 255 / colour.c[3] : 0;

  for (int c = 0; c < 3; c++)
    pixel[c] = hl_round_level (colour.c[c] * scale);
  pixel[3] = hl_round_level (colour.c[3]);
}

static inline void
hl_colour_add (HlColour *sum, HlColour colour, float weight)
{
  for (int c = 0; c < 4; c++)
    sum->c[c] += weight * colour.c[c];
}

/* Colour × alpha, and alpha, of a pixel in an image of either type. They are in levels, which a
 * deep pixel's colour may exceed. */
static inline HlColour
hl_colour_read (const HlImage *image, int x, int y)
{
  const float *pixel;
  float alpha;

  if (image->type == HL_PIXELS_BYTES)
    return hl_premultiply (hl_image_pixel (image, x, y));
  pixel = hl_image_float_pixel (image, x, y);
  alpha = 255 * pixel[3];
  return (HlColour){ { pixel[0] * alpha, pixel[1] * alpha, pixel[2] * alpha, alpha } };
}

static inline void
hl_unpremultiply_deep (HlColour colour, float *pixel)
{
  const float alpha = colour.c[3] / 255;

  for (int c = 0; c < 3; c++)
    pixel[c] = alpha > HL_ALPHA_SLACK ? colour.c[c] / colour.c[3] : 0;
  pixel[3] = alpha > 1 - HL_ALPHA_SLACK ? 1 : alpha > HL_ALPHA_SLACK ? alpha : 0;
}

/* The reverse of hl_colour_read(). */
static inline void
hl_colour_write (const HlImage *image, int x, int y, HlColour colour)
{
  if (image->type == HL_PIXELS_BYTES)
    hl_unpremultiply (colour, hl_image_pixel (image, x, y));
  else
    hl_unpremultiply_deep (colour, hl_image_float_pixel (image, x, y));
}

/* Reads @input premultiplied, and writes @output with straight alpha. Either may be deep. */
HlRows hl_rows_between (const HlImage *input, HlImage *output);
