/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-bytes.h"
#include "io/codec/hl-icc-profiles.h"
#include "io/formats/exr/hl-exr.h"

#include <glib/gi18n-lib.h>
#include <openexr.h>

/* As many as ZIP compression packs together. */
#define CHUNK_ROWS 16
/* Higher levels take several times as long on a photograph, for a few per cent. */
#define ZIP_LEVEL 2

typedef struct
{
  const HlEncoding *encoding;
  exr_context_t context;
  GOutputStream *file; /* in memory, since the table at its start is written last */
} Writer;

static void
clear_writer (Writer *self)
{
  exr_finish (&self->context);
  g_object_unref (self->file);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Writer, clear_writer)

static gboolean
check (exr_result_t result, GError **error)
{
  if (result == EXR_ERR_OUT_OF_MEMORY || result == EXR_ERR_WRITE_IO)
    return hl_fail_memory (error);
  return result == EXR_ERR_SUCCESS
         || hl_fail (error, HL_ERROR_FAILED, _ ("%s cannot compress the image (%s)"), "OpenEXR",
                     exr_get_default_error_message (result));
}

static int64_t
on_write (exr_const_context_t context,
          void *file,
          const void *data,
          uint64_t length,
          uint64_t offset,
          exr_stream_error_func_ptr_t fail)
{
  return g_seekable_seek (file, (goffset) offset, G_SEEK_SET, NULL, NULL)
                 && g_output_stream_write_all (file, data, length, NULL, NULL, NULL)
             ? (int64_t) length
             : -1;
}

/* Without this, it would print them. */
static void
on_error (exr_const_context_t context, exr_result_t result, const char *message)
{
}

/* In the order of hl_encoding_get_layout(). */
static const char *
list_channels (const HlEncoding *self)
{
  if (self->grey)
    return self->has_alpha ? "YA" : "Y";
  return self->has_alpha ? "RGBA" : "RGB";
}

static exr_result_t
write_primaries (const Writer *self, GBytes *profile)
{
  const HlPrimaries p = hl_icc_profile_get_primaries (profile);
  g_autoptr (GBytes) unless_srgb = hl_icc_profile_from_gamma (&p, 0);

  if (unless_srgb == NULL)
    return EXR_ERR_SUCCESS;
  return exr_attr_set_chromaticities (
      self->context, 0, "chromaticities",
      &(exr_attr_chromaticities_t){ (float) p.red.x, (float) p.red.y, (float) p.green.x,
                                    (float) p.green.y, (float) p.blue.x, (float) p.blue.y,
                                    (float) p.white.x, (float) p.white.y });
}

/* As darktable does: a "blob", which starts with its length. */
static exr_result_t
write_exif (const Writer *self, GBytes *block)
{
  g_autoptr (GByteArray) blob = g_byte_array_new ();

  if (block == NULL)
    return EXR_ERR_SUCCESS;
  hl_write_le (g_byte_array_set_size (blob, 4)->data, 4, (guint32) g_bytes_get_size (block));
  g_byte_array_append (blob, g_bytes_get_data (block, NULL), (guint) g_bytes_get_size (block));
  return exr_attr_set_user (self->context, 0, "exif", "blob", (gint32) blob->len, blob->data);
}

static exr_result_t
write_xmp (const Writer *self, GBytes *packet)
{
  g_autofree char *text =
      packet != NULL ? g_strndup (g_bytes_get_data (packet, NULL), g_bytes_get_size (packet))
                     : NULL;

  return text != NULL ? exr_attr_set_string (self->context, 0, "xmp", text) : EXR_ERR_SUCCESS;
}

static exr_result_t
write_comments (const Writer *self, const GArray *texts)
{
  g_autoptr (GString) all = g_string_new (NULL);

  for (guint i = 0; i < texts->len; i++)
    g_string_append_printf (all, "%s%s", i > 0 ? "\n" : "", g_array_index (texts, HlText, i).value);
  return all->len > 0 ? exr_attr_set_string (self->context, 0, "comments", all->str)
                      : EXR_ERR_SUCCESS;
}

static gboolean
write_header (Writer *self, GError **error)
{
  const HlEncoding *encoding = self->encoding;
  const HlMetadata *metadata = encoding->metadata;
  exr_context_initializer_t options = EXR_DEFAULT_CONTEXT_INITIALIZER;
  int part;

  options.error_handler_fn = on_error;
  options.user_data = self->file;
  options.write_fn = on_write;
  if (!check (exr_start_write (&self->context, "image", EXR_WRITE_FILE_DIRECTLY, &options), error)
      || !check (exr_add_part (self->context, NULL, EXR_STORAGE_SCANLINE, &part), error)
      || !check (exr_initialize_required_attr_simple (self->context, part, encoding->image->width,
                                                      encoding->image->height, EXR_COMPRESSION_ZIP),
                 error))
    return FALSE;
  for (const char *name = list_channels (encoding); *name != '\0'; name++)
    if (!check (
            exr_add_channel (self->context, part, (const char[]){ *name, '\0' },
                             encoding->depth == HL_DEPTH_HALF ? EXR_PIXEL_HALF : EXR_PIXEL_FLOAT,
                             EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1),
            error))
      return FALSE;
  return check (exr_set_zip_compression_level (self->context, part, ZIP_LEVEL), error)
         && check (write_primaries (self, metadata->icc_profile), error)
         && check (write_exif (self, metadata->exif), error)
         && check (write_xmp (self, metadata->xmp), error)
         && check (write_comments (self, metadata->texts), error)
         && check (exr_write_header (self->context), error);
}

/* With colour multiplied by alpha, as the format has it. */
static float *
get_rows (const HlEncoding *self, const HlBand *band)
{
  const HlLayout layout = hl_encoding_get_layout (self);
  const gsize n_channels = hl_layout_count_channels (layout);
  const gsize stride = n_channels * (gsize) self->image->width;
  float *rows = g_new (float, stride *(gsize) band->rows);

  for (int i = 0; i < band->rows; i++)
    hl_encoding_get_floats (self, band->y + i, layout, rows + (gsize) i * stride);
  for (gsize i = 0; self->has_alpha && i < stride * (gsize) band->rows; i += n_channels)
    for (gsize c = 0; c < n_channels - 1; c++)
      rows[i + c] *= rows[i + n_channels - 1];
  return rows;
}

/* Chunks are compressed in any order, and have to be written in theirs. */
static exr_result_t
keep_chunk (exr_encode_pipeline_t *pipeline)
{
  g_byte_array_append (pipeline->encoding_user_data, pipeline->compressed_buffer,
                       (guint) pipeline->compressed_bytes);
  return EXR_ERR_SUCCESS;
}

static gboolean
compress_chunk (const HlBand *band, gpointer data, GError **error)
{
  const Writer *self = data;
  const char *names = list_channels (self->encoding);
  g_autofree float *rows = get_rows (self->encoding, band);
  exr_encode_pipeline_t pipeline = { 0 };
  exr_chunk_info_t chunk;
  exr_result_t result = exr_write_scanline_chunk_info (self->context, 0, band->y, &chunk);

  if (result == EXR_ERR_SUCCESS)
    result = exr_encoding_initialize (self->context, 0, &chunk, &pipeline);
  for (int i = 0; result == EXR_ERR_SUCCESS && i < pipeline.channel_count; i++)
    {
      exr_coding_channel_info_t *channel = &pipeline.channels[i];

      channel->user_data_type = EXR_PIXEL_FLOAT;
      channel->user_bytes_per_element = sizeof *rows;
      channel->user_pixel_stride = pipeline.channel_count * (int) sizeof *rows;
      channel->user_line_stride = channel->user_pixel_stride * chunk.width;
      channel->encode_from_ptr = (guint8 *) (rows + strcspn (names, channel->channel_name));
    }
  if (result == EXR_ERR_SUCCESS)
    result = exr_encoding_choose_default_routines (self->context, 0, &pipeline);
  pipeline.yield_until_ready_fn = NULL;
  pipeline.write_fn = keep_chunk;
  pipeline.encoding_user_data = band->output;
  if (result == EXR_ERR_SUCCESS)
    result = exr_encoding_run (self->context, 0, &pipeline);
  exr_encoding_destroy (self->context, &pipeline);
  return check (result, error);
}

static gboolean
write_chunk (const HlBand *band, gpointer data, GError **error)
{
  const Writer *self = data;

  return check (
      exr_write_scanline_chunk (self->context, 0, band->y, band->output->data, band->output->len),
      error);
}

gboolean
hl_exr_encode (const HlEncoding *self, GError **error)
{
  g_auto (Writer) writer = { self,
                             .file = g_memory_output_stream_new (NULL, 0, g_try_realloc, g_free) };
  GMemoryOutputStream *file = G_MEMORY_OUTPUT_STREAM (writer.file);

  return write_header (&writer, error)
         && hl_bands_run (&(HlBands){ self->image->height, CHUNK_ROWS, compress_chunk, write_chunk,
                                      &writer, self->progress },
                          error)
         && check (exr_finish (&writer.context), error)
         && hl_encoding_write (self, g_memory_output_stream_get_data (file),
                               g_memory_output_stream_get_data_size (file), error);
}
