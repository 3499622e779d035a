/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/formats/jpeg/hl-jpeg.h"

struct jpeg_error_mgr *
hl_jpeg_errors_init (HlJpegErrors *self)
{
  jpeg_std_error (&self->manager)->error_exit = hl_jpeg_escape;
  return &self->manager;
}

void
hl_jpeg_escape (j_common_ptr codec)
{
  longjmp (((HlJpegErrors *) codec->err)->escape, 1);
}

static gboolean
sniff (const guint8 *head)
{
  return memcmp (head, "\xff\xd8\xff", 3) == 0;
}

const HlFormat hl_format_jpeg = {
  .name = "jpeg",
  .title = "JPEG",
  .extensions = { "jpg", "jpeg", "jpe", "jfif" },
  .mime_types = { "image/jpeg" },
  .sniff = sniff,
  .decode = hl_jpeg_decode,
  .encode = hl_jpeg_encode,
  .depths = HL_DEPTH_8,
  .has_grey = TRUE,
  .carries = HL_CARRIES_PROFILE | HL_CARRIES_RESOLUTION | HL_CARRIES_EXIF | HL_CARRIES_XMP
             | HL_CARRIES_IPTC | HL_CARRIES_COMMENTS,
  .default_quality = 92,
};
