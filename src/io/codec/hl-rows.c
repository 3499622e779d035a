/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* The rows that an encoder asks for, from an image of either type. */

#include "io/codec/hl-encoding.h"

#include <float.h>

/* Deep rows are worked on in pieces that fit the stack. */
#define PIECE 256

/* The channel of the image that each sample of a pixel comes from. */
static const guint8 channels_of[][4] = {
  [HL_LAYOUT_RGBA] = { 0, 1, 2, 3 }, [HL_LAYOUT_RGB] = { 0, 1, 2 }, [HL_LAYOUT_BGR] = { 2, 1, 0 },
  [HL_LAYOUT_GREY_ALPHA] = { 1, 3 }, [HL_LAYOUT_GREY] = { 1 },
};

static void
flatten_row (const guint8 *from, guint8 *to, gsize width, const guint8 background[3])
{
  for (gsize i = 0; i < 4 * width; i += 4)
    {
      guint alpha = from[i + 3];

      for (gsize c = 0; c < 3; c++)
        to[i + c] = (guint8) ((from[i + c] * alpha + background[c] * (255 - alpha) + 127) / 255);
      to[i + 3] = 255;
    }
}

/* What has been erased must not be there to recover. */
static void
clear_invisible (const guint8 *from, guint8 *to, gsize width)
{
  for (gsize i = 0; i < 4 * width; i += 4)
    {
      guint32 pixel;

      memcpy (&pixel, from + i, 4);
      pixel = GUINT32_FROM_LE (pixel) >> 24 != 0 ? pixel : 0;
      memcpy (to + i, &pixel, 4);
    }
}

/* Moves whole words, each overwriting the spare byte of the one before. */
static void
pack_row (const guint8 *from, guint8 *to, gsize width, gboolean reverse)
{
  for (gsize x = 0; x < width; x++)
    {
      guint32 pixel;

      memcpy (&pixel, from + 4 * x, 4);
      if (reverse)
        pixel = GUINT32_TO_LE (GUINT32_FROM_BE (pixel) >> 8);
      memcpy (to + 3 * x, &pixel, 4);
    }
}

static void
pack_grey_row (const guint8 *from, guint8 *to, gsize width, gboolean with_alpha)
{
  for (gsize x = 0; x < width; x++, from += 4)
    {
      *to++ = from[3] != 0 ? from[1] : 0;
      if (with_alpha)
        *to++ = from[3];
    }
}

void
hl_encoding_get_row (const HlEncoding *self, int y, HlLayout layout, guint8 *to)
{
  const guint8 *from = hl_image_address (self->image, 0, y);
  gsize width = (gsize) self->image->width;

  if (self->image->type != HL_PIXELS_BYTES)
    {
      hl_image_read_bytes (self->image, 0, y, self->image->width, to);
      from = to;
    }
  if (self->to_srgb != NULL)
    {
      hl_colour_transform_apply (self->to_srgb, from, to, width);
      from = to;
    }
  if (self->flatten)
    {
      flatten_row (from, to, width, self->background);
      from = to;
    }
  if (layout == HL_LAYOUT_GREY || layout == HL_LAYOUT_GREY_ALPHA)
    pack_grey_row (from, to, width, layout == HL_LAYOUT_GREY_ALPHA);
  else if (layout != HL_LAYOUT_RGBA)
    pack_row (from, to, width, layout == HL_LAYOUT_BGR);
  else if (self->has_alpha)
    clear_invisible (from, to, width);
  else if (from != to)
    memcpy (to, from, 4 * width);
}

/* Little CMS may clip light above white, so it has no part in this. */
static void
make_linear (const HlEncoding *self, float colour[3])
{
  const HlColourSpace *space = self->space;
  float light[3];

  for (int c = 0; c < 3; c++)
    light[c] = MIN (hl_tone_curve_decode (&space->curve, colour[c]), FLT_MAX / 16);
  for (int c = 0; c < 3; c++)
    colour[c] = self->to_srgb == NULL
                    ? light[c]
                    : space->to_srgb[c][0] * light[0] + space->to_srgb[c][1] * light[1]
                          + space->to_srgb[c][2] * light[2];
}

/* RGBA as the file is to have it. An alpha below @least_alpha will be stored as 0. */
static void
get_piece (const HlEncoding *self, int x, int y, int count, float least_alpha, float *to)
{
  hl_image_read_floats (self->image, x, y, count, to);
  if (self->to_srgb != NULL && !self->linear)
    hl_colour_transform_apply_floats (self->to_srgb, to, (gsize) count);
  for (int i = 0; i < count; i++, to += 4)
    {
      if (self->flatten)
        {
          for (int c = 0; c < 3; c++)
            to[c] = to[c] * to[3] + (float) self->background[c] / 255 * (1 - to[3]);
          to[3] = 1;
        }
      if (to[3] < least_alpha)
        memset (to, 0, 4 * sizeof *to);
      else if (self->linear)
        make_linear (self, to);
    }
}

void
hl_encoding_get_words (const HlEncoding *self, int y, HlLayout layout, guint16 *to)
{
  const float top = (float) ((1U << hl_depth_get_bits (self->depth)) - 1);
  const guint n_channels = hl_layout_count_channels (layout);
  float piece[4 * PIECE];
  guint16 words[4 * PIECE];

  for (int x = 0; x < self->image->width; x += PIECE)
    {
      const int count = MIN (PIECE, self->image->width - x);

      get_piece (self, x, y, count, 0.501f / top, piece);
      for (int i = 0; i < 4 * count; i++)
        words[i] = (guint16) (top * CLAMP (piece[i], 0, 1) + 0.5f);
      for (int i = 0; i < count; i++)
        for (guint c = 0; c < n_channels; c++)
          *to++ = words[4 * i + channels_of[layout][c]];
    }
}

void
hl_encoding_get_big_endian (const HlEncoding *self, int y, HlLayout layout, guint8 *to)
{
  const gsize count = hl_layout_count_channels (layout) * (gsize) self->image->width;
  guint16 *words = (guint16 *) to;

  if (self->depth == HL_DEPTH_8)
    {
      hl_encoding_get_row (self, y, layout, to);
      return;
    }
  hl_encoding_get_words (self, y, layout, words);
  for (gsize i = 0; i < count; i++)
    words[i] = GUINT16_TO_BE (words[i]);
}

void
hl_encoding_get_floats (const HlEncoding *self, int y, HlLayout layout, float *to)
{
  const gboolean half = self->depth == HL_DEPTH_HALF;
  const float top = half ? HL_LARGEST_HALF : FLT_MAX;
  const guint n_channels = hl_layout_count_channels (layout);
  float piece[4 * PIECE];

  for (int x = 0; x < self->image->width; x += PIECE)
    {
      const int count = MIN (PIECE, self->image->width - x);

      get_piece (self, x, y, count, half ? 0x1p-24f : FLT_MIN, piece);
      for (int i = 0; i < count; i++)
        for (guint c = 0; c < n_channels; c++)
          *to++ = CLAMP (piece[4 * i + channels_of[layout][c]], -top, top);
    }
}
