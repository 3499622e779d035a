/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/formats/exr/hl-exr.h"

static gboolean
sniff (const guint8 *head)
{
  return memcmp (head, "\x76\x2f\x31\x01", 4) == 0;
}

const HlFormat hl_format_exr = {
  .name = "exr",
  .title = "OpenEXR",
  .extensions = { "exr" },
  .mime_types = { "image/x-exr" },
  .sniff = sniff,
#ifdef HL_HAVE_EXR
  .decode = hl_exr_decode,
  .encode = hl_exr_encode,
#else
  .missing_library = "OpenEXR",
#endif
  .depths = HL_DEPTH_HALF | HL_DEPTH_FLOAT,
  .has_alpha = TRUE,
  .has_grey = TRUE,
  .carries = HL_CARRIES_PROFILE | HL_CARRIES_EXIF | HL_CARRIES_LONG_EXIF | HL_CARRIES_XMP
             | HL_CARRIES_COMMENTS,
};
