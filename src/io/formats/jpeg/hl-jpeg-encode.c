/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* libjpeg uses one core. So each band is compressed as a file of its own, with the standard Huffman
 * tables, and their data is joined with restart markers. The result is an ordinary baseline JPEG
 * with the very pixels that one pass would give. */

#include "io/codec/hl-bytes.h"
#include "io/formats/jpeg/hl-jpeg.h"

#include <math.h>

#define FULL_CHROMA_QUALITY 90
#define FIRST_OUTPUT_LENGTH (1 << 18)
#define MARKER_FRAME 0xc0
#define MARKER_SCAN 0xda

typedef struct
{
  struct jpeg_compress_struct codec;
  HlJpegErrors errors;
  struct jpeg_destination_mgr destination;
  const HlEncoding *encoding;
  const HlBand *band;
  guint8 *row;
} Writer;

static boolean
grow_output (j_compress_ptr codec)
{
  GByteArray *output = ((Writer *) codec)->band->output;
  guint used = output->len;

  g_byte_array_set_size (output, MAX (2 * used, FIRST_OUTPUT_LENGTH));
  codec->dest->next_output_byte = output->data + used;
  codec->dest->free_in_buffer = output->len - used;
  return TRUE;
}

static void
start_output (j_compress_ptr codec)
{
  grow_output (codec);
}

static void
finish_output (j_compress_ptr codec)
{
  GByteArray *output = ((Writer *) codec)->band->output;

  g_byte_array_set_size (output, output->len - (guint) codec->dest->free_in_buffer);
}

/* No step gets coarser than the source's. */
static void
refine_tables (j_compress_ptr codec, const HlMetadata *source)
{
  for (int t = 0; t < 2; t++)
    for (int i = 0; i < HL_JPEG_TABLE_LENGTH; i++)
      if (source->jpeg_tables[t][i] > 0)
        codec->quant_tbl_ptrs[t]->quantval[i] =
            MIN (codec->quant_tbl_ptrs[t]->quantval[i], source->jpeg_tables[t][i]);
}

static void
configure (Writer *self)
{
  const HlEncoding *encoding = self->encoding;
  struct jpeg_compress_struct *codec = &self->codec;
  int sampling = encoding->grey || encoding->quality >= FULL_CHROMA_QUALITY ? 1 : 2;
  int band_height = hl_bands_choose_height (encoding->image->width);

  codec->dest = &self->destination;
  codec->image_width = (JDIMENSION) encoding->image->width;
  codec->image_height = (JDIMENSION) self->band->rows;
  codec->input_components = encoding->grey ? 1 : 4;
  codec->in_color_space = encoding->grey ? JCS_GRAYSCALE : JCS_EXT_RGBX;
  jpeg_set_defaults (codec);
  jpeg_set_quality (codec, encoding->quality, TRUE);
  if (encoding->source != NULL)
    refine_tables (codec, encoding->source);
  codec->comp_info[0].h_samp_factor = codec->comp_info[0].v_samp_factor = sampling;
  if (encoding->image->height > band_height)
    codec->restart_in_rows = band_height / (DCTSIZE * sampling);
  if (encoding->metadata->x_dpi > 0)
    {
      codec->density_unit = 1;
      codec->X_density = (UINT16) lround (encoding->metadata->x_dpi);
      codec->Y_density = (UINT16) lround (encoding->metadata->y_dpi);
    }
}

static gboolean
compress (Writer *self)
{
  GBytes *profile = self->encoding->metadata->icc_profile;

  if (setjmp (self->errors.escape))
    return FALSE;
  jpeg_create_compress (&self->codec);
  configure (self);
  jpeg_start_compress (&self->codec, TRUE);
  if (self->band->y == 0 && profile != NULL)
    jpeg_write_icc_profile (&self->codec, g_bytes_get_data (profile, NULL),
                            (guint) g_bytes_get_size (profile));
  for (int i = 0; i < self->band->rows; i++)
    {
      hl_encoding_get_row (self->encoding, self->band->y + i,
                           self->encoding->grey ? HL_LAYOUT_GREY : HL_LAYOUT_RGBA, self->row);
      jpeg_write_scanlines (&self->codec, &self->row, 1);
    }
  jpeg_finish_compress (&self->codec);
  return TRUE;
}

static gboolean
make_band (const HlBand *band, gpointer data, GError **error)
{
  const HlEncoding *encoding = data;
  g_autofree guint8 *row = g_malloc_n ((gsize) encoding->image->width, 4);
  Writer writer = {
    .destination = { .init_destination = start_output,
                     .empty_output_buffer = grow_output,
                     .term_destination = finish_output },
    .encoding = encoding,
    .band = band,
    .row = row,
  };
  char message[JMSG_LENGTH_MAX];
  gboolean ok;

  writer.codec.err = hl_jpeg_errors_init (&writer.errors);
  ok = compress (&writer);
  if (!ok)
    {
      writer.codec.err->format_message ((j_common_ptr) &writer.codec, message);
      hl_fail (error, HL_ERROR_FAILED, "%s", message);
    }
  jpeg_destroy_compress (&writer.codec);
  return ok;
}

static guint8 *
skip_segment (guint8 *segment)
{
  return segment + 2 + hl_read_be (segment + 2, 2);
}

/* @file is libjpeg's own work, so the marker is there. */
static guint8 *
find_segment (guint8 *file, guint8 marker)
{
  guint8 *at = file + 2;

  while (at[1] != marker)
    at = skip_segment (at);
  return at;
}

/* The markers go after the JFIF one, which is the first of @file. */
static gboolean
write_head (const HlEncoding *encoding, guint8 *file, GError **error)
{
  g_autoptr (GBytes) markers = hl_jpeg_make_markers (encoding->metadata);

  hl_write_be (find_segment (file, MARKER_FRAME) + 5, 2, (guint32) encoding->image->height);
  return hl_encoding_write (encoding, file, (gsize) (skip_segment (file + 2) - file), error)
         && (g_bytes_get_size (markers) == 0
             || hl_encoding_write (encoding, g_bytes_get_data (markers, NULL),
                                   g_bytes_get_size (markers), error));
}

static gboolean
take_band (const HlBand *band, gpointer data, GError **error)
{
  const HlEncoding *encoding = data;
  const HlImage *image = encoding->image;
  guint8 *start = band->output->data, *end = start + band->output->len;

  if (band->y == 0 && !write_head (encoding, start, error))
    return FALSE;
  start = skip_segment (band->y == 0 ? start + 2 : find_segment (start, MARKER_SCAN));
  if (band->y + band->rows < image->height)
    end[-1] = (guint8) (JPEG_RST0 + band->y / band->rows % 8);
  return hl_encoding_write (encoding, start, (gsize) (end - start), error);
}

gboolean
hl_jpeg_encode (const HlEncoding *self, GError **error)
{
  return hl_encoding_run_bands (self, make_band, take_band, (gpointer) self, error);
}
