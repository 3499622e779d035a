/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-encoding.h"

#include <errno.h>
#include <gio/gunixoutputstream.h>
#include <unistd.h>

typedef struct
{
  const HlEncoding *encoding;
  HlLayout layout;
  gsize stride;
  gboolean bottom_up;
} PlainRows;

gboolean
hl_encoding_write (const HlEncoding *self, gconstpointer data, gsize length, GError **error)
{
  return g_output_stream_write_all (self->stream, data, length, NULL, NULL, error);
}

void
hl_encoding_release_image (const HlEncoding *self)
{
  if (self->expendable != NULL)
    g_clear_pointer (self->expendable, hl_image_unref);
}

/* The stream is in memory, or over the descriptor of a plain file; GIO only seeks in the first. */
gboolean
hl_encoding_rewind (const HlEncoding *self, GError **error)
{
  if (G_IS_SEEKABLE (self->stream))
    return g_seekable_seek (G_SEEKABLE (self->stream), 0, G_SEEK_SET, NULL, error);
  return lseek (g_unix_output_stream_get_fd (G_UNIX_OUTPUT_STREAM (self->stream)), 0, SEEK_SET) == 0
         || hl_fail_errno (error, errno, NULL);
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
  gsize width = (gsize) image->width, used = width * hl_encoding_get_pixel_size (self->encoding);

  g_byte_array_set_size (band->output, (guint) (self->stride * (gsize) band->rows + width));
  for (int i = 0; i < band->rows; i++)
    {
      guint8 *row = band->output->data + self->stride * (gsize) i;
      int y = band->y + i;

      hl_encoding_get_big_endian (self->encoding, self->bottom_up ? image->height - 1 - y : y,
                                  self->layout, row);
      memset (row + used, 0, self->stride - used);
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
