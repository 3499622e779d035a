/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/formats/jxl/hl-jxl.h"

#include <glib/gi18n-lib.h>
#include <jxl/decode.h>
#include <jxl/encode.h>
#include <jxl/thread_parallel_runner.h>

#define LOSSLESS_QUALITY 100
/* The library itself neither reports progress nor can be stopped. */
#define READY_TO_COMPRESS 0.1
/* Higher efforts take several times as long on a photograph, for a few per cent. */
#define LOSSLESS_EFFORT 3
#define LOSSY_EFFORT 4
#define OUTPUT_LENGTH ((gsize) 1 << 20)

typedef gpointer Threads;
G_DEFINE_AUTO_CLEANUP_FREE_FUNC (Threads, JxlThreadParallelRunnerDestroy, NULL)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (JxlEncoder, JxlEncoderDestroy)

typedef struct
{
  const HlEncoding *encoding;
  guint8 *samples;
  gsize stride;
} Frame;

static gboolean
check (JxlEncoder *encoder, JxlEncoderStatus status, GError **error)
{
  g_autofree char *code = NULL;

  if (status == JXL_ENC_SUCCESS)
    return TRUE;
  if (JxlEncoderGetError (encoder) == JXL_ENC_ERR_OOM)
    return hl_fail_memory (error);
  code = g_strdup_printf ("%d", (int) JxlEncoderGetError (encoder));
  return hl_fail (error, HL_ERROR_FAILED, _ ("%s cannot compress the image (%s)"), "libjxl", code);
}

static JxlEncoderStatus
describe_samples (const HlEncoding *self, JxlEncoder *encoder, gboolean lossless)
{
  const gboolean floats = hl_depth_is_float (self->depth);
  JxlBasicInfo info;

  JxlEncoderInitBasicInfo (&info);
  info.xsize = (guint32) self->image->width;
  info.ysize = (guint32) self->image->height;
  info.bits_per_sample = hl_depth_get_bits (self->depth);
  info.exponent_bits_per_sample = floats ? 8 : 0;
  info.num_color_channels = self->grey ? 1 : 3;
  info.uses_original_profile = lossless;
  if (self->has_alpha)
    {
      info.num_extra_channels = 1;
      info.alpha_bits = floats && !lossless ? 16 : info.bits_per_sample;
      info.alpha_exponent_bits = lossless ? info.exponent_bits_per_sample : 0;
    }
  return JxlEncoderSetBasicInfo (encoder, &info);
}

static JxlEncoderStatus
describe_colours (const HlEncoding *self, JxlEncoder *encoder)
{
  GBytes *profile = self->metadata->icc_profile;
  JxlColorEncoding colour;

  if (profile != NULL)
    return JxlEncoderSetICCProfile (encoder, g_bytes_get_data (profile, NULL),
                                    g_bytes_get_size (profile));
  if (self->linear)
    JxlColorEncodingSetToLinearSRGB (&colour, self->grey);
  else
    JxlColorEncodingSetToSRGB (&colour, self->grey);
  return JxlEncoderSetColorEncoding (encoder, &colour);
}

/* Uncompressed, since not every reader knows Brotli. The content starts with @n_zeros bytes. */
static JxlEncoderStatus
add_box (JxlEncoder *encoder, const char *type, guint n_zeros, GBytes *block)
{
  g_autoptr (GByteArray) content = g_byte_array_new ();

  if (block == NULL)
    return JXL_ENC_SUCCESS;
  g_byte_array_append (content, (const guint8[4]){ 0 }, n_zeros);
  g_byte_array_append (content, g_bytes_get_data (block, NULL), (guint) g_bytes_get_size (block));
  return JxlEncoderAddBox (encoder, type, content->data, content->len, JXL_FALSE);
}

static gboolean
fill_band (const HlBand *band, gpointer data, GError **error)
{
  const Frame *frame = data;
  const HlEncoding *self = frame->encoding;
  const HlLayout layout = hl_encoding_get_layout (self);
  guint8 *bytes = g_byte_array_set_size (band->output, 4 * (guint) self->image->width)->data;

  for (int y = band->y; y < band->y + band->rows; y++)
    {
      gpointer row = frame->samples + (gsize) y * frame->stride;

      if (hl_depth_is_float (self->depth))
        hl_encoding_get_floats (self, y, layout, row);
      else if (self->depth == HL_DEPTH_8)
        {
          hl_encoding_get_row (self, y, layout, bytes);
          memcpy (row, bytes, frame->stride);
        }
      else
        {
          const guint top = (1U << hl_depth_get_bits (self->depth)) - 1;
          guint16 *words = row;

          /* libjxl takes words that use all their bits. */
          hl_encoding_get_words (self, y, layout, words);
          for (gsize i = 0; top < G_MAXUINT16 && i < frame->stride / sizeof *words; i++)
            words[i] = (guint16) ((words[i] * (guint) G_MAXUINT16 + top / 2) / top);
        }
    }
  return TRUE;
}

static JxlEncoderFrameSettings *
choose_settings (const HlEncoding *self, JxlEncoder *encoder, gboolean lossless)
{
  JxlEncoderFrameSettings *settings = JxlEncoderFrameSettingsCreate (encoder, NULL);

  JxlEncoderFrameSettingsSetOption (settings, JXL_ENC_FRAME_SETTING_EFFORT,
                                    lossless ? LOSSLESS_EFFORT : LOSSY_EFFORT);
  JxlEncoderSetFrameLossless (settings, lossless);
  /* A quality of 90 is a distance of 1, at which a difference can just be seen. */
  JxlEncoderSetFrameDistance (settings,
                              lossless ? 0 : 0.1f + 0.09f * (float) (100 - self->quality));
#if JPEGXL_NUMERIC_VERSION >= JPEGXL_COMPUTE_NUMERIC_VERSION(0, 9, 0)
  if (self->has_alpha)
    JxlEncoderSetExtraChannelDistance (settings, 0, 0);
#else
  /* Alpha has no distance of its own yet. This keeps it exact from a quality of about 90 up. */
  JxlEncoderFrameSettingsSetOption (settings, JXL_ENC_FRAME_SETTING_RESPONSIVE, 0);
#endif
  return settings;
}

static gboolean
add_frame (const HlEncoding *self, JxlEncoder *encoder, gboolean lossless, GError **error)
{
  const gsize sample_size = (hl_depth_get_bits (self->depth) + 7) / 8;
  const JxlPixelFormat format = {
    hl_layout_count_channels (hl_encoding_get_layout (self)),
    sample_size == 1   ? JXL_TYPE_UINT8
    : sample_size == 2 ? JXL_TYPE_UINT16
                       : JXL_TYPE_FLOAT,
    JXL_NATIVE_ENDIAN,
  };
  const gsize stride = sample_size * format.num_channels * (gsize) self->image->width;
  const gsize length = stride * (gsize) self->image->height;
  g_autofree guint8 *samples = g_try_malloc (length);

  if (samples == NULL)
    return hl_fail_memory (error);
  if (!hl_bands_run (&(HlBands){ .height = self->image->height,
                                 .band_height = hl_bands_choose_height (self->image->width),
                                 .make = fill_band,
                                 .data = &(Frame){ self, samples, stride } },
                     error))
    return FALSE;
  hl_encoding_release_image (self);
  return check (
      encoder,
      JxlEncoderAddImageFrame (choose_settings (self, encoder, lossless), &format, samples, length),
      error);
}

static gboolean
write_file (const HlEncoding *self, JxlEncoder *encoder, GError **error)
{
  g_autofree guint8 *buffer = g_malloc (OUTPUT_LENGTH);
  JxlEncoderStatus status = JXL_ENC_NEED_MORE_OUTPUT;

  JxlEncoderCloseInput (encoder);
  while (status == JXL_ENC_NEED_MORE_OUTPUT)
    {
      guint8 *end = buffer;
      gsize room = OUTPUT_LENGTH;

      status = JxlEncoderProcessOutput (encoder, &end, &room);
      if (!hl_encoding_write (self, buffer, OUTPUT_LENGTH - room, error))
        return FALSE;
    }
  return check (encoder, status, error);
}

gboolean
hl_jxl_encode (const HlEncoding *self, GError **error)
{
  const gboolean lossless =
      self->quality == LOSSLESS_QUALITY || (self->source != NULL && self->source->lossless_jxl);
  const HlMetadata *metadata = self->metadata;
  g_auto (Threads) threads = JxlThreadParallelRunnerCreate (NULL, g_get_num_processors ());
  g_autoptr (JxlEncoder) encoder = JxlEncoderCreate (NULL);

  JxlEncoderSetParallelRunner (encoder, JxlThreadParallelRunner, threads);
  if (metadata->exif != NULL || metadata->xmp != NULL)
    JxlEncoderUseBoxes (encoder);
  return check (encoder, describe_samples (self, encoder, lossless), error)
         && check (encoder, describe_colours (self, encoder), error)
         && check (encoder, add_box (encoder, "Exif", 4, metadata->exif), error)
         && check (encoder, add_box (encoder, "xml ", 0, metadata->xmp), error)
         && add_frame (self, encoder, lossless, error)
         && hl_progress_update (self->progress, READY_TO_COMPRESS, error)
         && write_file (self, encoder, error);
}
