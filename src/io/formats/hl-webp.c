/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-bytes.h"
#include "io/codec/hl-decoding.h"
#include "io/codec/hl-encoding.h"

#include <glib/gi18n-lib.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

#define SLICE_LENGTH ((gsize) 256 << 10)
#define FORMAT_LOSSLESS 2
#define LOSSLESS_QUALITY 100
/* Higher efforts take several times as long on a photograph, for a few per cent. */
#define LOSSLESS_EFFORT 1
#define LOSSY_EFFORT 3

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WebPDemuxer, WebPDemuxDelete)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WebPIDecoder, WebPIDelete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WebPIterator, WebPDemuxReleaseIterator)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WebPMux, WebPMuxDelete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WebPData, WebPDataClear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WebPMemoryWriter, WebPMemoryWriterClear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WebPPicture, WebPPictureFree)

static GBytes *
copy_chunk (const WebPDemuxer *demuxer, const char *type)
{
  WebPChunkIterator found;
  GBytes *bytes;

  if (!WebPDemuxGetChunk (demuxer, type, 1, &found))
    return NULL;
  bytes = g_bytes_new (found.chunk.bytes, found.chunk.size);
  WebPDemuxReleaseChunkIterator (&found);
  return bytes;
}

/* Decodes straight into the frame's place on the canvas, a slice at a time for progress' sake. */
static gboolean
read_frame (HlDecoding *self, const WebPIterator *frame, GError **error)
{
  const HlImage *image = self->image;
  guint8 *origin = hl_image_pixel (image, frame->x_offset, frame->y_offset);
  gsize room = hl_image_get_byte_count (image) - (gsize) (origin - image->pixels);
  g_autoptr (WebPIDecoder) decoder = WebPINewRGB (MODE_RGBA, origin, room, 4 * image->width);
  VP8StatusCode status = decoder != NULL ? VP8_STATUS_SUSPENDED : VP8_STATUS_OUT_OF_MEMORY;

  for (gsize given = 0; status == VP8_STATUS_SUSPENDED && given < frame->fragment.size;)
    {
      if (!hl_progress_update (self->progress, (double) given / (double) frame->fragment.size,
                               error))
        return FALSE;
      given = MIN (given + SLICE_LENGTH, frame->fragment.size);
      status = WebPIUpdate (decoder, frame->fragment.bytes, given);
    }
  if (status == VP8_STATUS_OUT_OF_MEMORY)
    return hl_fail_memory (error);
  return status == VP8_STATUS_OK || hl_fail_damaged (error, _ ("the pixels cannot be decoded"));
}

static gboolean
decode (HlDecoding *self, GError **error)
{
  g_autoptr (WebPDemuxer) demuxer = NULL;
  g_auto (WebPIterator) frame = { 0 };
  WebPBitstreamFeatures features;

  if (!hl_decoding_need (self, 8, hl_read_le (self->data + 4, 4), error))
    return FALSE;
  demuxer = WebPDemux (&(WebPData){ self->data, self->length });
  if (demuxer == NULL || !WebPDemuxGetFrame (demuxer, 1, &frame))
    return hl_fail_damaged (error, _ ("it has no picture"));
  if (!hl_decoding_allocate (self, WebPDemuxGetI (demuxer, WEBP_FF_CANVAS_WIDTH),
                             WebPDemuxGetI (demuxer, WEBP_FF_CANVAS_HEIGHT), error))
    return FALSE;

  self->metadata->icc_profile = copy_chunk (demuxer, "ICCP");
  self->metadata->exif = copy_chunk (demuxer, "EXIF");
  self->metadata->xmp = copy_chunk (demuxer, "XMP ");
  self->metadata->lossless_webp =
      WebPGetFeatures (frame.fragment.bytes, frame.fragment.size, &features) == VP8_STATUS_OK
      && features.format == FORMAT_LOSSLESS;
  if (frame.num_frames > 1)
    self->metadata->extras |= HL_EXTRA_PAGES;
  return read_frame (self, &frame, error);
}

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
  if (self->quality == LOSSLESS_QUALITY || (self->source != NULL && self->source->lossless_webp))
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
  hl_encoding_release_image (self);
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

static gboolean
encode (const HlEncoding *self, GError **error)
{
  g_auto (WebPMemoryWriter) pixels = { 0 };
  g_autoptr (WebPMux) mux = NULL;
  g_auto (WebPData) file = { 0 };

  if (!compress (self, &pixels, error))
    return FALSE;
  mux = WebPMuxCreate (&(WebPData){ pixels.mem, pixels.size }, FALSE);
  if (mux == NULL || !add_chunk (mux, "ICCP", self->metadata->icc_profile)
      || !add_chunk (mux, "EXIF", self->metadata->exif)
      || !add_chunk (mux, "XMP ", self->metadata->xmp)
      || WebPMuxAssemble (mux, &file) != WEBP_MUX_OK)
    return hl_fail_memory (error);
  return hl_encoding_write (self, file.bytes, file.size, error);
}

static gboolean
sniff (const guint8 *head)
{
  return memcmp (head, "RIFF", 4) == 0 && memcmp (head + 8, "WEBP", 4) == 0;
}

const HlFormat hl_format_webp = {
  .name = "webp",
  .title = "WebP",
  .extensions = { "webp" },
  .mime_types = { "image/webp" },
  .sniff = sniff,
  .decode = decode,
  .encode = encode,
  .depths = HL_DEPTH_8,
  .has_alpha = TRUE,
  .carries = HL_CARRIES_PROFILE | HL_CARRIES_EXIF | HL_CARRIES_LONG_EXIF | HL_CARRIES_XMP,
  .default_quality = 90,
  .max_side = 16383,
};
