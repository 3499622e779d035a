/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Any file is either refused in words, or opens to a picture that can be saved and read back. */

#include "fuzz-target.h"
#include "io/codec/hl-boxes.h"
#include "io/formats/heif/hl-heif.h"
#include "io/hl-load.h"
#include "io/hl-save.h"

#define MAX_FUZZED_PIXELS 16384

gboolean __real_hl_image_check_size (gint64 width, gint64 height, GError **error);
gboolean __wrap_hl_image_check_size (gint64 width, gint64 height, GError **error);

/* The linker puts this in the real check's place. Large images only make a run slow. */
gboolean
__wrap_hl_image_check_size (gint64 width, gint64 height, GError **error)
{
  return __real_hl_image_check_size (width, height, error)
         && (width * height <= MAX_FUZZED_PIXELS
             || hl_fail (error, HL_ERROR_TOO_LARGE, "Too large to fuzz"));
}

static void
check_saving (const HlPicture *picture, const HlFormat *format)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) saved = hl_save_bytes (
      picture->image, format, &(HlSaveOptions){ .metadata = picture->metadata }, &error);
  g_autoptr (HlPicture) again = saved != NULL ? hl_load_bytes (saved, "saved", NULL, &error) : NULL;

  g_assert_no_error (error);
  g_assert_false (again->metadata->has_location);
  if (picture->image->opaque && picture->image->type == HL_PIXELS_BYTES
      && format != &hl_format_jpeg)
    g_assert_cmpmem (again->image->pixels, hl_image_get_byte_count (again->image),
                     picture->image->pixels, hl_image_get_byte_count (picture->image));
}

static void
check_floats (const HlImage *image)
{
  const float *values = hl_image_float_pixel (image, 0, 0);

  for (gsize i = 0; i < 4 * hl_size_area (hl_image_get_size (image)); i++)
    g_assert_true (i % 4 == 3 ? values[i] >= 0 && values[i] <= 1 : isfinite (values[i]));
}

static gboolean
has_metadata (const HlMetadata *metadata)
{
  return metadata->exif != NULL || metadata->xmp != NULL || metadata->photoshop != NULL
         || metadata->icc_profile != NULL || metadata->texts->len > 0;
}

/* What Halation reads of HEIC, AVIF and JPEG XL by itself, which needs none of their libraries. */
static void
check_boxes (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) joined = hl_heif_join_associations (data, size);
  g_auto (HlDecoding) decoding = hl_decoding_start (g_bytes_get_data (joined, NULL), size, NULL);

  g_assert_cmpuint (g_bytes_get_size (joined), ==, size);
  g_assert_cmpint (hl_boxes_check_whole (decoding.data, size, NULL), ==,
                   hl_boxes_check_whole (data, size, NULL));
  hl_heif_survey (&decoding, NULL);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (HlPicture) picture = NULL;

  /* Anything else is the desktop's to tell and to read, which would take half of the time. */
  if (hl_format_for_content (data, size) == NULL)
    return 0;

  check_boxes (data, size);
  picture = hl_load_bytes (bytes, "input", NULL, &error);
  g_assert_true ((picture == NULL) != (error == NULL));
  if (picture == NULL)
    {
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      return 0;
    }
  g_assert_cmpint (picture->image->opaque, ==, hl_image_scan_opaque (picture->image));
  if (picture->image->type == HL_PIXELS_FLOATS)
    check_floats (picture->image);
  if (has_metadata (picture->metadata) || picture->image->type == HL_PIXELS_FLOATS)
    check_saving (picture, size % 3 == 0   ? &hl_format_tiff
                           : size % 3 == 1 ? &hl_format_png
                                           : &hl_format_jpeg);
  return 0;
}
