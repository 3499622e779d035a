/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/hl-save.h"

#include "core/hl-remarks.h"
#include "io/codec/hl-colours.h"
#include "io/codec/hl-encoding.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const HlImage *image;
  const HlFormat *format;
  HlSaveOptions options;
  GStrvBuilder *remarks;
} Saving;

static const struct
{
  HlExtras extra;
  const char *text;
} extra_texts[] = {
  { HL_EXTRA_PAGES, N_ ("The original’s further frames or pages are not in this file.") },
  { HL_EXTRA_GAIN_MAP, N_ ("The original’s HDR gain map is not in this file.") },
  { HL_EXTRA_DEPTH_MAP, N_ ("The original’s depth map is not in this file.") },
  { HL_EXTRA_VIDEO, N_ ("The original’s video is not in this file.") },
};

/* What the file is to hold of @source. */
static HlMetadata *
choose_metadata (const Saving *self, const HlMetadata *source)
{
  const HlSaveOptions *options = &self->options;
  const HlCarries carries = self->format->carries;
  const HlRevision revision = {
    .size = hl_image_get_size (self->image),
    .axes_swapped = !options->axes_swapped != !source->axes_swapped,
    .keep_location = options->keep_location,
  };
  HlMetadata *target = hl_metadata_new ();

  if (!options->strip && source->icc_profile != NULL && carries & HL_CARRIES_PROFILE)
    target->icc_profile = g_bytes_ref (source->icc_profile);
  if (options->colour_only)
    return target;
  if (!options->strip)
    {
      target->x_dpi = options->axes_swapped ? source->y_dpi : source->x_dpi;
      target->y_dpi = options->axes_swapped ? source->x_dpi : source->y_dpi;
      hl_carry_blocks (source, target, &revision, carries, self->format->title, self->remarks);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (extra_texts); i++)
    if (source->extras & extra_texts[i].extra)
      hl_remarks_add (self->remarks, "%s", _ (extra_texts[i].text));
  return target;
}

/* A colour that the user has chosen needs no remark. */
static void
choose_background (const Saving *self, HlEncoding *encoding)
{
  memcpy (encoding->background, self->options.background, sizeof encoding->background);
  if (memcmp (encoding->background, (const guint8[3]){ 0 }, sizeof encoding->background) != 0)
    hl_colours_convert_from_srgb (encoding->metadata->icc_profile, encoding->background);
  else
    hl_remarks_add (self->remarks,
                    _ ("%s has no transparency, so the image was flattened onto black."),
                    self->format->title);
}

static gboolean
encode (GOutputStream *stream, gpointer data, GError **error)
{
  const Saving *self = data;
  const HlFormat *format = self->format;
  const HlSaveOptions *options = &self->options;
  const HlMetadata *source = options->metadata;
  const gboolean translucent = !self->image->opaque && !hl_image_scan_opaque (self->image);
  g_autoptr (HlColourTransform) to_srgb = NULL;
  g_autoptr (HlMetadata) metadata = NULL;
  HlEncoding encoding;

  if (format->max_side > 0 && MAX (self->image->width, self->image->height) > format->max_side)
    return hl_fail (error, HL_ERROR_TOO_LARGE,
                    _ ("%s holds at most %d pixels a side, and the image has %d × %d; choose "
                       "another format"),
                    format->title, format->max_side, self->image->width, self->image->height);
  metadata = source != NULL ? choose_metadata (self, source) : hl_metadata_new ();
  if (source != NULL && source->icc_profile != NULL && metadata->icc_profile == NULL
      && (to_srgb = hl_colour_transform_new (source->icc_profile, error)) == NULL)
    return FALSE;
  if (to_srgb != NULL && !options->strip && !hl_colour_transform_is_identity (to_srgb))
    hl_remarks_add (self->remarks,
                    _ ("%s has no colour profile, so the colours were converted to sRGB."),
                    format->title);

  encoding = (HlEncoding){
    .image = self->image,
    .has_alpha = translucent && format->has_alpha,
    .flatten = translucent && !format->has_alpha,
    .to_srgb = to_srgb,
    .metadata = metadata,
    .quality = options->quality > 0 ? MIN (options->quality, 100) : format->default_quality,
    .source = options->quality > 0 ? NULL : source,
    .progress = options->progress,
    .stream = stream,
  };
  if (encoding.flatten)
    choose_background (self, &encoding);
  return hl_progress_update (options->progress, 0, error) && format->encode (&encoding, error)
         && hl_progress_update (options->progress, 1, error);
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
  Saving saving = { image, hl_format_for_saving (path, error), .remarks = remarks };

  if (options != NULL)
    saving.options = *options;
  saving.options.keep_location |=
      saving.options.source_path != NULL && hl_file_is_same (path, saving.options.source_path);
  return saving.format != NULL
         && hl_file_write_with (path, encode, &saving, saving.options.backup, remarks, error);
}

GBytes *
hl_save_bytes (const HlImage *image,
               const HlFormat *format,
               const HlSaveOptions *options,
               GError **error)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();

  g_return_val_if_fail (format->encode != NULL, NULL);
  if (!encode (stream,
               &(Saving){ image, format, options != NULL ? *options : (HlSaveOptions){ 0 } }, error)
      || !g_output_stream_close (stream, NULL, error))
    return NULL;
  return g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (stream));
}
