/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/formats/jpeg/hl-jpeg.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

/* Real files have about ten. Each costs a pass over the image, however short it is. */
#define MAX_SCANS 500
/* Some cameras pad their data with a few bytes. */
#define MAX_PADDING 16

typedef struct
{
  struct jpeg_decompress_struct codec;
  HlJpegErrors errors;
  struct jpeg_progress_mgr monitor;
  HlDecoding *decoding;
  GError *error; /* if it is not libjpeg's own */
  gboolean ran_out;
  gboolean may_lack_end; /* libjpeg would notice if more than the end marker were missing */
  double reported;
} Reader;

/* libjpeg only warns of lost data, and paints the rest grey. */
static void
on_message (j_common_ptr codec, int level)
{
  Reader *self = (Reader *) codec;

  switch (level < 0 ? codec->err->msg_code : JMSG_NOMESSAGE)
    {
    case JWRN_JPEG_EOF:
      self->ran_out = TRUE;
      if (!self->may_lack_end)
        hl_jpeg_escape (codec);
      break;
    case JWRN_EXTRANEOUS_DATA:
      if (self->decoding->image != NULL && codec->err->msg_parm.i[0] > MAX_PADDING)
        self->decoding->remarks |= HL_REMARK_STRAY_DATA;
      break;
    case JWRN_BOGUS_ICC:
      self->decoding->remarks |= HL_REMARK_PROFILE;
      break;
    case JWRN_ARITH_BAD_CODE:
    case JWRN_HIT_MARKER:
    case JWRN_HUFF_BAD_CODE:
    case JWRN_MUST_RESYNC:
      hl_jpeg_escape (codec);
    default:
      break;
    }
}

static void
on_progress (j_common_ptr codec)
{
  Reader *self = (Reader *) codec;
  const struct jpeg_progress_mgr *at = &self->monitor;
  double fraction = (at->completed_passes + (double) at->pass_counter / (double) at->pass_limit)
                    / at->total_passes;

  if (self->codec.input_scan_number > MAX_SCANS)
    hl_fail_damaged (&self->error, _ ("it has too many scans"));
  else if (fraction >= self->reported + 0.01)
    hl_progress_update (self->decoding->progress, self->reported = fraction, &self->error);
  if (self->error != NULL)
    hl_jpeg_escape (codec);
}

/* Where the two chroma channels differ, the finer step counts. */
static void
read_tables (const struct jpeg_decompress_struct *codec, HlMetadata *metadata)
{
  for (int c = 0; c < codec->num_components; c++)
    {
      const JQUANT_TBL *table = codec->comp_info[c].quant_table;
      guint16 *steps = metadata->jpeg_tables[c > 0];

      for (int i = 0; table != NULL && i < HL_JPEG_TABLE_LENGTH; i++)
        steps[i] = c > 1 ? MIN (steps[i], table->quantval[i]) : table->quantval[i];
    }
}

static void
read_metadata (Reader *self)
{
  HlDecoding *decoding = self->decoding;
  double scale = self->codec.density_unit == 1 ? 1 : self->codec.density_unit == 2 ? 2.54 : 0;
  JOCTET *profile;
  unsigned int length;

  decoding->facts.x_dpi = scale * self->codec.X_density;
  decoding->facts.y_dpi = scale * self->codec.Y_density;
  if (jpeg_read_icc_profile (&self->codec, &profile, &length))
    decoding->metadata->icc_profile = g_bytes_new_with_free_func (profile, length, free, profile);
  hl_jpeg_read_markers (&self->codec, decoding->metadata);
}

static void
read_pixels (Reader *self)
{
  struct jpeg_decompress_struct *codec = &self->codec;
  HlImage *image = self->decoding->image;

  self->decoding->inks = codec->num_components == 4;
  self->decoding->metadata->grey = codec->num_components == 1;
  self->may_lack_end = !jpeg_has_multiple_scans (codec) && !codec->arith_code;
  codec->out_color_space = self->decoding->inks ? JCS_CMYK : JCS_EXT_RGBA;
  codec->progress = &self->monitor;
  jpeg_start_decompress (codec);
  while (codec->output_scanline < codec->output_height)
    {
      JSAMPROW rows[16];
      JDIMENSION count = MIN (G_N_ELEMENTS (rows), codec->output_height - codec->output_scanline);

      for (JDIMENSION i = 0; i < count; i++)
        rows[i] = hl_image_pixel (image, 0, (int) (codec->output_scanline + i));
      jpeg_read_scanlines (codec, rows, count);
    }

  image->opaque = TRUE;
  /* Every CMYK file in use follows Adobe in storing 255 for no ink. */
  if (self->decoding->inks)
    for (gsize i = 0, length = hl_image_get_byte_count (image); i < length; i++)
      image->pixels[i] ^= 255;
}

static gboolean
read_file (Reader *self)
{
  if (setjmp (self->errors.escape))
    return FALSE;
  jpeg_create_decompress (&self->codec);
  jpeg_mem_src (&self->codec, self->decoding->data, self->decoding->length);
  hl_jpeg_keep_markers (&self->codec);
  jpeg_read_header (&self->codec, TRUE);
  if (!hl_decoding_allocate (self->decoding, self->codec.image_width, self->codec.image_height,
                             &self->error))
    return FALSE;
  read_metadata (self);
  read_pixels (self);
  read_tables (&self->codec, self->decoding->metadata);
  return TRUE;
}

/* The pixels are complete by now, but what follows them can show that they were misread. */
static void
read_rest (Reader *self)
{
  self->codec.progress = NULL;
  if (setjmp (self->errors.escape))
    self->decoding->remarks |= HL_REMARK_STRAY_DATA;
  else
    jpeg_finish_decompress (&self->codec);
  self->decoding->metadata->extras |=
      hl_jpeg_find_extras (self->codec.src->next_input_byte, self->codec.src->bytes_in_buffer);
}

static void
explain (Reader *self, GError **error)
{
  int code = self->errors.manager.msg_code;
  char message[JMSG_LENGTH_MAX];

  self->errors.manager.format_message ((j_common_ptr) &self->codec, message);
  if (self->error != NULL)
    g_propagate_error (error, self->error);
  else if (self->ran_out)
    hl_fail_cut_off (error);
  else if (code == JERR_OUT_OF_MEMORY)
    hl_fail_memory (error);
  else if (code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED
           || code == JERR_CONVERSION_NOTIMPL)
    hl_fail_variant (error, "JPEG", message);
  else if (code != JERR_IMAGE_TOO_BIG
           || hl_image_check_size (self->codec.image_width, self->codec.image_height, error))
    hl_fail_damaged (error, message);
}

gboolean
hl_jpeg_decode (HlDecoding *self, GError **error)
{
  Reader reader = { .decoding = self, .monitor.progress_monitor = on_progress };
  gboolean ok;

  reader.codec.err = hl_jpeg_errors_init (&reader.errors);
  reader.codec.err->emit_message = on_message;
  ok = read_file (&reader);
  if (ok)
    read_rest (&reader);
  else
    explain (&reader, error);
  jpeg_destroy_decompress (&reader.codec);
  return ok;
}
