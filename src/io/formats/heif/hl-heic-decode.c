/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-boxes.h"
#include "io/formats/heif/hl-heif.h"
#include "io/metadata/hl-exif.h"
#include "io/metadata/hl-photoshop.h"

#include <glib/gi18n-lib.h>
#include <libheif/heif.h>

typedef struct heif_context Context;
typedef struct heif_image_handle Handle;
typedef struct heif_image Pixels;
typedef struct heif_decoding_options Options;
typedef struct heif_color_profile_nclx Codes;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Context, heif_context_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Handle, heif_image_handle_release)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Pixels, heif_image_release)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Options, heif_decoding_options_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Codes, heif_nclx_color_profile_free)

typedef struct
{
  const HlDecoding *decoding;
  const guint8 *samples;
  int stride;
  guint n_channels, bits;
} Rows;

static gboolean
check (const HlDecoding *self, struct heif_error result, GError **error)
{
  if (result.code == heif_error_Ok)
    return TRUE;
  if (!hl_progress_update (self->progress, 0, error)
      || !hl_boxes_check_whole (self->data, self->length, error))
    return FALSE;
  if (result.subcode == heif_suberror_End_of_data)
    return hl_fail_cut_off (error);
  if (result.code == heif_error_Plugin_loading_error
      || (result.subcode == heif_suberror_Unsupported_codec
          && !heif_have_decoder_for_format (heif_compression_HEVC)))
    return hl_fail (error, HL_ERROR_UNSUPPORTED,
                    _ ("libheif has no decoder for this HEIC file; install its plugin, which for a "
                       "phone’s photo is libheif-plugin-libde265"));
  /* A picture that is only derived from another has no data, which older versions cannot take. */
  if (result.code == heif_error_Unsupported_feature
      || result.code == heif_error_Unsupported_filetype
      || result.subcode == heif_suberror_No_item_data)
    return hl_fail_variant (error, "HEIC", result.message);
  if (result.code == heif_error_Memory_allocation_error
      && result.subcode != heif_suberror_Security_limit_exceeded)
    return hl_fail_memory (error);
  return hl_fail_damaged (error, result.message);
}

static void
read_colour_space (HlDecoding *self, const Handle *handle)
{
  const gsize length = heif_image_handle_get_raw_color_profile_size (handle);
  g_autofree guint8 *profile = g_malloc (length);
  g_autoptr (Codes) codes = NULL;

  if (length > 0 && heif_image_handle_get_raw_color_profile (handle, profile).code == heif_error_Ok)
    self->metadata->icc_profile = g_bytes_new_take (g_steal_pointer (&profile), length);
  if (heif_image_handle_get_nclx_color_profile (handle, &codes).code == heif_error_Ok)
    hl_heif_set_codes (self, codes->color_primaries, codes->transfer_characteristics);
}

static void
read_blocks (HlMetadata *metadata, const Handle *handle)
{
  const int count = heif_image_handle_get_number_of_metadata_blocks (handle, NULL);
  g_autofree heif_item_id *items = g_new (heif_item_id, count);

  heif_image_handle_get_list_of_metadata_block_IDs (handle, NULL, items, count);
  for (int i = 0; i < count; i++)
    {
      const char *type = heif_image_handle_get_metadata_type (handle, items[i]);
      const char *content = heif_image_handle_get_metadata_content_type (handle, items[i]);
      const gsize length = heif_image_handle_get_metadata_size (handle, items[i]);
      g_autofree guint8 *data = g_malloc (length);

      if (length == 0
          || heif_image_handle_get_metadata (handle, items[i], data).code != heif_error_Ok)
        continue;
      if (g_str_equal (type, "Exif") && metadata->exif == NULL)
        metadata->exif = hl_exif_unwrap (data, length);
      else if (g_str_equal (content, "application/rdf+xml") && metadata->xmp == NULL)
        metadata->xmp = g_bytes_new_take (g_steal_pointer (&data), length);
      else if (g_str_equal (type, "iptc"))
        hl_photoshop_add (metadata, data, length);
    }
}

static gboolean
store_band (const HlBand *band, gpointer data, GError **error)
{
  const Rows *rows = data;

  for (int y = band->y; y < band->y + band->rows; y++)
    hl_heif_store_row (rows->decoding, y, rows->samples + (gssize) y * rows->stride,
                       rows->n_channels, rows->bits);
  return TRUE;
}

#if LIBHEIF_HAVE_VERSION(1, 19, 0)
static int
is_cancelled (void *data)
{
  const HlProgress *progress = data;

  return progress != NULL && g_cancellable_is_cancelled (progress->cancellable);
}
#endif

static enum heif_chroma
choose_layout (guint bits, gboolean has_alpha)
{
  if (bits <= 8)
    return heif_chroma_interleaved_RGBA;
  if (G_BYTE_ORDER == G_BIG_ENDIAN)
    return has_alpha ? heif_chroma_interleaved_RRGGBBAA_BE : heif_chroma_interleaved_RRGGBB_BE;
  return has_alpha ? heif_chroma_interleaved_RRGGBBAA_LE : heif_chroma_interleaved_RRGGBB_LE;
}

static gboolean
read_pixels (HlDecoding *self, const Handle *handle, guint bits, GError **error)
{
  const gboolean has_alpha = heif_image_handle_has_alpha_channel (handle);
  g_autoptr (Options) options = heif_decoding_options_alloc ();
  g_autoptr (Pixels) pixels = NULL;
  Rows rows = { self, .n_channels = bits <= 8 || has_alpha ? 4 : 3, .bits = bits };

#if LIBHEIF_HAVE_VERSION(1, 19, 0)
  options->cancel_decoding = is_cancelled;
  options->progress_user_data = (gpointer) self->progress;
#endif
  if (!check (self,
              heif_decode_image (handle, &pixels, heif_colorspace_RGB,
                                 choose_layout (bits, has_alpha), options),
              error))
    return FALSE;
  rows.samples = heif_image_get_plane_readonly (pixels, heif_channel_interleaved, &rows.stride);
  if (rows.samples == NULL
      || heif_image_get_width (pixels, heif_channel_interleaved) < self->size.width
      || heif_image_get_height (pixels, heif_channel_interleaved) < self->size.height)
    return hl_fail_damaged (error, _ ("the pixels cannot be decoded"));

  self->image->opaque = !has_alpha;
  self->premultiplied = has_alpha && heif_image_handle_is_premultiplied_alpha (handle);
  if (!hl_bands_run (&(HlBands){ .height = self->size.height,
                                 .band_height = hl_bands_choose_height (self->size.width),
                                 .make = store_band,
                                 .data = &rows,
                                 .progress = self->progress },
                     error))
    return FALSE;
  /* Bytes have been divided as they were stored. */
  self->premultiplied &= bits > 8;
  return TRUE;
}

static gpointer
load_plugins (gpointer data)
{
  heif_init (NULL);
  return NULL;
}

static Context *
create_context (void)
{
  static GOnce once = G_ONCE_INIT;
  Context *context;

  g_once (&once, load_plugins, NULL);
  context = heif_context_alloc ();
  heif_context_set_max_decoding_threads (context, (int) g_get_num_processors ());
#if LIBHEIF_HAVE_VERSION(1, 19, 0)
  /* Its own limit is too low for a phone's 200 megapixels. */
  heif_context_get_security_limits (context)->max_memory_block_size =
      4 * sizeof (guint16) * HL_MAX_PIXELS;
#endif
  return context;
}

gboolean
hl_heic_decode (HlDecoding *self, GError **error)
{
  g_autoptr (Context) context = create_context ();
  g_autoptr (Handle) handle = NULL;
  int width, height, bits;

  if (!hl_heif_survey (self, error)
      || !check (
          self,
          heif_context_read_from_memory_without_copy (context, self->data, self->length, NULL),
          error)
      || !check (self, heif_context_get_primary_image_handle (context, &handle), error))
    return FALSE;

  /* libheif crops, turns and mirrors as the file says. EXIF's orientation only repeats that. */
  width = heif_image_handle_get_width (handle);
  height = heif_image_handle_get_height (handle);
  self->facts.orientation = 1;
  self->metadata->axes_swapped =
      (width > height)
      != (heif_image_handle_get_ispe_width (handle) > heif_image_handle_get_ispe_height (handle));

  bits = CLAMP (heif_image_handle_get_luma_bits_per_pixel (handle), 8, 16);
  read_colour_space (self, handle);
  read_blocks (self->metadata, handle);
  return hl_heif_allocate (self, width, height, (guint) bits, error)
         && read_pixels (self, handle, (guint) bits, error);
}
