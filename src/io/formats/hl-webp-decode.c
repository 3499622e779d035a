/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-bytes.h"
#include "io/codec/hl-decoding.h"

#include <glib/gi18n-lib.h>
#include <webp/demux.h>

#define SLICE_LENGTH ((gsize) 256 << 10)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WebPDemuxer, WebPDemuxDelete)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (WebPIDecoder, WebPIDelete)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WebPIterator, WebPDemuxReleaseIterator)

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

gboolean
hl_webp_decode (HlDecoding *self, GError **error)
{
  g_autoptr (WebPDemuxer) demuxer = NULL;
  g_auto (WebPIterator) frame = { 0 };

  if (!hl_decoding_need (self, 8, hl_read_le (self->data + 4, 4), error))
    return FALSE;
  demuxer = WebPDemux (&(WebPData){ self->data, self->length });
  if (demuxer == NULL || !WebPDemuxGetFrame (demuxer, 1, &frame))
    return hl_fail_damaged (error, _ ("it has no picture"));
  if (!hl_decoding_allocate (self, WebPDemuxGetI (demuxer, WEBP_FF_CANVAS_WIDTH),
                             WebPDemuxGetI (demuxer, WEBP_FF_CANVAS_HEIGHT), error))
    return FALSE;

  self->profile = copy_chunk (demuxer, "ICCP");
  self->exif = copy_chunk (demuxer, "EXIF");
  self->has_xmp = (WebPDemuxGetI (demuxer, WEBP_FF_FORMAT_FLAGS) & XMP_FLAG) != 0;
  if (frame.num_frames > 1)
    self->remarks |= HL_REMARK_FRAMES;
  return read_frame (self, &frame, error);
}
