/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/formats/exr/hl-exr-pixels.h"

#include "io/codec/hl-bands.h"
#include "io/codec/hl-bytes.h"
#include "io/metadata/hl-memory-file.h"

#include <ImfCRgbaFile.h>
#include <glib/gi18n-lib.h>
#include <half.h>

/* A multiple of the rows that any compression packs together. */
#define HALVES_BAND_HEIGHT 256

typedef struct
{
  const HlExrPart *part;
  guint32 width, height;
  gboolean tiled;
} Chunks;

typedef struct
{
  const HlExrPart *part;
  const char *path;
} Halves;

gboolean
hl_exr_check (const HlExrPart *self, exr_result_t result, GError **error)
{
  if (result == EXR_ERR_SUCCESS)
    return TRUE;
  if (self->past_end)
    return hl_fail_cut_off (error);
  if (result == EXR_ERR_OUT_OF_MEMORY)
    return hl_fail_memory (error);
  if (result == EXR_ERR_FEATURE_NOT_IMPLEMENTED)
    return hl_fail_variant (error, "OpenEXR", _ ("layers with DWA compression"));
  return hl_fail_damaged (error, exr_get_default_error_message (result));
}

/* The image's pixel for the one at (@x, @y) in the data window, or NULL if it is not shown. */
static inline float *
find_pixel (const HlExrPart *part, gint64 x, gint64 y)
{
  const HlImage *image = part->decoding->image;

  x += (gint64) part->stored.min.x - part->shown.min.x;
  y += (gint64) part->stored.min.y - part->shown.min.y;
  return x >= 0 && y >= 0 && x < image->width && y < image->height
             ? hl_image_float_pixel (image, (int) x, (int) y)
             : NULL;
}

static gboolean
run_bands (const HlExrPart *self, HlBandFunc make, int band_height, gpointer data, GError **error)
{
  return hl_bands_run (&(HlBands){ .height = self->stored.max.y - self->stored.min.y + 1,
                                   .band_height = band_height,
                                   .make = make,
                                   .data = data,
                                   .progress = self->decoding->progress },
                       error);
}

static inline float
read_sample (const guint8 *row, gsize x, exr_pixel_type_t type)
{
  union
  {
    guint32 whole;
    float real;
  } sample;

  if (type == EXR_PIXEL_HALF)
    return imath_half_to_float ((guint16) hl_read_le (row + 2 * x, 2));
  sample.whole = hl_read_le (row + 4 * x, 4);
  return type == EXR_PIXEL_FLOAT ? sample.real : (float) sample.whole;
}

/* Each row holds one channel after the other. The library's own unpacking crashes in 3.1 if a
 * channel is left out. */
static exr_result_t
store_chunk (const HlExrPart *part, const exr_decode_pipeline_t *pipeline, int left, int top)
{
  const guint8 *row = pipeline->unpacked_buffer;
  guint64 remaining = pipeline->chunk.unpacked_size;

  for (int y = 0; y < pipeline->chunk.height; y++)
    for (int i = 0; i < pipeline->channel_count; i++)
      {
        const exr_coding_channel_info_t *channel = &pipeline->channels[i];
        const gsize length = (gsize) channel->width * (gsize) channel->bytes_per_element;

        if ((top + y) % channel->y_samples != 0)
          continue;
        if (row == NULL || length > remaining)
          return EXR_ERR_CORRUPT_CHUNK;
        for (int c = 0; c < 4; c++)
          for (int x = 0; part->channels[c] == i && x < channel->width; x++)
            {
              float *pixel = find_pixel (part, left + x, top + y);

              if (pixel != NULL)
                pixel[c] = read_sample (row, (gsize) x, channel->data_type);
            }
        row += length;
        remaining -= length;
      }
  return EXR_ERR_SUCCESS;
}

static exr_result_t
read_chunk (const Chunks *chunks, int left, int top)
{
  const HlExrPart *part = chunks->part;
  exr_decode_pipeline_t pipeline = { 0 };
  exr_chunk_info_t chunk;
  exr_result_t result =
      chunks->tiled
          ? exr_read_tile_chunk_info (part->context, 0, left / (int) chunks->width,
                                      top / (int) chunks->height, 0, 0, &chunk)
          : exr_read_scanline_chunk_info (part->context, 0, part->stored.min.y + top, &chunk);

  if (result == EXR_ERR_SUCCESS)
    result = exr_decoding_initialize (part->context, 0, &chunk, &pipeline);
  if (result == EXR_ERR_SUCCESS)
    result = exr_decoding_choose_default_routines (part->context, 0, &pipeline);
  pipeline.unpack_and_convert_fn = NULL;
  /* A chunk that would not shrink is stored as it is, which 3.1 overlooks for B44. */
  if (result == EXR_ERR_SUCCESS && chunk.packed_size == chunk.unpacked_size)
    pipeline.decompress_fn = NULL;
  if (result == EXR_ERR_SUCCESS)
    result = exr_decoding_run (part->context, 0, &pipeline);
  if (result == EXR_ERR_SUCCESS)
    result = store_chunk (part, &pipeline, left, top);
  exr_decoding_destroy (part->context, &pipeline);
  return result;
}

static gboolean
read_band_of_chunks (const HlBand *band, gpointer data, GError **error)
{
  const Chunks *chunks = data;
  const exr_attr_box2i_t *stored = &chunks->part->stored;

  for (int top = band->y; top < band->y + band->rows; top += (int) chunks->height)
    for (int left = 0; left <= stored->max.x - stored->min.x; left += (int) chunks->width)
      if (!hl_exr_check (chunks->part, read_chunk (chunks, left, top), error))
        return FALSE;
  return TRUE;
}

gboolean
hl_exr_read_chunks (const HlExrPart *self, GError **error)
{
  const int width = self->stored.max.x - self->stored.min.x + 1;
  Chunks chunks = { self, (guint32) width };
  exr_storage_t storage;
  gint32 rows = 0;

  exr_get_storage (self->context, 0, &storage);
  chunks.tiled = storage == EXR_STORAGE_TILED;
  if (!hl_exr_check (self,
                     chunks.tiled ? exr_get_tile_descriptor (self->context, 0, &chunks.width,
                                                             &chunks.height, NULL, NULL)
                                  : exr_get_scanlines_per_chunk (self->context, 0, &rows),
                     error))
    return FALSE;
  chunks.width = CLAMP (chunks.width, 1, HL_MAX_SIDE);
  rows = CLAMP (chunks.tiled ? (gint32) chunks.height : rows, 1, HL_MAX_SIDE);
  chunks.height = (guint32) rows;
  return run_bands (self, read_band_of_chunks,
                    rows * hl_count_parts (hl_bands_choose_height (width), rows), &chunks, error);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ImfInputFile, ImfCloseInputFile)

static gboolean
read_band_of_halves (const HlBand *band, gpointer data, GError **error)
{
  const Halves *halves = data;
  const HlExrPart *part = halves->part;
  const int width = part->stored.max.x - part->stored.min.x + 1;
  const int top = part->stored.min.y + band->y;
  g_autoptr (ImfInputFile) file = ImfOpenInputFile (halves->path);
  g_autofree ImfRgba *rows = g_new0 (ImfRgba, (gsize) width * (gsize) band->rows);
  /* It wants the address that the pixel (0, 0) would have. */
  const guintptr origin =
      (guintptr) rows - sizeof *rows * (guintptr) ((gint64) top * width + part->stored.min.x);

  if (file == NULL || !ImfInputSetFrameBuffer (file, (ImfRgba *) origin, 1, (gsize) width)
      || !ImfInputReadPixels (file, top, top + band->rows - 1))
    return hl_fail_damaged (error, _ ("the pixels cannot be decoded"));

  for (int i = 0; i < width * band->rows; i++)
    {
      const ImfHalf samples[] = { rows[i].r, rows[i].g, rows[i].b, rows[i].a };
      float *pixel = find_pixel (part, i % width, band->y + i / width);

      for (int c = 0; pixel != NULL && c < 4; c++)
        pixel[c] = imath_half_to_float (samples[c]);
    }
  return TRUE;
}

gboolean
hl_exr_read_halves (const HlExrPart *self, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (self->decoding->data, self->decoding->length);
  g_autoptr (HlMemoryFile) file = hl_memory_file_new (bytes, error);

  return file != NULL
         && run_bands (self, read_band_of_halves, HALVES_BAND_HEIGHT, &(Halves){ self, file->path },
                       error);
}
