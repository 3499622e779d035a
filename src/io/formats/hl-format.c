/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/formats/hl-format.h"

#include <glib/gi18n-lib.h>

static const HlFormat formats[HL_N_FORMATS] = {
  {
      .id = HL_FORMAT_BMP,
      .name = "bmp",
      .title = "BMP",
      .extensions = { "bmp", "dib" },
      .mime_types = { "image/bmp", "image/x-bmp", "image/x-ms-bmp" },
      .writable = TRUE,
  },
  {
      .id = HL_FORMAT_PNG,
      .name = "png",
      .title = "PNG",
      .extensions = { "png" },
      .mime_types = { "image/png" },
      .writable = TRUE,
      .has_alpha = TRUE,
      .has_metadata = TRUE,
  },
  {
      .id = HL_FORMAT_JPEG,
      .name = "jpeg",
      .title = "JPEG",
      .extensions = { "jpg", "jpeg", "jpe", "jfif" },
      .mime_types = { "image/jpeg" },
      .writable = TRUE,
      .has_metadata = TRUE,
      .default_quality = 92,
  },
  {
      .id = HL_FORMAT_TIFF,
      .name = "tiff",
      .title = "TIFF",
      .extensions = { "tif", "tiff" },
      .mime_types = { "image/tiff" },
      .writable = TRUE,
      .has_alpha = TRUE,
      .has_metadata = TRUE,
  },
  {
      .id = HL_FORMAT_WEBP,
      .name = "webp",
      .title = "WebP",
      .extensions = { "webp" },
      .mime_types = { "image/webp" },
      .writable = TRUE,
      .has_alpha = TRUE,
      .has_metadata = TRUE,
      .default_quality = 90,
      .max_side = 16383,
  },
  {
      .id = HL_FORMAT_PNM,
      .name = "pnm",
      .title = "PNM",
      .extensions = { "ppm", "pnm", "pgm", "pbm" },
      .mime_types = { "image/x-portable-pixmap", "image/x-portable-anymap",
                      "image/x-portable-graymap", "image/x-portable-bitmap" },
      .writable = TRUE,
  },
  {
      .id = HL_FORMAT_GIF,
      .name = "gif",
      .title = "GIF",
      .extensions = { "gif" },
      .mime_types = { "image/gif" },
  },
};

/* A question mark matches any byte. */
static const struct
{
  HlFormatId id;
  guint length;
  const char *bytes;
} signatures[] = {
  { HL_FORMAT_BMP, 18, "BM?????????????\0\0\0" },
  { HL_FORMAT_PNG, 4, "\x89PNG" },
  { HL_FORMAT_JPEG, 3, "\xff\xd8\xff" },
  { HL_FORMAT_TIFF, 4, "II*\0" },
  { HL_FORMAT_TIFF, 4, "MM\0*" },
  { HL_FORMAT_TIFF, 4, "II+\0" },
  { HL_FORMAT_TIFF, 4, "MM\0+" },
  { HL_FORMAT_WEBP, 12, "RIFF????WEBP" },
  { HL_FORMAT_GIF, 6, "GIF8?a" },
};

const HlFormat *
hl_format_get (HlFormatId id)
{
  g_return_val_if_fail (id < HL_N_FORMATS, NULL);
  return &formats[id];
}

const HlFormat *const *
hl_format_list (void)
{
  static const HlFormat *const list[] = { &formats[0], &formats[1], &formats[2], &formats[3],
                                          &formats[4], &formats[5], &formats[6], NULL };

  return list;
}

/* What follows the last dot of the base name, or NULL. A leading dot only hides the file. */
static const char *
find_extension (const char *path)
{
  const char *slash = strrchr (path, G_DIR_SEPARATOR);
  const char *base = slash != NULL ? slash + 1 : path;
  const char *dot = strrchr (base, '.');

  return dot != NULL && dot != base ? dot + 1 : NULL;
}

const HlFormat *
hl_format_for_file_name (const char *path)
{
  const char *extension = find_extension (path);

  for (guint i = 0; extension != NULL && i < HL_N_FORMATS; i++)
    for (const char *const *known = formats[i].extensions; *known != NULL; known++)
      if (g_ascii_strcasecmp (extension, *known) == 0)
        return &formats[i];
  return NULL;
}

static const HlFormat *
find_writable (const char *path)
{
  const HlFormat *format = hl_format_for_file_name (path);

  /* These two promise grey and black-and-white pixels, and only colour is written. */
  if (format == NULL || g_ascii_strcasecmp (find_extension (path), "pgm") == 0
      || g_ascii_strcasecmp (find_extension (path), "pbm") == 0)
    return NULL;
  return format->writable ? format : NULL;
}

const HlFormat *
hl_format_for_saving (const char *path, GError **error)
{
  const HlFormat *format = find_writable (path);
  g_autoptr (GString) list = NULL;
  g_autofree char *name = NULL;

  if (format != NULL)
    return format;

  list = g_string_new (NULL);
  for (guint i = 0; i < HL_N_FORMATS; i++)
    if (formats[i].writable)
      g_string_append_printf (list, "%s.%s", list->len > 0 ? ", " : "", formats[i].extensions[0]);
  name = g_filename_display_name (path);
  hl_fail (error, HL_ERROR_USAGE, _ ("Cannot save “%s”: the name must end in one of %s"), name,
           list->str);
  return NULL;
}

const HlFormat *
hl_format_for_content (GBytes *bytes)
{
  gsize length;
  const char *data = g_bytes_get_data (bytes, &length);

  for (guint i = 0; i < G_N_ELEMENTS (signatures); i++)
    {
      const char *wanted = signatures[i].bytes;
      guint n = 0;

      while (n < MIN (length, signatures[i].length) && (wanted[n] == '?' || wanted[n] == data[n]))
        n++;
      if (n == signatures[i].length)
        return &formats[signatures[i].id];
    }
  if (length >= 3 && data[0] == 'P' && data[1] >= '1' && data[1] <= '6'
      && (g_ascii_isspace (data[2]) || data[2] == '#'))
    return &formats[HL_FORMAT_PNM];
  return NULL;
}

char *
hl_format_derive_name (const char *path, const char *suffix, const char *extension)
{
  g_autofree char *base = g_path_get_basename (path);
  const char *own = find_extension (base);
  g_autofree char *stem = g_strndup (base, own != NULL ? (gsize) (own - 1 - base) : strlen (base));

  if (extension == NULL)
    extension = find_writable (base) != NULL ? own : "png";
  return g_strconcat (stem, suffix, ".", extension, NULL);
}
