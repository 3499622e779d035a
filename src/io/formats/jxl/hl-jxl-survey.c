/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-boxes.h"
#include "io/formats/jxl/hl-jxl.h"
#include "io/metadata/hl-exif.h"

#include <glib/gi18n-lib.h>
#include <jxl/decode.h>

/* A few bytes of Brotli can unpack to any length. Only the part that is used takes memory. */
#define MAX_BLOCK_LENGTH ((gsize) 64 << 20)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (JxlDecoder, JxlDecoderDestroy)

static JxlDecoder *
start_decoder (const HlDecoding *self, int events)
{
  JxlDecoder *decoder = JxlDecoderCreate (NULL);

  JxlDecoderSubscribeEvents (decoder, events);
  JxlDecoderSetCoalescing (decoder, JXL_FALSE);
  JxlDecoderSetDecompressBoxes (decoder, JXL_TRUE);
  JxlDecoderSetInput (decoder, self->data, self->length);
  return decoder;
}

/* The unpacked content of the first box of @type, or NULL, with @remark if it cannot be read. */
static GBytes *
read_block (HlDecoding *self, const char *type, HlRemark remark)
{
  g_autoptr (JxlDecoder) decoder = start_decoder (self, JXL_DEC_BOX);
  g_autofree guint8 *buffer = NULL;
  JxlBoxType found = { 0 };
  JxlDecoderStatus status;

  JxlDecoderCloseInput (decoder);
  while (memcmp (found, type, sizeof found) != 0)
    if (JxlDecoderProcessInput (decoder) != JXL_DEC_BOX
        || JxlDecoderGetBoxType (decoder, found, JXL_TRUE) != JXL_DEC_SUCCESS)
      return NULL;

  buffer = g_malloc (MAX_BLOCK_LENGTH);
  JxlDecoderSetBoxBuffer (decoder, buffer, MAX_BLOCK_LENGTH);
  status = JxlDecoderProcessInput (decoder);
  if (status == JXL_DEC_BOX || status == JXL_DEC_SUCCESS)
    return g_bytes_new (buffer, MAX_BLOCK_LENGTH - JxlDecoderReleaseBoxBuffer (decoder));
  self->remarks |= remark;
  return NULL;
}

static void
read_boxes (HlDecoding *self)
{
  g_autoptr (GBytes) exif = read_block (self, "Exif", HL_REMARK_EXIF);
  HlBox file = { NULL, self->data, self->length }, box;

  if (exif != NULL)
    self->metadata->exif = hl_exif_unwrap (g_bytes_get_data (exif, NULL), g_bytes_get_size (exif));
  self->metadata->xmp = read_block (self, "xml ", HL_REMARK_XMP);
  while (hl_box_take_box (&file, &box))
    if (hl_box_is (&box, "jhgm"))
      self->metadata->extras |= HL_EXTRA_GAIN_MAP;
    else if (hl_box_is (&box, "jbrd")) /* a repacked JPEG */
      self->metadata->lossless_jxl = FALSE;
}

static gboolean
count_frames (HlDecoding *self, GError **error)
{
  g_autoptr (JxlDecoder) decoder = start_decoder (self, JXL_DEC_FRAME);
  JxlDecoderStatus status;
  JxlFrameHeader frame;

  while ((status = JxlDecoderProcessInput (decoder)) == JXL_DEC_FRAME)
    if (JxlDecoderGetFrameHeader (decoder, &frame) == JXL_DEC_SUCCESS && !frame.is_last)
      self->metadata->extras |= frame.duration > 0 ? HL_EXTRA_PAGES : HL_EXTRA_LAYERS;
  if (status == JXL_DEC_NEED_MORE_INPUT)
    return hl_fail_cut_off (error);
  return status == JXL_DEC_SUCCESS || hl_fail_damaged (error, _ ("the pixels cannot be decoded"));
}

gboolean
hl_jxl_survey (HlDecoding *self, GError **error)
{
  if (JxlSignatureCheck (self->data, self->length) == JXL_SIG_CONTAINER)
    {
      if (!hl_boxes_check_whole (self->data, self->length, error))
        return FALSE;
      read_boxes (self);
    }
  return count_frames (self, error);
}
