/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/formats/jxl/hl-jxl.h"

/* A bare stream, or one in boxes. */
static gboolean
sniff (const guint8 *head)
{
  return memcmp (head, "\xff\x0a", 2) == 0 || memcmp (head, "\0\0\0\x0cJXL ", 8) == 0;
}

const HlFormat hl_format_jxl = {
  .name = "jxl",
  .title = "JPEG XL",
  .extensions = { "jxl" },
  .mime_types = { "image/jxl" },
  .sniff = sniff,
#ifdef HL_HAVE_JXL
  .decode = hl_jxl_decode,
  .encode = hl_jxl_encode,
#else
  .missing_library = "libjxl",
#endif
  .depths = HL_DEPTH_8 | HL_DEPTH_10 | HL_DEPTH_12 | HL_DEPTH_16 | HL_DEPTH_FLOAT,
  .has_alpha = TRUE,
  .has_grey = TRUE,
  .carries = HL_CARRIES_PROFILE | HL_CARRIES_EXIF | HL_CARRIES_LONG_EXIF | HL_CARRIES_XMP,
  .default_quality = 90,
};
