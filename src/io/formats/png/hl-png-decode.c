/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/formats/png/hl-png.h"

#include "io/codec/hl-bytes.h"

#include <png.h>

typedef struct
{
  HlDecoding *decoding;
  png_structp png;
  png_infop info;
  gsize position;
  GError *error;
} Reader;

static void
on_error (png_structp png, png_const_charp message)
{
  hl_fail_damaged (&((Reader *) png_get_error_ptr (png))->error, message);
  png_longjmp (png, 1);
}

/* Warnings are about chunks that libpng has passed over. Those that matter are missed later. */
static void
on_warning (png_structp png, png_const_charp message)
{
  g_debug ("libpng: %s", message);
}

static void
on_read (png_structp png, png_bytep to, size_t length)
{
  Reader *self = png_get_io_ptr (png);

  if (!hl_decoding_need (self->decoding, self->position, length, &self->error))
    png_longjmp (png, 1);
  memcpy (to, self->decoding->data + self->position, length);
  self->position += length;
}

static void
read_metadata (Reader *self)
{
  HlDecoding *decoding = self->decoding;
  png_charp name;
  png_bytep profile;
  png_uint_32 profile_length;
  int method;

  if (png_get_iCCP (self->png, self->info, &name, &method, &profile, &profile_length))
    decoding->metadata->icc_profile = g_bytes_new (profile, profile_length);
  hl_png_read_chunks (decoding);
  decoding->metadata->grey = !(png_get_color_type (self->png, self->info) & PNG_COLOR_MASK_COLOR);
  decoding->paletted = png_get_color_type (self->png, self->info) == PNG_COLOR_TYPE_PALETTE;
  decoding->facts.x_dpi = png_get_x_pixels_per_meter (self->png, self->info) / HL_INCHES_PER_METRE;
  decoding->facts.y_dpi = png_get_y_pixels_per_meter (self->png, self->info) / HL_INCHES_PER_METRE;
}

/* Sixteen-bit samples gather in the front half of their row until the last pass. From its end
 * backwards, no float overwrites a sample that is still to come. */
static void
widen_row (guint8 *row, gsize count)
{
  for (gsize i = count; i-- > 0;)
    ((float *) row)[i] = (float) hl_read_be (row + 2 * i, 2) / G_MAXUINT16;
}

static gboolean
read_pixels (Reader *self)
{
  HlImage *image = self->decoding->image;
  int n_rows;

  image->opaque = !(png_get_color_type (self->png, self->info) & PNG_COLOR_MASK_ALPHA)
                  && !png_get_valid (self->png, self->info, PNG_INFO_tRNS);
  png_set_expand (self->png);
  png_set_gray_to_rgb (self->png);
  png_set_add_alpha (self->png, 0xffff, PNG_FILLER_AFTER);
  n_rows = png_set_interlace_handling (self->png) * image->height;
  png_read_update_info (self->png, self->info);

  for (int i = 0; i < n_rows; i++)
    {
      guint8 *row = hl_image_address (image, 0, i % image->height);

      if (i % 64 == 0
          && !hl_progress_update (self->decoding->progress, (double) i / n_rows, &self->error))
        return FALSE;
      png_read_row (self->png, row, NULL);
      if (image->type == HL_PIXELS_FLOATS && i >= n_rows - image->height)
        widen_row (row, 4 * (gsize) image->width);
    }
  return TRUE;
}

/* By the last row, libpng has verified the checksums of all the pixels. What follows them is not
 * read, so a file that only lacks its end marker still opens. */
static gboolean
read_file (Reader *self)
{
  if (setjmp (png_jmpbuf (self->png)))
    return FALSE;
  png_set_read_fn (self->png, self, on_read);
  png_set_user_limits (self->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_chunk_malloc_max (self->png, HL_PNG_MAX_CHUNK_LENGTH);
  png_set_option (self->png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
  /* These are read elsewhere, and a quarrel among the colour chunks would cost the profile. */
  png_set_keep_unknown_chunks (self->png, PNG_HANDLE_CHUNK_NEVER,
                               (png_const_bytep) "cHRM\0gAMA\0sRGB\0iTXt\0tEXt\0zTXt", 6);
  png_read_info (self->png, self->info);
  if (!hl_decoding_allocate_at_depth (self->decoding, png_get_image_width (self->png, self->info),
                                      png_get_image_height (self->png, self->info),
                                      hl_depth_for_bits (png_get_bit_depth (self->png, self->info)),
                                      &self->error))
    return FALSE;
  read_metadata (self);
  return read_pixels (self);
}

gboolean
hl_png_decode (HlDecoding *self, GError **error)
{
  Reader reader = { .decoding = self };
  gboolean ok;

  reader.png = png_create_read_struct (PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning);
  reader.info = png_create_info_struct (reader.png);
  ok = reader.info != NULL ? read_file (&reader) : hl_fail_memory (&reader.error);
  if (!ok)
    g_propagate_error (error, reader.error);
  png_destroy_read_struct (&reader.png, &reader.info, NULL);
  return ok;
}
