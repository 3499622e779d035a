/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/hl-load.h"

#include "io/codec/hl-decoding.h"
#include "io/codec/hl-orientation.h"
#include "io/codec/hl-profile.h"
#include "io/metadata/hl-exif.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

#define SIGNATURE_LENGTH ((gsize) 32)
#define READ_LENGTH ((gsize) 8 << 20)
#define LARGE_FILE ((gsize) 32 << 20)
#define MAX_DPI 65535

typedef int Descriptor;
G_DEFINE_AUTO_CLEANUP_FREE_FUNC (Descriptor, close, -1)

static gboolean (*const decoders[HL_N_FORMATS]) (HlDecoding *, GError **) = {
  [HL_FORMAT_BMP] = hl_bmp_decode,   [HL_FORMAT_PNG] = hl_png_decode,
  [HL_FORMAT_JPEG] = hl_jpeg_decode, [HL_FORMAT_TIFF] = hl_tiff_decode,
  [HL_FORMAT_WEBP] = hl_webp_decode, [HL_FORMAT_PNM] = hl_pnm_decode,
  [HL_FORMAT_GIF] = hl_gif_decode,
};

static const struct
{
  HlRemark remark;
  const char *text;
} remark_texts[] = {
  { HL_REMARK_DEPTH, N_ ("The file has more than 8 bits a channel; they were rounded to 8.") },
  { HL_REMARK_FRAMES, N_ ("The file has several frames or pages; only the first was opened.") },
  { HL_REMARK_CMYK, N_ ("The file’s CMYK colours were converted to sRGB.") },
  { HL_REMARK_PROFILE, N_ ("The file’s colour profile cannot be used; colours may be off.") },
  { HL_REMARK_EXIF, N_ ("The file’s EXIF data cannot be read and was dropped.") },
  { HL_REMARK_STRAY_DATA, N_ ("The file has stray data among its pixels, and may be damaged.") },
};

static const HlFormat *
recognise (GBytes *bytes, GError **error)
{
  const HlFormat *format = hl_format_for_content (bytes);

  if (g_bytes_get_size (bytes) == 0)
    hl_fail (error, HL_ERROR_DAMAGED, _ ("The file is empty"));
  else if (format == NULL)
    hl_fail (error, HL_ERROR_UNSUPPORTED,
             _ ("It is not an image in BMP, PNG, JPEG, TIFF, WebP, GIF or PNM format"));
  return format;
}

static GStrv
describe_remarks (guint remarks)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint i = 0; i < G_N_ELEMENTS (remark_texts); i++)
    if (remarks & remark_texts[i].remark)
      g_strv_builder_add (builder, _ (remark_texts[i].text));
  return g_strv_builder_end (builder);
}

/* Formats that count whole pixels a metre can only come close to 300 an inch. */
static double
tidy_dpi (double dpi)
{
  return fabs (dpi - round (dpi)) < 1 / HL_INCHES_PER_METRE ? round (dpi) : dpi;
}

static HlPicture *
decode (GBytes *bytes, const HlProgress *progress, GError **error)
{
  const HlFormat *format = recognise (bytes, error);
  g_auto (HlDecoding) decoding = { .progress = progress };
  HlPicture *self;

  decoding.data = g_bytes_get_data (bytes, &decoding.length);
  if (format == NULL || !decoders[format->id](&decoding, error))
    return NULL;
  hl_profile_settle (&decoding);
  hl_exif_settle (&decoding);
  if (!hl_orientation_apply (&decoding, error) || !hl_progress_update (progress, 1, error))
    return NULL;

  self = g_new0 (HlPicture, 1);
  self->image = g_steal_pointer (&decoding.image);
  self->image->opaque = self->image->opaque || hl_image_scan_opaque (self->image);
  self->format = format;
  self->remarks = describe_remarks (decoding.remarks);
  self->metadata = hl_metadata_new ();
  self->metadata->profile = g_steal_pointer (&decoding.profile);
  self->metadata->exif = g_steal_pointer (&decoding.exif);
  self->metadata->had_xmp = decoding.has_xmp;
  if (decoding.x_dpi >= 1 && decoding.x_dpi <= MAX_DPI && decoding.y_dpi >= 1
      && decoding.y_dpi <= MAX_DPI)
    {
      self->metadata->x_dpi = tidy_dpi (decoding.x_dpi);
      self->metadata->y_dpi = tidy_dpi (decoding.y_dpi);
    }
  return self;
}

static gboolean
fail_system (GError **error)
{
  int code = errno;

  return hl_fail_errno (error, code, code == EISDIR ? _ ("It is a folder") : NULL);
}

/* Refuses an image past the limits from its header alone. Only this glance uses a mapping, since a
 * mapped file that shrinks or is unplugged takes the process with it. */
static gboolean
check_size (int fd, const HlFormat *format, GError **error)
{
  g_autoptr (GMappedFile) mapped = g_mapped_file_new_from_fd (fd, FALSE, NULL);
  g_auto (HlDecoding) decoding = { .size_only = TRUE };
  g_autoptr (GError) verdict = NULL;

  if (mapped == NULL || g_mapped_file_get_length (mapped) < SIGNATURE_LENGTH)
    return TRUE;
  decoding.data = (const guint8 *) g_mapped_file_get_contents (mapped);
  decoding.length = g_mapped_file_get_length (mapped);
  decoders[format->id](&decoding, &verdict);
  if (!g_error_matches (verdict, HL_ERROR, HL_ERROR_TOO_LARGE))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&verdict));
  return FALSE;
}

/* Reads on until there are @capacity bytes, or the file ends. */
static gboolean
read_up_to (int fd,
            guint8 **data,
            gsize *length,
            gsize capacity,
            const HlProgress *progress,
            GError **error)
{
  guint8 *grown = g_try_realloc (*data, capacity);
  gssize count = -1;

  if (grown == NULL)
    return hl_fail_memory (error);
  *data = grown;
  while (*length < capacity && count != 0)
    {
      if (!hl_progress_update (progress, 0, error))
        return FALSE;
      count =
          TEMP_FAILURE_RETRY (read (fd, grown + *length, MIN (capacity - *length, READ_LENGTH)));
      if (count < 0)
        return fail_system (error);
      *length += (gsize) count;
    }
  return TRUE;
}

/* Looks before it reads, so that a film or a huge image is refused at once. Pipes work too. */
static GBytes *
read_image_file (const char *path, const HlProgress *progress, GError **error)
{
  g_auto (Descriptor) fd = open (path, O_RDONLY | O_CLOEXEC);
  g_autofree guint8 *data = NULL;
  g_autoptr (GBytes) signature = NULL;
  gsize length = 0, capacity = SIGNATURE_LENGTH;
  const HlFormat *format;
  struct stat status;

  if (fd < 0 || fstat (fd, &status) != 0)
    {
      fail_system (error);
      return NULL;
    }
  if (!read_up_to (fd, &data, &length, capacity, progress, error))
    return NULL;
  signature = g_bytes_new (data, length);
  format = recognise (signature, error);
  if (format == NULL || ((gsize) status.st_size > LARGE_FILE && !check_size (fd, format, error)))
    return NULL;

  while (length == capacity)
    {
      capacity = MAX (2 * capacity, (gsize) status.st_size + 1);
      if (!read_up_to (fd, &data, &length, capacity, progress, error))
        return NULL;
    }
  return g_bytes_new_take (g_steal_pointer (&data), length);
}

static HlPicture *
name_failure (HlPicture *picture, const char *name, GError **error)
{
  if (picture == NULL)
    g_prefix_error (error, _ ("Cannot open “%s”: "), name);
  return picture;
}

HlPicture *
hl_load_file (const char *path, const HlProgress *progress, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GBytes) bytes = read_image_file (path, progress, error);

  return name_failure (bytes != NULL ? decode (bytes, progress, error) : NULL, name, error);
}

HlPicture *
hl_load_bytes (GBytes *bytes, const char *name, const HlProgress *progress, GError **error)
{
  return name_failure (decode (bytes, progress, error), name, error);
}

void
hl_picture_free (HlPicture *self)
{
  hl_image_unref (self->image);
  hl_metadata_unref (self->metadata);
  g_strfreev (self->remarks);
  g_free (self);
}
