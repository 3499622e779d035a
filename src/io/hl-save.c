/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/hl-save.h"

#include "core/hl-remarks.h"
#include "io/codec/hl-colours.h"
#include "io/codec/hl-encoding.h"
#include "io/codec/hl-icc-profiles.h"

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
  { HL_EXTRA_LAYERS,
    N_ ("The original’s separate layers, masks or channels are not in this file.") },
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
choose_background (const Saving *self, const HlMetadata *source, HlEncoding *encoding)
{
  memcpy (encoding->background, self->options.background, sizeof encoding->background);
  if (memcmp (encoding->background, (const guint8[3]){ 0 }, sizeof encoding->background) != 0)
    hl_colours_convert_from_srgb (
        encoding->to_srgb == NULL || encoding->linear ? source->icc_profile : NULL,
        encoding->background);
  else
    hl_remarks_add (self->remarks,
                    _ ("%s has no transparency, so the image was flattened onto black."),
                    self->format->title);
}

static HlDepth
choose_depth (const HlFormat *format, const HlSaveOptions *options)
{
  const HlDepth own = options->metadata != NULL ? options->metadata->depth : HL_DEPTH_8;

  return hl_format_find_depth (format, options->depth != HL_DEPTH_SOURCE ? options->depth : own);
}

static void
remark_on_depth (const Saving *self, HlDepth written)
{
  g_autofree char *wanted = hl_depth_describe (self->options.depth);
  g_autofree char *found = hl_depth_describe (written);

  /* Translators: a format such as JPEG, then two kinds of number such as “16-bit integers”. */
  hl_remarks_add (self->remarks, _ ("%s is not saved with %s, so this file has %s."),
                  self->format->title, wanted, found);
}

/* The depth, the channels and the tone curve. */
static HlEncoding
choose_samples (const Saving *self, const HlMetadata *source, gboolean keeps_profile)
{
  const HlFormat *format = self->format;
  const HlSaveOptions *options = &self->options;
  const gboolean translucent = !self->image->opaque && !hl_image_scan_opaque (self->image);
  const guint8 *background = options->background;
  HlEncoding encoding = {
    .image = self->image,
    .space = hl_colour_space_for_profile (source->icc_profile),
    .depth = choose_depth (format, options),
    .has_alpha = translucent && format->has_alpha,
    .flatten = translucent && !format->has_alpha,
  };

  encoding.grey =
      options->depth == HL_DEPTH_SOURCE && source->grey && format->has_grey
      && (!encoding.flatten || (background[0] == background[1] && background[1] == background[2]))
      && hl_colours_are_grey (self->image);
  /* With fewer bits than it came in, linear light would lose its shadows. */
  encoding.linear = hl_depth_is_float (encoding.depth)
                    || (source->stored_linear && keeps_profile && encoding.depth >= source->depth);
  return encoding;
}

/* The source's own profile where it fits the samples, or else one that says the same of them. */
static GBytes *
choose_profile (const HlMetadata *source, const HlEncoding *encoding)
{
  g_autoptr (GBytes) rgb = NULL;

  if (source->stored_profile != NULL && !source->stored_linear == !encoding->linear
      && !hl_icc_profile_is_grey (source->stored_profile) == !encoding->grey)
    return g_bytes_ref (source->stored_profile);
  if (encoding->linear && (source->icc_profile != NULL || !hl_depth_is_float (encoding->depth)))
    {
      const HlPrimaries primaries = hl_icc_profile_get_primaries (source->icc_profile);

      rgb = hl_icc_profile_from_gamma (&primaries, 1);
    }
  else if (source->icc_profile != NULL)
    rgb = g_bytes_ref (source->icc_profile);
  return encoding->grey ? hl_icc_profile_to_grey (rgb) : g_steal_pointer (&rgb);
}

static gboolean
encode (GOutputStream *stream, gpointer data, GError **error)
{
  const Saving *self = data;
  const HlFormat *format = self->format;
  const HlSaveOptions *options = &self->options;
  const gboolean keeps_profile = !options->strip && format->carries & HL_CARRIES_PROFILE;
  g_autoptr (HlMetadata) nothing = hl_metadata_new ();
  const HlMetadata *source = options->metadata != NULL ? options->metadata : nothing;
  g_autoptr (HlColourTransform) to_srgb = NULL;
  g_autoptr (HlMetadata) metadata = NULL;
  HlEncoding encoding;

  if (format->max_side > 0 && MAX (self->image->width, self->image->height) > format->max_side)
    return hl_fail (error, HL_ERROR_TOO_LARGE,
                    _ ("%s holds at most %d pixels a side, and the image has %d × %d; choose "
                       "another format"),
                    format->title, format->max_side, self->image->width, self->image->height);
  encoding = choose_samples (self, source, keeps_profile);
  if (options->depth != HL_DEPTH_SOURCE && encoding.depth != options->depth)
    remark_on_depth (self, encoding.depth);
  if (source->hdr && !hl_depth_is_float (encoding.depth) && hl_colours_exceed_white (self->image))
    hl_remarks_add (self->remarks,
                    _ ("Light above white was clipped; only a file of floats can hold it."));
  metadata = choose_metadata (self, source);
  if (keeps_profile)
    metadata->icc_profile = choose_profile (source, &encoding);
  else if (source->icc_profile != NULL
           && (to_srgb = hl_colour_transform_new (source->icc_profile, error)) == NULL)
    return FALSE;
  if (to_srgb != NULL && !options->strip && !hl_colour_transform_is_identity (to_srgb))
    hl_remarks_add (self->remarks,
                    _ ("%s has no colour profile, so the colours were converted to sRGB."),
                    format->title);

  encoding.to_srgb = to_srgb;
  encoding.metadata = metadata;
  encoding.quality = options->quality > 0 ? MIN (options->quality, 100) : format->default_quality;
  encoding.source = options->quality > 0 ? NULL : options->metadata;
  encoding.expendable = options->expendable;
  encoding.progress = options->progress;
  encoding.stream = stream;
  if (encoding.flatten)
    choose_background (self, source, &encoding);
  return hl_progress_update (options->progress, 0, error) && format->encode (&encoding, error)
         && hl_progress_update (options->progress, 1, error);
}

gboolean
hl_save_check (const char *path, GError **error)
{
  return hl_format_for_saving (path, error) != NULL && hl_file_check_writable (path, error);
}

HlImage *
hl_save_prepare_source (HlImage *source,
                        const char *path,
                        const HlSaveOptions *options,
                        GError **error)
{
  const HlFormat *format = hl_format_for_saving (path, error);

  if (format == NULL)
    return NULL;
  return hl_image_convert (
      source, choose_depth (format, options) > HL_DEPTH_8 ? HL_PIXELS_FLOATS : source->type, error);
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
