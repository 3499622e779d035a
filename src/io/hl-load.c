/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/hl-load.h"

#include "io/codec/hl-colours.h"
#include "io/codec/hl-decoding.h"
#include "io/codec/hl-orientation.h"
#include "io/formats/hl-desktop.h"
#include "io/metadata/hl-exif.h"
#include "io/metadata/hl-xmp.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

/* Enough to tell any format that the desktop knows. */
#define FIRST_READ_LENGTH ((gsize) 4096)
#define READ_LENGTH ((gsize) 8 << 20)
#define LARGE_FILE ((gsize) 32 << 20)
#define MAX_DPI 65535
/* Raw formats that not every desktop has a type for. */
#define RARE_RAW_NAMES "\\.(3fr|erf|fff|iiq|mef|mos|rwl|srw)$"

typedef int Descriptor;
G_DEFINE_AUTO_CLEANUP_FREE_FUNC (Descriptor, close, -1)

static const struct
{
  HlRemark remark;
  const char *text;
} remark_texts[] = {
  { HL_REMARK_CMYK, N_ ("The file’s CMYK colours were converted to sRGB.") },
  { HL_REMARK_PROFILE, N_ ("The file’s colour profile cannot be used; colours may be off.") },
  { HL_REMARK_EXIF, N_ ("The file’s EXIF data cannot be read and was dropped.") },
  { HL_REMARK_XMP,
    N_ ("The file’s XMP data cannot be read, or has too many properties, and was dropped.") },
  { HL_REMARK_TEXT, N_ ("Some of the file’s text cannot be read and was dropped.") },
  { HL_REMARK_STRAY_DATA, N_ ("The file has stray data among its pixels, and may be damaged.") },
  { HL_REMARK_EMISSION,
    N_ ("The file has light where it is transparent; its alpha was raised to show that light.") },
};

static char *
guess_type (const guint8 *data, gsize length, const char *name)
{
  /* GLib leaks its tables if it first looks up these folders after a guess. */
  g_content_type_get_mime_dirs ();
  return g_content_type_guess (name, data, MIN (length, FIRST_READ_LENGTH), NULL);
}

/* Most raw formats are known by their extension, since they start like TIFF. */
static gboolean
is_raw (const guint8 *data, gsize length, const char *name)
{
  g_autofree char *type = guess_type (data, length, name);

  return g_content_type_is_a (type, "image/x-dcraw")
         || (name != NULL && g_regex_match_simple (RARE_RAW_NAMES, name, G_REGEX_CASELESS, 0));
}

/* Some of these formats, such as TGA, have no signature, so the name is asked first. */
static const HlFormat *
find_desktop_format (const guint8 *data, gsize length, const char *name)
{
  g_autofree char *by_name = guess_type (data, length, name);
  g_autofree char *by_content = guess_type (data, length, NULL);
  const HlFormat *format = hl_desktop_find_format (by_name);

  return format != NULL ? format : hl_desktop_find_format (by_content);
}

static void
refuse_unknown (const guint8 *data, gsize length, GError **error)
{
  g_autofree char *type = guess_type (data, length, NULL);
  g_autofree char *description = g_content_type_get_description (type);
  g_autoptr (GString) known = g_string_new (NULL);

  for (const HlFormat *const *format = hl_format_list (); *format != NULL; format++)
    if ((*format)->decode != NULL)
      g_string_append_printf (known, "%s%s", known->len > 0 ? ", " : "", (*format)->title);
  if (g_content_type_is_unknown (type))
    hl_fail (error, HL_ERROR_UNSUPPORTED, _ ("It is not an image in one of these formats: %s"),
             known->str);
  else
    /* Translators: a kind of file such as “PDF document”, then a list of formats. */
    hl_fail (error, HL_ERROR_UNSUPPORTED,
             _ ("Its format is “%s”. It is not an image in one of these formats: %s"), description,
             known->str);
}

static const HlFormat *
recognise (const guint8 *data, gsize length, const char *name, GError **error)
{
  const HlFormat *format = hl_format_for_content (data, length);

  if (length == 0)
    hl_fail (error, HL_ERROR_DAMAGED, _ ("The file is empty"));
  else if ((format == NULL || format == &hl_format_tiff) && is_raw (data, length, name))
    hl_fail_raw (error);
  else if (format == NULL && (format = find_desktop_format (data, length, name)) == NULL)
    refuse_unknown (data, length, error);
  else if (hl_format_check_built (format, error))
    return format;
  return NULL;
}

/* A file's name may suggest another format, so a refusal states the real one. */
static gboolean
run_decoder (const HlFormat *format, HlDecoding *decoding, GError **error)
{
  g_autoptr (GError) cause = NULL;

  decoding->format = format;
  if (format->decode (decoding, &cause))
    return TRUE;
  if (g_error_matches (cause, HL_ERROR, HL_ERROR_DAMAGED)
      || g_error_matches (cause, HL_ERROR, HL_ERROR_TOO_LARGE))
    /* Translators: what is wrong with a file, then a format such as PNG. */
    return hl_fail (error, cause->code, _ ("%s. Its format is %s"), cause->message, format->title);
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

static GStrv
describe_remarks (const HlDecoding *decoding)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint i = 0; i < G_N_ELEMENTS (remark_texts); i++)
    if (decoding->remarks & remark_texts[i].remark)
      g_strv_builder_add (builder, _ (remark_texts[i].text));
  if (decoding->metadata->extras & HL_EXTRA_PAGES)
    g_strv_builder_add (builder,
                        _ ("The file has several frames or pages; only the first was opened."));
  return g_strv_builder_end (builder);
}

/* Formats that count whole pixels a metre can only come close to 300 an inch. */
static double
tidy_dpi (double dpi)
{
  return fabs (dpi - round (dpi)) < 1 / HL_INCHES_PER_METRE ? round (dpi) : dpi;
}

/* Makes sense of what the decoder has found, and stands the picture upright. */
static gboolean
settle (HlDecoding *decoding, GError **error)
{
  HlMetadata *metadata = decoding->metadata;
  const HlPixelFacts *facts = &decoding->facts;

  if (!hl_exif_settle (metadata, &decoding->facts))
    decoding->remarks |= HL_REMARK_EXIF;
  if (!hl_xmp_settle (metadata, &decoding->facts))
    decoding->remarks |= HL_REMARK_XMP;
  metadata->has_location |= hl_carry_texts_have_location (metadata);
  if (!hl_colours_settle (decoding, error) || !hl_orientation_apply (decoding, error))
    return FALSE;
  if (facts->x_dpi >= 1 && facts->x_dpi <= MAX_DPI && facts->y_dpi >= 1 && facts->y_dpi <= MAX_DPI)
    {
      metadata->x_dpi = tidy_dpi (metadata->axes_swapped ? facts->y_dpi : facts->x_dpi);
      metadata->y_dpi = tidy_dpi (metadata->axes_swapped ? facts->x_dpi : facts->y_dpi);
    }
  return TRUE;
}

static HlPicture *
decode (GBytes *bytes, const char *name, const HlProgress *progress, GError **error)
{
  g_auto (HlDecoding) decoding =
      hl_decoding_start (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), progress);
  const HlFormat *format = recognise (decoding.data, decoding.length, name, error);
  HlPicture *self;

  if (format == NULL || !run_decoder (format, &decoding, error) || !settle (&decoding, error)
      || !hl_progress_update (progress, 1, error))
    return NULL;

  self = g_new0 (HlPicture, 1);
  self->image = g_steal_pointer (&decoding.image);
  self->image->opaque = self->image->opaque || hl_image_scan_opaque (self->image);
  self->image->space = hl_colour_space_for_profile (decoding.metadata->icc_profile);
  self->format = format;
  self->remarks = describe_remarks (&decoding);
  self->metadata = g_steal_pointer (&decoding.metadata);
  return self;
}

static gboolean
fail_system (GError **error)
{
  int code = errno;

  return hl_fail_errno (error, code, code == EISDIR ? _ ("It is a folder") : NULL);
}

/* Refuses an image past the limits from its header, if the @length bytes at @data reach that far.
 */
static gboolean
check_size (const HlFormat *format, const guint8 *data, gsize length, GError **error)
{
  g_auto (HlDecoding) decoding = hl_decoding_start (data, length, NULL);
  g_autoptr (GError) verdict = NULL;

  decoding.size_only = TRUE;
  run_decoder (format, &decoding, &verdict);
  if (!g_error_matches (verdict, HL_ERROR, HL_ERROR_TOO_LARGE))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&verdict));
  return FALSE;
}

/* A TIFF's header may be at its end. Only this glance uses a mapping, since a mapped file that
 * shrinks or is unplugged takes the process with it. */
static gboolean
check_size_of_file (const HlFormat *format, int fd, GError **error)
{
  g_autoptr (GMappedFile) mapped = g_mapped_file_new_from_fd (fd, FALSE, NULL);

  return mapped == NULL || g_mapped_file_get_length (mapped) < FIRST_READ_LENGTH
         || check_size (format, (const guint8 *) g_mapped_file_get_contents (mapped),
                        g_mapped_file_get_length (mapped), error);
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
read_image_file (const char *path, const char *name, const HlProgress *progress, GError **error)
{
  g_auto (Descriptor) fd = open (path, O_RDONLY | O_CLOEXEC);
  g_autofree guint8 *data = NULL;
  gsize length = 0, capacity = FIRST_READ_LENGTH;
  const HlFormat *format;
  struct stat status;

  if (fd < 0 || fstat (fd, &status) != 0)
    {
      fail_system (error);
      return NULL;
    }
  if (!read_up_to (fd, &data, &length, capacity, progress, error))
    return NULL;
  format = recognise (data, length, name, error);
  if (format == NULL
      || ((gsize) status.st_size > LARGE_FILE && !check_size_of_file (format, fd, error)))
    return NULL;

  while (length == capacity)
    {
      capacity = MAX (2 * capacity, (gsize) status.st_size + 1);
      if ((!S_ISREG (status.st_mode) && !check_size (format, data, length, error))
          || !read_up_to (fd, &data, &length, capacity, progress, error))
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
  g_autoptr (GBytes) bytes = read_image_file (path, name, progress, error);

  return name_failure (bytes != NULL ? decode (bytes, name, progress, error) : NULL, name, error);
}

HlPicture *
hl_load_bytes (GBytes *bytes, const char *name, const HlProgress *progress, GError **error)
{
  return name_failure (decode (bytes, name, progress, error), name, error);
}

HlSize
hl_load_measure (GBytes *bytes)
{
  g_auto (HlDecoding) decoding =
      hl_decoding_start (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), NULL);
  const HlFormat *format = recognise (decoding.data, decoding.length, NULL, NULL);

  decoding.size_only = TRUE;
  if (format != NULL)
    run_decoder (format, &decoding, NULL);
  return decoding.size;
}

void
hl_picture_free (HlPicture *self)
{
  g_clear_pointer (&self->image, hl_image_unref);
  hl_metadata_unref (self->metadata);
  g_strfreev (self->remarks);
  g_free (self);
}
