/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-encoding.h"

gboolean
hl_pnm_encode (const HlEncoding *self, GError **error)
{
  const HlImage *image = self->image;

  return g_output_stream_printf (self->stream, NULL, NULL, error, "P6\n%d %d\n255\n", image->width,
                                 image->height)
         && hl_encoding_write_rows (self, HL_LAYOUT_RGB, 3 * (gsize) image->width, FALSE, error);
}
