/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/hl-save.h"

#include "core/hl-remarks.h"
#include "io/codec/hl-encoding.h"
#include "io/hl-file.h"
#include "io/metadata/hl-exif.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const HlImage *image;
  const HlFormat *format;
  const HlSaveOptions *options; /* nullable */
  GStrvBuilder *remarks;
} Saving;

static gboolean (*const encoders[HL_N_FORMATS]) (const HlEncoding *, GError **) = {
  [HL_FORMAT_BMP] = hl_bmp_encode,   [HL_FORMAT_PNG] = hl_png_encode,
  [HL_FORMAT_JPEG] = hl_jpeg_encode, [HL_FORMAT_TIFF] = hl_tiff_encode,
  [HL_FORMAT_WEBP] = hl_webp_encode, [HL_FORMAT_PNM] = hl_pnm_encode,
};

static void
collect_remarks (const Saving *self, const HlEncoding *encoding, const HlSaveOptions *options)
{
  const char *title = self->format->title;

  if (encoding->flatten)
    hl_remarks_add (self->remarks,
                    _ ("%s has no transparency, so the image was flattened onto black."), title);
  if (options->strip || options->metadata == NULL)
    return;
  if (encoding->to_srgb != NULL && !hl_colour_transform_is_identity (encoding->to_srgb))
    hl_remarks_add (self->remarks,
                    _ ("%s has no colour profile, so the colours were converted to sRGB."), title);
  if (options->metadata->exif != NULL && encoding->exif == NULL)
    hl_remarks_add (self->remarks, _ ("%s has no room for the EXIF data, so it was left out."),
                    title);
  if (options->metadata->had_xmp)
    hl_remarks_add (self->remarks,
                    _ ("The XMP or IPTC data, such as captions and keywords, was left out."));
}

static gboolean
encode (GOutputStream *stream, gpointer data, GError **error)
{
  const Saving *self = data;
  const HlFormat *format = self->format;
  HlSaveOptions options = self->options != NULL ? *self->options : (HlSaveOptions){ 0 };
  HlMetadata metadata = options.metadata != NULL ? *options.metadata : (HlMetadata){ 0 };
  gboolean keep = format->has_metadata && !options.strip;
  gboolean translucent = !self->image->opaque && !hl_image_scan_opaque (self->image);
  g_autoptr (HlColourTransform) to_srgb = NULL;
  g_autoptr (GBytes) exif = NULL;
  HlEncoding encoding;

  if (format->max_side > 0 && MAX (self->image->width, self->image->height) > format->max_side)
    return hl_fail (error, HL_ERROR_TOO_LARGE,
                    _ ("%s holds at most %d pixels a side, and the image has %d × %d; choose "
                       "another format"),
                    format->title, format->max_side, self->image->width, self->image->height);
  if (metadata.profile != NULL && !keep
      && (to_srgb = hl_colour_transform_new (metadata.profile, error)) == NULL)
    return FALSE;
  /* TIFF and WebP have no other place for the resolution. */
  if (keep && (metadata.exif != NULL || metadata.x_dpi > 0))
    exif = hl_exif_update (metadata.exif, hl_image_get_size (self->image), metadata.x_dpi,
                           metadata.y_dpi);

  encoding = (HlEncoding){
    .image = self->image,
    .has_alpha = translucent && format->has_alpha,
    .flatten = translucent && !format->has_alpha,
    .to_srgb = to_srgb,
    .profile = keep ? metadata.profile : NULL,
    .exif = exif,
    .x_dpi = options.strip ? 0 : metadata.x_dpi,
    .y_dpi = options.strip ? 0 : metadata.y_dpi,
    .quality = options.quality > 0 ? MIN (options.quality, 100) : format->default_quality,
    .progress = options.progress,
    .stream = stream,
  };
  collect_remarks (self, &encoding, &options);
  return hl_progress_update (options.progress, 0, error) && encoders[format->id](&encoding, error)
         && hl_progress_update (options.progress, 1, error);
}

gboolean
hl_save_check (const char *path, GError **error)
{
  return hl_format_for_saving (path, error) != NULL && hl_file_check_writable (path, error);
}

gboolean
hl_save_file (const HlImage *image,
              const char *path,
              const HlSaveOptions *options,
              GStrvBuilder *remarks,
              GError **error)
{
  Saving saving = { image, hl_format_for_saving (path, error), options, remarks };

  return saving.format != NULL
         && hl_file_write_with (path, encode, &saving,
                                options != NULL ? options->backup : HL_BACKUP_UNLESS_OWN, remarks,
                                error);
}

GBytes *
hl_save_bytes (const HlImage *image,
               const HlFormat *format,
               const HlSaveOptions *options,
               GError **error)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();

  g_return_val_if_fail (format->writable, NULL);
  if (!encode (stream, &(Saving){ image, format, options }, error)
      || !g_output_stream_close (stream, NULL, error))
    return NULL;
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (stream));
}
