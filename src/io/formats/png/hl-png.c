/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/formats/png/hl-png.h"

static gboolean
sniff (const guint8 *head)
{
  return memcmp (head, HL_PNG_SIGNATURE, 4) == 0;
}

const HlFormat hl_format_png = {
  .name = "png",
  .title = "PNG",
  .extensions = { "png" },
  .mime_types = { "image/png" },
  .sniff = sniff,
  .decode = hl_png_decode,
  .encode = hl_png_encode,
  .depths = HL_DEPTH_8 | HL_DEPTH_16,
  .has_alpha = TRUE,
  .has_grey = TRUE,
  .carries = HL_CARRIES_PROFILE | HL_CARRIES_RESOLUTION | HL_CARRIES_EXIF | HL_CARRIES_LONG_EXIF
             | HL_CARRIES_XMP | HL_CARRIES_IPTC | HL_CARRIES_COMMENTS | HL_CARRIES_TEXTS,
};
