/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/formats/tiff/hl-tiff.h"

G_GNUC_PRINTF (4, 0)
static int
on_message (TIFF *tiff, void *data, const char *module, const char *format, va_list arguments)
{
  char **message = data;

  if (message != NULL && *message == NULL)
    *message = g_strdup_vprintf (format, arguments);
  return TRUE;
}

TIFFOpenOptions *
hl_tiff_options_new (char **message)
{
  TIFFOpenOptions *options = TIFFOpenOptionsAlloc ();

  TIFFOpenOptionsSetErrorHandlerExtR (options, on_message, (void *) message);
  TIFFOpenOptionsSetWarningHandlerExtR (options, on_message, NULL);
  return options;
}

static gboolean
sniff (const guint8 *head)
{
  return memcmp (head, "II*\0", 4) == 0 || memcmp (head, "MM\0*", 4) == 0
         || memcmp (head, "II+\0", 4) == 0 || memcmp (head, "MM\0+", 4) == 0;
}

const HlFormat hl_format_tiff = {
  .name = "tiff",
  .title = "TIFF",
  .extensions = { "tif", "tiff" },
  .mime_types = { "image/tiff" },
  .sniff = sniff,
  .decode = hl_tiff_decode,
  .encode = hl_tiff_encode,
  .depths = HL_DEPTH_8 | HL_DEPTH_16 | HL_DEPTH_FLOAT,
  .has_alpha = TRUE,
  .has_grey = TRUE,
  .carries = HL_CARRIES_PROFILE | HL_CARRIES_RESOLUTION | HL_CARRIES_EXIF | HL_CARRIES_LONG_EXIF
             | HL_CARRIES_XMP | HL_CARRIES_IPTC,
};
