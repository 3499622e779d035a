/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-image.h"

/* Sequential C mixes pixels as floats, a row at a time. */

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

/* Reads @input premultiplied, and writes @output with straight alpha. */
HlRows hl_rows_between (const HlImage *input, HlImage *output);
