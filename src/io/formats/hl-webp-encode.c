/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-encoding.h"

#include <glib/gi18n-lib.h>
#include <webp/encode.h>
#include <webp/mux.h>

#define LOSSLESS_QUALITY 100
/* Higher efforts take several times as long on a photograph, for a few per cent. */
#define LOSSLESS_EFFORT 1
#define LOSSY_EFFORT 3

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WebPMux, WebPMuxDelete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WebPData, WebPDataClear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WebPMemoryWriter, WebPMemoryWriterClear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WebPPicture, WebPPictureFree)

static int
on_progress (int percent, const WebPPicture *picture)
{
  return hl_progress_update (picture->user_data, percent / 100.0, NULL);
}

static void
fill_picture (const HlEncoding *self, WebPPicture *picture)
{
  for (int y = 0; y < picture->height; y++)
    {
      guint32 *row = picture->argb + (gsize) y * (gsize) picture->argb_stride;

      hl_encoding_get_row (self, y, HL_LAYOUT_RGBA, (guint8 *) row);
      for (int x = 0; x < picture->width; x++)
        {
          guint32 rgba = GUINT32_FROM_BE (row[x]);

          row[x] = rgba >> 8 | rgba << 24;
        }
    }
}

static gboolean
compress (const HlEncoding *self, WebPMemoryWriter *output, GError **error)
{
  g_auto (WebPPicture) picture = { 0 };
  WebPConfig config;

  if (!WebPPictureInit (&picture) || !WebPConfigInit (&config))
    return hl_fail (error, HL_ERROR_FAILED, _ ("The WebP library is of the wrong version"));
  config.quality = (float) self->quality;
  config.method = LOSSY_EFFORT;
  if (self->quality == LOSSLESS_QUALITY)
    config.exact = WebPConfigLosslessPreset (&config, LOSSLESS_EFFORT);

  picture.width = self->image->width;
  picture.height = self->image->height;
  picture.use_argb = TRUE;
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = output;
  picture.progress_hook = on_progress;
  picture.user_data = (gpointer) self->progress;
  if (!WebPPictureAlloc (&picture))
    return hl_fail_memory (error);
  fill_picture (self, &picture);
  if (WebPEncode (&config, &picture))
    return TRUE;

  if (self->progress != NULL
      && g_cancellable_set_error_if_cancelled (self->progress->cancellable, error))
    return FALSE;
  if (picture.error_code == VP8_ENC_ERROR_PARTITION0_OVERFLOW
      || picture.error_code == VP8_ENC_ERROR_PARTITION_OVERFLOW)
    return hl_fail (error, HL_ERROR_TOO_LARGE,
                    _ ("The image has too much detail for WebP; choose a lower quality or another "
                       "format"));
  return hl_fail_memory (error);
}

static gboolean
add_chunk (WebPMux *mux, const char *type, GBytes *bytes)
{
  return bytes == NULL
         || WebPMuxSetChunk (
                mux, type, &(WebPData){ g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) },
                FALSE)
                == WEBP_MUX_OK;
}

gboolean
hl_webp_encode (const HlEncoding *self, GError **error)
{
  g_auto (WebPMemoryWriter) pixels = { 0 };
  g_autoptr (WebPMux) mux = NULL;
  g_auto (WebPData) file = { 0 };

  if (!compress (self, &pixels, error))
    return FALSE;
  mux = WebPMuxCreate (&(WebPData){ pixels.mem, pixels.size }, FALSE);
  if (mux == NULL || !add_chunk (mux, "ICCP", self->profile) || !add_chunk (mux, "EXIF", self->exif)
      || WebPMuxAssemble (mux, &file) != WEBP_MUX_OK)
    return hl_fail_memory (error);
  return hl_encoding_write (self, file.bytes, file.size, error);
}
