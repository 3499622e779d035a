/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "core/hl-icc.h"
#include "io/codec/hl-icc-profiles.h"
#include "io/formats/jxl/hl-jxl.h"

#include <glib/gi18n-lib.h>
#include <jxl/decode.h>
#include <jxl/encode.h>
#include <jxl/thread_parallel_runner.h>

/* The file is fed in slices for progress' sake. Each has to be worth all cores. */
#define SLICE_LENGTH ((gsize) 256 << 10)
#define MAX_SLICES 16

/* Before 0.9, the calls about colour took a pixel format, and ignored it. */
#if JPEGXL_NUMERIC_VERSION < JPEGXL_COMPUTE_NUMERIC_VERSION(0, 9, 0)
#define ORIGINAL NULL, JXL_COLOR_PROFILE_TARGET_ORIGINAL
#else
#define ORIGINAL JXL_COLOR_PROFILE_TARGET_ORIGINAL
#endif

typedef struct
{
  HlDecoding *decoding;
  JxlDecoder *decoder;
  gpointer threads;
  gsize given;
  JxlBasicInfo info;
  cmsHTRANSFORM to_profile; /* nullable; from the linear sRGB that the decoder gives */
} Reader;

static void
clear_reader (Reader *self)
{
  JxlDecoderDestroy (self->decoder);
  g_clear_pointer (&self->threads, JxlThreadParallelRunnerDestroy);
  g_clear_pointer (&self->to_profile, cmsDeleteTransform);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, clear_reader)

static gboolean
check (JxlDecoderStatus status, GError **error)
{
  return status == JXL_DEC_SUCCESS || hl_fail_damaged (error, _ ("the pixels cannot be decoded"));
}

static gboolean
read_until (Reader *self, JxlDecoderStatus event, GError **error)
{
  const HlDecoding *file = self->decoding;
  JxlDecoderStatus status;

  while ((status = JxlDecoderProcessInput (self->decoder)) == JXL_DEC_NEED_MORE_INPUT)
    {
      const gsize used = self->given - JxlDecoderReleaseInput (self->decoder);

      if (self->given == file->length)
        return hl_fail_cut_off (error);
      if (!hl_progress_update (file->progress, (double) used / (double) file->length, error))
        return FALSE;
      self->given = MIN (self->given + MAX (SLICE_LENGTH, file->length / MAX_SLICES), file->length);
      JxlDecoderSetInput (self->decoder, file->data + used, self->given - used);
    }
  return status == event || check (JXL_DEC_ERROR, error);
}

static gboolean
read_channels (const Reader *self, GError **error)
{
  HlMetadata *metadata = self->decoding->metadata;

  metadata->grey = self->info.num_color_channels == 1;
  for (guint i = 0; i < self->info.num_extra_channels; i++)
    {
      JxlExtraChannelInfo channel;

      if (!check (JxlDecoderGetExtraChannelInfo (self->decoder, i, &channel), error))
        return FALSE;
      if (channel.type == JXL_CHANNEL_BLACK)
        return hl_fail_variant (error, "JPEG XL", "CMYK");
      if (channel.type != JXL_CHANNEL_ALPHA)
        metadata->extras |=
            channel.type == JXL_CHANNEL_DEPTH ? HL_EXTRA_DEPTH_MAP : HL_EXTRA_LAYERS;
    }
  return TRUE;
}

static GBytes *
copy_profile (const Reader *self)
{
  g_autofree guint8 *profile = NULL;
  gsize length;

  if (JxlDecoderGetICCProfileSize (self->decoder, ORIGINAL, &length) != JXL_DEC_SUCCESS)
    return NULL;
  profile = g_malloc (length);
  if (JxlDecoderGetColorAsICCProfile (self->decoder, ORIGINAL, profile, length) != JXL_DEC_SUCCESS)
    return NULL;
  return g_bytes_new_take (g_steal_pointer (&profile), length);
}

static HlChromaticity
to_chromaticity (const double xy[2])
{
  return (HlChromaticity){ xy[0], xy[1] };
}

/* sRGB needs no profile, and light above white can have none. */
static void
adopt_encoding (const Reader *self, const JxlColorEncoding *colour)
{
  const JxlTransferFunction curve = colour->transfer_function;
  const gboolean is_light =
      curve == JXL_TRANSFER_FUNCTION_LINEAR && self->info.exponent_bits_per_sample > 0;
  HlDecoding *decoding = self->decoding;
  HlPrimaries primaries = hl_primaries_srgb;

  if (colour->color_space == JXL_COLOR_SPACE_RGB)
    primaries = (HlPrimaries){
      to_chromaticity (colour->white_point_xy),
      to_chromaticity (colour->primaries_red_xy),
      to_chromaticity (colour->primaries_green_xy),
      to_chromaticity (colour->primaries_blue_xy),
    };
  decoding->transfer = is_light                             ? HL_TRANSFER_LINEAR
                       : curve == JXL_TRANSFER_FUNCTION_PQ  ? HL_TRANSFER_PQ
                       : curve == JXL_TRANSFER_FUNCTION_HLG ? HL_TRANSFER_HLG
                                                            : HL_TRANSFER_PROFILE;
  decoding->metadata->icc_profile =
      decoding->transfer != HL_TRANSFER_PROFILE || curve == JXL_TRANSFER_FUNCTION_SRGB
          ? hl_icc_profile_from_gamma (&primaries, 0)
          : copy_profile (self);
}

static HlDepth
find_depth (const Reader *self)
{
  const guint bits = self->info.bits_per_sample;

  if (self->info.exponent_bits_per_sample > 0 || bits > 16)
    return bits > 16 ? HL_DEPTH_FLOAT : HL_DEPTH_HALF;
  return hl_depth_for_bits (bits);
}

/* A lossy file holds absolute colours, which libjxl cannot bring back into an ICC profile's space.
 * Where Little CMS cannot either, they become sRGB. */
static gboolean
prepare_conversion (Reader *self, GError **error)
{
  HlMetadata *metadata = self->decoding->metadata;
  g_autoptr (GBytes) linear = hl_icc_profile_from_gamma (&hl_primaries_srgb, 1);
  g_autoptr (GBytes) rgb = metadata->grey ? hl_icc_profile_to_rgb (metadata->icc_profile) : NULL;
  g_auto (HlIcc) from = hl_icc_open (linear);
  g_auto (HlIcc) to = hl_icc_open (metadata->grey ? rgb : metadata->icc_profile);
  JxlColorEncoding wanted;

  if (to != NULL)
    self->to_profile =
        cmsCreateTransform (from, TYPE_RGBA_FLT, to, TYPE_RGBA_FLT, INTENT_RELATIVE_COLORIMETRIC,
                            cmsFLAGS_COPY_ALPHA | cmsFLAGS_NOCACHE);
  if (self->to_profile != NULL)
    JxlColorEncodingSetToLinearSRGB (&wanted, metadata->grey);
  else
    {
      JxlColorEncodingSetToSRGB (&wanted, metadata->grey);
      g_clear_pointer (&metadata->icc_profile, g_bytes_unref);
    }
  return check (JxlDecoderSetPreferredColorProfile (self->decoder, &wanted), error);
}

static gboolean
read_colour_space (Reader *self, GError **error)
{
  JxlColorEncoding colour;

  if (JxlDecoderGetColorAsEncodedProfile (self->decoder, ORIGINAL, &colour) == JXL_DEC_SUCCESS)
    {
      adopt_encoding (self, &colour);
      return TRUE;
    }
  self->decoding->metadata->icc_profile = copy_profile (self);
  return self->info.uses_original_profile || prepare_conversion (self, error);
}

static void
convert_pixels (void *data, size_t x, size_t y, size_t count, const void *pixels)
{
  const Reader *self = data;
  g_autofree float *converted = g_new (float, 4 * count);

  cmsDoTransform (self->to_profile, pixels, converted, (cmsUInt32Number) count);
  hl_image_write_floats (self->decoding->image, (int) x, (int) y, (int) count, converted);
}

static gboolean
read_pixels (Reader *self, GError **error)
{
  HlImage *image = self->decoding->image;
  const gboolean bytes = image->type == HL_PIXELS_BYTES && self->to_profile == NULL;
  const JxlPixelFormat format = { 4, bytes ? JXL_TYPE_UINT8 : JXL_TYPE_FLOAT, JXL_NATIVE_ENDIAN };

  self->decoding->unbounded = TRUE;
  image->opaque = self->info.alpha_bits == 0;
  return read_until (self, JXL_DEC_NEED_IMAGE_OUT_BUFFER, error)
         && check (
             self->to_profile != NULL
                 ? JxlDecoderSetImageOutCallback (self->decoder, &format, convert_pixels, self)
                 : JxlDecoderSetImageOutBuffer (self->decoder, &format, image->pixels,
                                                hl_image_get_byte_count (image)),
             error)
         && read_until (self, JXL_DEC_FULL_IMAGE, error);
}

gboolean
hl_jxl_decode (HlDecoding *self, GError **error)
{
  g_auto (Reader) reader = {
    .decoding = self,
    .decoder = JxlDecoderCreate (NULL),
    .threads = JxlThreadParallelRunnerCreate (NULL, self->size_only ? 0 : g_get_num_processors ()),
  };
  const JxlBasicInfo *info = &reader.info;

  JxlDecoderSubscribeEvents (reader.decoder,
                             JXL_DEC_BASIC_INFO | JXL_DEC_COLOR_ENCODING | JXL_DEC_FULL_IMAGE);
  JxlDecoderSetParallelRunner (reader.decoder, JxlThreadParallelRunner, reader.threads);
  JxlDecoderSetKeepOrientation (reader.decoder, JXL_TRUE);
  JxlDecoderSetUnpremultiplyAlpha (reader.decoder, JXL_TRUE);
  if (!read_until (&reader, JXL_DEC_BASIC_INFO, error)
      || !check (JxlDecoderGetBasicInfo (reader.decoder, &reader.info), error)
      || !hl_image_check_size (info->xsize, info->ysize, error) || !read_channels (&reader, error)
      || !read_until (&reader, JXL_DEC_COLOR_ENCODING, error)
      || !read_colour_space (&reader, error))
    return FALSE;

  /* EXIF's orientation only repeats this one. */
  self->facts.orientation = (int) info->orientation;
  self->metadata->lossless_jxl = info->uses_original_profile;
  return hl_decoding_allocate_at_depth (self, info->xsize, info->ysize, find_depth (&reader), error)
         && hl_jxl_survey (self, error) && read_pixels (&reader, error);
}
