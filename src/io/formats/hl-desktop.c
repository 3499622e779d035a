/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/formats/hl-desktop.h"

#include "io/codec/hl-bytes.h"

#include <glib/gi18n-lib.h>

/* The file is fed in slices for progress' sake. */
#define SLICE_LENGTH ((gsize) 1 << 20)
#define ICO_HEADER_LENGTH 6
#define ICO_ENTRY_LENGTH 16
#define TGA_HEADER_LENGTH 18

typedef struct
{
  HlDecoding *decoding;
  GError *refusal; /* of the size */
} Reader;

void
hl_desktop_store_pixbuf (HlDecoding *decoding, const GdkPixbuf *pixbuf)
{
  const gsize width = (gsize) decoding->size.width;
  const gboolean has_alpha = gdk_pixbuf_get_has_alpha (pixbuf);

  for (int y = 0; y < decoding->size.height; y++)
    {
      const guint8 *from =
          gdk_pixbuf_read_pixels (pixbuf) + (gsize) y * (gsize) gdk_pixbuf_get_rowstride (pixbuf);
      guint8 *to = hl_image_pixel (decoding->image, 0, y);

      if (has_alpha)
        memcpy (to, from, 4 * width);
      else
        for (gsize x = 0; x < width; x++, from += 3, to += 4)
          memcpy (to, (const guint8[]){ from[0], from[1], from[2], 255 }, 4);
    }
}

/* A loader that is asked for no pixels stops before it takes memory for them. */
static void
on_size_prepared (GdkPixbufLoader *loader, int width, int height, gpointer data)
{
  Reader *self = data;

  if (self->decoding->image == NULL && self->refusal == NULL
      && !hl_decoding_allocate (self->decoding, width, height, &self->refusal))
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

/* Leaves the loader closed, as it has to be before it is released. */
static gboolean
feed (Reader *self, GdkPixbufLoader *loader, GError **error)
{
  const HlDecoding *file = self->decoding;

  for (gsize at = 0; at < file->length && self->refusal == NULL; at += SLICE_LENGTH)
    if (!hl_progress_update (file->progress, (double) at / (double) file->length, error)
        || !gdk_pixbuf_loader_write (loader, file->data + at, MIN (SLICE_LENGTH, file->length - at),
                                     error))
      {
        gdk_pixbuf_loader_close (loader, NULL);
        return FALSE;
      }
  return gdk_pixbuf_loader_close (loader, error);
}

static void
read_options (HlDecoding *self, GdkPixbuf *pixbuf)
{
  const char *profile = gdk_pixbuf_get_option (pixbuf, "icc-profile");
  const char *orientation = gdk_pixbuf_get_option (pixbuf, "orientation");

  if (profile != NULL)
    {
      gsize length;
      guint8 *data = g_base64_decode (profile, &length);

      self->metadata->icc_profile = g_bytes_new_take (data, length);
    }
  if (orientation != NULL)
    self->facts.orientation = (int) g_ascii_strtoll (orientation, NULL, 10);
}

/* The file lists the length and the place of each icon. */
static gboolean
check_icons_whole (const HlDecoding *self, GError **error)
{
  if (!hl_decoding_need (self, 0, ICO_HEADER_LENGTH, error))
    return FALSE;
  for (gsize i = 0; i < hl_read_le (self->data + 4, 2); i++)
    {
      const gsize at = ICO_HEADER_LENGTH + i * ICO_ENTRY_LENGTH;

      if (!hl_decoding_need (self, at, ICO_ENTRY_LENGTH, error)
          || !hl_decoding_need (self, hl_read_le (self->data + at + 12, 4),
                                hl_read_le (self->data + at + 8, 4), error))
        return FALSE;
    }
  return TRUE;
}

/* ICO's loader does not notice a cut, and TGA's prints a warning if it is stopped. */
static gboolean
check_header (HlDecoding *self, GError **error)
{
  if (g_str_equal (self->format->name, "ico"))
    return check_icons_whole (self, error);
  return !g_str_equal (self->format->name, "tga")
         || (hl_decoding_need (self, 0, TGA_HEADER_LENGTH, error)
             && hl_decoding_allocate (self, hl_read_le (self->data + 12, 2),
                                      hl_read_le (self->data + 14, 2), error));
}

static gboolean
decode (HlDecoding *self, GError **error)
{
  Reader reader = { self };
  g_autoptr (GdkPixbufLoader) loader = NULL;
  g_autoptr (GError) cause = NULL;
  GdkPixbuf *pixbuf = NULL;

  if (!check_header (self, error)
      || (loader = gdk_pixbuf_loader_new_with_type (self->format->name, error)) == NULL)
    return FALSE;
  g_signal_connect (loader, "size-prepared", G_CALLBACK (on_size_prepared), &reader);
  if (feed (&reader, loader, &cause))
    pixbuf = gdk_pixbuf_loader_get_pixbuf (loader);

  if (reader.refusal != NULL)
    {
      g_propagate_error (error, reader.refusal);
      return FALSE;
    }
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return hl_progress_update (self->progress, 0, error);
  if (g_error_matches (cause, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_INSUFFICIENT_MEMORY))
    return hl_fail_memory (error);
  if (pixbuf == NULL || gdk_pixbuf_get_width (pixbuf) != self->size.width
      || gdk_pixbuf_get_height (pixbuf) != self->size.height)
    return hl_fail_damaged (error,
                            cause != NULL ? g_strchomp (cause->message) : _ ("it has no picture"));

  read_options (self, pixbuf);
  hl_desktop_store_pixbuf (self, pixbuf);
  return TRUE;
}

static gboolean
lists_type (const char *const *types, const char *content_type)
{
  for (; *types != NULL; types++)
    if (g_content_type_equals (*types, content_type))
      return TRUE;
  return FALSE;
}

static gboolean
is_own (const char *const *types)
{
  for (const HlFormat *const *format = hl_format_list (); *format != NULL; format++)
    for (const char *const *type = (*format)->mime_types; *type != NULL; type++)
      if (lists_type (types, *type))
        return TRUE;
  return FALSE;
}

typedef struct
{
  HlFormat format;
  GStrv mime_types;
} Loader;

static gpointer
list_loaders (gpointer data)
{
  g_autoptr (GSList) formats = gdk_pixbuf_get_formats ();
  GArray *loaders = g_array_new (FALSE, FALSE, sizeof (Loader));

  for (const GSList *item = formats; item != NULL; item = item->next)
    {
      g_auto (GStrv) types = gdk_pixbuf_format_get_mime_types (item->data);
      Loader loader = { .format.decode = decode };

      if (is_own ((const char *const *) types))
        continue;
      loader.format.name = gdk_pixbuf_format_get_name (item->data);
      loader.format.title = g_ascii_strup (loader.format.name, -1);
      loader.mime_types = g_steal_pointer (&types);
      g_array_append_val (loaders, loader);
    }
  return loaders;
}

const HlFormat *
hl_desktop_find_format (const char *content_type)
{
  static GOnce once = G_ONCE_INIT;
  const GArray *loaders = g_once (&once, list_loaders, NULL);

  for (guint i = 0; i < loaders->len; i++)
    {
      const Loader *loader = &g_array_index (loaders, Loader, i);

      if (lists_type ((const char *const *) loader->mime_types, content_type))
        return &loader->format;
    }
  return NULL;
}
