/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/formats/hl-format.h"

#include <glib/gi18n-lib.h>

static const HlFormat *const formats[] = {
  &hl_format_bmp,  &hl_format_png, &hl_format_jpeg, &hl_format_tiff,
  &hl_format_webp, &hl_format_pnm, &hl_format_gif,  &hl_format_heic,
  &hl_format_avif, &hl_format_jxl, &hl_format_exr,  NULL,
};

const HlFormat *const *
hl_format_list (void)
{
  return formats;
}

gboolean
hl_format_check_built (const HlFormat *self, GError **error)
{
  return self->missing_library == NULL
         /* Translators: a file format such as AVIF, then a library such as libavif. */
         || hl_fail (error, HL_ERROR_UNSUPPORTED,
                     _ ("This Halation was built without %s; install the development package of %s "
                        "and build it again"),
                     self->title, self->missing_library);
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

static const HlFormat *
find_by_name (const char *path, gboolean for_writing)
{
  const char *extension = find_extension (path);

  for (const HlFormat *const *format = formats; extension != NULL && *format != NULL; format++)
    {
      const char *const *known = (*format)->extensions;
      const guint n_left_out = for_writing ? (*format)->n_read_only_extensions : 0;

      for (; known[n_left_out] != NULL; known++)
        if (g_ascii_strcasecmp (extension, *known) == 0)
          return !for_writing || (*format)->encode != NULL ? *format : NULL;
    }
  return NULL;
}

const HlFormat *
hl_format_for_file_name (const char *path)
{
  return find_by_name (path, FALSE);
}

const HlFormat *
hl_format_for_saving (const char *path, GError **error)
{
  const HlFormat *format = find_by_name (path, TRUE);
  const HlFormat *named = find_by_name (path, FALSE);
  g_autoptr (GString) list = NULL;
  g_autofree char *name = NULL;

  if (format != NULL)
    return format;

  list = g_string_new (NULL);
  for (guint i = 0; formats[i] != NULL; i++)
    if (formats[i]->encode != NULL)
      g_string_append_printf (list, "%s.%s", list->len > 0 ? ", " : "", formats[i]->extensions[0]);
  name = g_filename_display_name (path);
  if (named != NULL && named->depths != 0 && !hl_format_check_built (named, error))
    g_prefix_error (error, _ ("Cannot save “%s”: "), name);
  else if (named != NULL && named->encode == NULL)
    /* Translators: a file's name, a format such as HEIC, then a list of extensions. */
    hl_fail (error, HL_ERROR_USAGE,
             _ ("Cannot save “%s”: Halation only reads %s, so the name must end in one of %s"),
             name, named->title, list->str);
  else
    hl_fail (error, HL_ERROR_USAGE, _ ("Cannot save “%s”: the name must end in one of %s"), name,
             list->str);
  return NULL;
}

const HlFormat *
hl_format_for_content (const guint8 *data, gsize length)
{
  guint8 head[HL_FORMAT_HEAD_LENGTH];

  for (gsize i = 0; i < sizeof head; i++)
    head[i] = i < length ? data[i] : 0xff;
  for (const HlFormat *const *format = formats; *format != NULL; format++)
    if ((*format)->sniff (head))
      return *format;
  return NULL;
}

HlDepth
hl_format_find_depth (const HlFormat *self, HlDepth wanted)
{
  HlDepth found = HL_DEPTH_SOURCE;

  for (HlDepth depth = HL_DEPTH_8; depth <= HL_DEPTH_FLOAT && found < wanted; depth <<= 1)
    if (self->depths & depth)
      found = depth;
  return found;
}

char *
hl_format_derive_name (const char *path, const char *suffix, const char *extension)
{
  g_autofree char *base = g_path_get_basename (path);
  const char *own = find_extension (base);
  g_autofree char *stem = g_strndup (base, own != NULL ? (gsize) (own - 1 - base) : strlen (base));

  if (extension == NULL)
    extension = find_by_name (base, TRUE) != NULL ? own : "png";
  return g_strconcat (stem, suffix, ".", extension, NULL);
}
