/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-encoding.h"

typedef struct
{
  const HlEncoding *encoding;
  HlLayout layout;
  gsize stride;
  gboolean bottom_up;
} PlainRows;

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

void
hl_encoding_get_row (const HlEncoding *self, int y, HlLayout layout, guint8 *to)
{
  const guint8 *from = hl_image_pixel (self->image, 0, y);
  gsize width = (gsize) self->image->width;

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
  if (layout != HL_LAYOUT_RGBA)
    pack_row (from, to, width, layout == HL_LAYOUT_BGR);
  else if (self->has_alpha)
    clear_invisible (from, to, width);
  else if (from != to)
    memcpy (to, from, 4 * width);
}

gboolean
hl_encoding_write (const HlEncoding *self, gconstpointer data, gsize length, GError **error)
{
  return g_output_stream_write_all (self->stream, data, length, NULL, NULL, error);
}

gboolean
hl_encoding_run_bands (const HlEncoding *self,
                       HlBandFunc make,
                       HlBandFunc take,
                       gpointer data,
                       GError **error)
{
  HlBands bands = {
    .height = self->image->height,
    .band_height = hl_bands_choose_height (self->image->width),
    .make = make,
    .take = take,
    .data = data,
    .progress = self->progress,
  };

  return hl_bands_run (&bands, error);
}

static gboolean
make_plain_rows (const HlBand *band, gpointer data, GError **error)
{
  const PlainRows *self = data;
  const HlImage *image = self->encoding->image;
  gsize width = (gsize) image->width;

  g_byte_array_set_size (band->output, (guint) (self->stride * (gsize) band->rows + width));
  for (int i = 0; i < band->rows; i++)
    {
      guint8 *row = band->output->data + self->stride * (gsize) i;
      int y = band->y + i;

      hl_encoding_get_row (self->encoding, self->bottom_up ? image->height - 1 - y : y,
                           self->layout, row);
      memset (row + 3 * width, 0, self->stride - 3 * width);
    }
  return TRUE;
}

static gboolean
take_plain_rows (const HlBand *band, gpointer data, GError **error)
{
  const PlainRows *self = data;

  return hl_encoding_write (self->encoding, band->output->data, self->stride * (gsize) band->rows,
                            error);
}

gboolean
hl_encoding_write_rows (const HlEncoding *self,
                        HlLayout layout,
                        gsize stride,
                        gboolean bottom_up,
                        GError **error)
{
  g_return_val_if_fail (layout != HL_LAYOUT_RGBA, FALSE);
  return hl_encoding_run_bands (self, make_plain_rows, take_plain_rows,
                                &(PlainRows){ self, layout, stride, bottom_up }, error);
}
