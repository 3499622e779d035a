/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/formats/bmp/hl-bmp.h"

#include "io/codec/hl-bytes.h"
#include "io/codec/hl-encoding.h"

#include <math.h>

#define HEADER_SIZE 54

/* Always the plainest kind, 24 bits and bottom-up, which is all that course code can read. */
static gboolean
encode (const HlEncoding *self, GError **error)
{
  guint32 width = (guint32) self->image->width, height = (guint32) self->image->height;
  guint32 stride = (3 * width + 3) / 4 * 4;
  guint8 header[HEADER_SIZE] = { 'B', 'M' };

  hl_write_le (header + 2, 4, HEADER_SIZE + stride * height);
  hl_write_le (header + 10, 4, HEADER_SIZE);
  hl_write_le (header + 14, 4, HEADER_SIZE - 14);
  hl_write_le (header + 18, 4, width);
  hl_write_le (header + 22, 4, height);
  hl_write_le (header + 26, 2, 1);  /* planes */
  hl_write_le (header + 28, 2, 24); /* bits a pixel */
  hl_write_le (header + 34, 4, stride * height);
  hl_write_le (header + 38, 4, (guint32) lround (self->metadata->x_dpi * HL_INCHES_PER_METRE));
  hl_write_le (header + 42, 4, (guint32) lround (self->metadata->y_dpi * HL_INCHES_PER_METRE));

  return hl_encoding_write (self, header, sizeof header, error)
         && hl_encoding_write_rows (self, HL_LAYOUT_BGR, stride, TRUE, error);
}

/* The size of the second header is below 256. */
static gboolean
sniff (const guint8 *head)
{
  return memcmp (head, "BM", 2) == 0 && hl_read_le (head + 15, 3) == 0;
}

const HlFormat hl_format_bmp = {
  .name = "bmp",
  .title = "BMP",
  .extensions = { "bmp", "dib" },
  .mime_types = { "image/bmp", "image/x-bmp", "image/x-ms-bmp" },
  .sniff = sniff,
  .decode = hl_bmp_decode,
  .encode = encode,
  .depths = HL_DEPTH_8,
  .carries = HL_CARRIES_RESOLUTION,
};
