/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-icc-profiles.h"
#include "io/formats/exr/hl-exr-pixels.h"
#include "io/formats/exr/hl-exr.h"
#include "io/metadata/hl-exif.h"

#include <glib/gi18n-lib.h>

#define MAX_TEXTS 1000
#define TEXT_KEY "^(?!(name|type|view)$)[!-~]{1,79}$"

static void
close_part (HlExrPart *self)
{
  exr_finish (&self->context);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HlExrPart, close_part)

static int64_t
on_read (exr_const_context_t context,
         void *data,
         void *buffer,
         uint64_t count,
         uint64_t offset,
         exr_stream_error_func_ptr_t fail)
{
  HlExrPart *part = data;
  const HlDecoding *file = part->decoding;
  const guint64 start = MIN (offset, file->length), length = MIN (count, file->length - start);

  /* The header is read through a buffer, which may be longer than the file. */
  if (length < count && (length == 0 || part->header_read))
    g_atomic_int_set (&part->past_end, TRUE);
  memcpy (buffer, file->data + start, length);
  return (int64_t) length;
}

/* Without this, it would print them. */
static void
on_error (exr_const_context_t context, exr_result_t result, const char *message)
{
}

/* It is not told the file's size, so that reading past the end shows a cut. */
static gboolean
open_part (HlExrPart *self, GError **error)
{
  exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;

  options.error_handler_fn = on_error;
  options.user_data = self;
  options.read_fn = on_read;
  options.flags = EXR_CONTEXT_FLAG_DISABLE_CHUNK_RECONSTRUCTION;
  self->header_read =
      hl_exr_check (self, exr_start_read (&self->context, "image", &options), error);
  return self->header_read
         && hl_exr_check (self, exr_get_data_window (self->context, 0, &self->stored), error)
         && hl_exr_check (self, exr_get_display_window (self->context, 0, &self->shown), error);
}

/* The place of the channel called @layer and then @name, in any letter case, or -1. */
static int
find_channel (const exr_attr_chlist_t *list, const char *layer, const char *name)
{
  for (int i = 0; i < list->num_channels; i++)
    if (g_str_has_prefix (list->entries[i].name.str, layer)
        && g_ascii_strcasecmp (list->entries[i].name.str + strlen (layer), name) == 0)
      return i;
  return -1;
}

/* With its dot. Blender puts even the finished picture into a layer. */
static char *
choose_layer (const exr_attr_chlist_t *list)
{
  const char *red = NULL;

  for (const char *const *name = (const char *[]){ "R", "G", "B", "Y", NULL }; *name != NULL;
       name++)
    if (find_channel (list, "", *name) >= 0)
      return g_strdup ("");
  for (int i = 0; i < list->num_channels; i++)
    {
      const char *name = list->entries[i].name.str;

      if (red == NULL ? g_str_has_suffix (name, ".R") : g_str_has_suffix (name, "Combined.R"))
        red = name;
    }
  return red != NULL ? g_strndup (red, strlen (red) - 1) : g_strdup ("");
}

/* Sets @halves if the older interface has to read them. */
static gboolean
choose_channels (HlExrPart *self, const exr_attr_chlist_t *list, gboolean *halves, GError **error)
{
  HlMetadata *metadata = self->decoding->metadata;
  g_autofree char *layer = choose_layer (list);
  int *channels = self->channels, n_used = 0;
  const int luminance = find_channel (list, layer, "Y");
  const gboolean has_chroma = luminance >= 0 && find_channel (list, "", "RY") >= 0;
  exr_compression_t compression;

  for (int c = 0; c < 4; c++)
    {
      channels[c] = find_channel (list, layer, (const char[]){ "RGBA"[c], '\0' });
      n_used += channels[c] >= 0;
    }
  exr_get_compression (self->context, 0, &compression);
  *halves = has_chroma
            || (layer[0] == '\0' && (n_used > 0 || luminance >= 0)
                && (compression == EXR_COMPRESSION_DWAA || compression == EXR_COMPRESSION_DWAB));

  if (channels[0] < 0 && channels[1] < 0 && channels[2] < 0)
    {
      /* A lone channel of any name, such as a mask or a depth, is shown as grey. */
      if (luminance < 0 && list->num_channels != 1)
        return hl_fail_variant (error, "OpenEXR", _ ("it has no channels of colour"));
      channels[0] = channels[1] = channels[2] = MAX (luminance, 0);
      channels[3] = luminance >= 0 ? channels[3] : -1;
      n_used += has_chroma ? 3 : 1;
      metadata->grey = !has_chroma;
    }
  for (int c = 0; c < 4; c++)
    if (channels[c] >= 0
        && (list->entries[channels[c]].x_sampling != 1
            || list->entries[channels[c]].y_sampling != 1))
      return hl_fail_variant (error, "OpenEXR", _ ("its channels differ in size"));
  if (n_used < list->num_channels)
    metadata->extras |= HL_EXTRA_LAYERS;
  return TRUE;
}

static HlDepth
find_depth (const HlExrPart *self, const exr_attr_chlist_t *list)
{
  for (int c = 0; c < 3; c++)
    if (self->channels[c] >= 0 && list->entries[self->channels[c]].pixel_type != EXR_PIXEL_HALF)
      return HL_DEPTH_FLOAT;
  return HL_DEPTH_HALF;
}

/* The format has no standard place for EXIF and XMP. These are where darktable puts them. */
static void
read_attribute (HlMetadata *metadata, const exr_attribute_t *attribute)
{
  const char *name = attribute->name;

  if (attribute->type == EXR_ATTR_CHROMATICITIES && g_str_equal (name, "chromaticities"))
    {
      const exr_attr_chromaticities_t *c = attribute->chromaticities;

      metadata->icc_profile = hl_icc_profile_from_gamma (&(HlPrimaries){ { c->white_x, c->white_y },
                                                                         { c->red_x, c->red_y },
                                                                         { c->green_x, c->green_y },
                                                                         { c->blue_x, c->blue_y } },
                                                         0);
    }
  else if (attribute->type == EXR_ATTR_OPAQUE && g_str_equal (name, "exif"))
    metadata->exif =
        hl_exif_unwrap (attribute->opaque->packed_data, (gsize) attribute->opaque->size);
  else if (attribute->type == EXR_ATTR_STRING && g_str_equal (name, "xmp"))
    metadata->xmp = g_bytes_new (attribute->string->str, (gsize) attribute->string->length);
  else if (attribute->type == EXR_ATTR_STRING && metadata->texts->len < MAX_TEXTS
           && g_regex_match_simple (TEXT_KEY, name, G_REGEX_RAW, 0))
    hl_metadata_add_text (metadata,
                          g_str_equal (name, "comments") ? HL_TEXT_COMMENT
                          : g_str_equal (name, "owner")  ? "Copyright"
                                                         : name,
                          attribute->string->str, (gsize) attribute->string->length, NULL);
}

static void
read_attributes (const HlExrPart *self)
{
  const exr_attribute_t *attribute;
  gint32 count = 0;

  exr_get_attribute_count (self->context, 0, &count);
  for (int i = 0; i < count; i++)
    if (exr_get_attribute_by_index (self->context, 0, EXR_ATTR_LIST_FILE_ORDER, i, &attribute)
        == EXR_ERR_SUCCESS)
      read_attribute (self->decoding->metadata, attribute);
}

static gboolean
check_chunk (const HlExrPart *self,
             exr_result_t result,
             const exr_chunk_info_t *chunk,
             GError **error)
{
  return hl_exr_check (self, result, error)
         && hl_decoding_need (self->decoding, chunk->data_offset, chunk->packed_size, error);
}

static gboolean
check_tiles (const HlExrPart *self, int part, int level_x, int level_y, GError **error)
{
  gint32 width = 0, height = 0, tile_width = 1, tile_height = 1;
  exr_chunk_info_t chunk;

  exr_get_level_sizes (self->context, part, level_x, level_y, &width, &height);
  exr_get_tile_sizes (self->context, part, level_x, level_y, &tile_width, &tile_height);
  for (int y = 0; (gint64) y * tile_height < height; y++)
    for (int x = 0; (gint64) x * tile_width < width; x++)
      if (!check_chunk (
              self, exr_read_tile_chunk_info (self->context, part, x, y, level_x, level_y, &chunk),
              &chunk, error))
        return FALSE;
  return TRUE;
}

/* Chunks may be stored in any order, so any of them may be the one that a cut has taken. */
static gboolean
check_whole (const HlExrPart *self, int part, GError **error)
{
  exr_attr_box2i_t window;
  exr_chunk_info_t chunk;
  gint32 rows = 1, n_x, n_y;

  if (exr_get_tile_levels (self->context, part, &n_x, &n_y) == EXR_ERR_SUCCESS)
    return check_tiles (self, part, 0, 0, error)
           && check_tiles (self, part, n_x - 1, n_y - 1, error);

  exr_get_data_window (self->context, part, &window);
  exr_get_scanlines_per_chunk (self->context, part, &rows);
  for (gint64 y = window.min.y; y <= window.max.y; y += MAX (rows, 1))
    if (!check_chunk (self, exr_read_scanline_chunk_info (self->context, part, (int) y, &chunk),
                      &chunk, error))
      return FALSE;
  return TRUE;
}

static gint64
measure (gint32 min, gint32 max)
{
  return (gint64) max - min + 1;
}

gboolean
hl_exr_decode (HlDecoding *self, GError **error)
{
  g_auto (HlExrPart) part = { .decoding = self };
  const exr_attr_box2i_t *stored = &part.stored, *shown = &part.shown;
  const exr_attr_chlist_t *list;
  exr_storage_t storage;
  gboolean halves;
  int n_parts;

  if (!open_part (&part, error)
      || !hl_image_check_size (measure (stored->min.x, stored->max.x),
                               measure (stored->min.y, stored->max.y), error)
      || !hl_exr_check (&part, exr_get_count (part.context, &n_parts), error)
      || !hl_exr_check (&part, exr_get_storage (part.context, 0, &storage), error)
      || !hl_exr_check (&part, exr_get_channels (part.context, 0, &list), error))
    return FALSE;
  if (storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED)
    return hl_fail_variant (error, "OpenEXR", _ ("it has deep data, with many samples a pixel"));
  if (!choose_channels (&part, list, &halves, error)
      || !hl_decoding_allocate_at_depth (self, measure (shown->min.x, shown->max.x),
                                         measure (shown->min.y, shown->max.y),
                                         find_depth (&part, list), error))
    return FALSE;
  for (int i = 0; i < n_parts; i++)
    if (!check_whole (&part, i, error))
      return FALSE;

  read_attributes (&part);
  if (n_parts > 1)
    self->metadata->extras |= HL_EXTRA_LAYERS;
  self->transfer = HL_TRANSFER_LINEAR;
  self->premultiplied = part.channels[3] >= 0;
  self->image->opaque = !self->premultiplied;
  for (gsize i = 0; self->image->opaque && i < hl_size_area (self->size); i++)
    hl_image_float_pixel (self->image, 0, 0)[4 * i + 3] = 1;
  if (!(halves ? hl_exr_read_halves (&part, error) : hl_exr_read_chunks (&part, error)))
    return FALSE;
  if (self->premultiplied)
    hl_exr_cover_emission (self);
  return TRUE;
}
