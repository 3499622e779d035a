/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* GdkPixbuf decodes the pixels. It has no size limit and takes a cut-off file for a whole one, so
 * the file's structure is checked first. */

#include "io/codec/hl-bytes.h"
#include "io/codec/hl-decoding.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>

#define HEADER_LENGTH 13
#define DESCRIPTOR_LENGTH 10
#define BLOCK_EXTENSION '!'
#define BLOCK_FRAME ','
#define BLOCK_END ';'

static gsize
palette_length (guint8 flags)
{
  return flags & 0x80 ? (gsize) 6 << (flags & 7) : 0;
}

/* Moves @at past a chain of blocks that each start with their length. */
static gboolean
skip_chain (const HlDecoding *self, gsize *at, GError **error)
{
  for (guint length = 1; length > 0; *at += 1 + length)
    {
      if (!hl_decoding_need (self, *at, 1, error))
        return FALSE;
      length = self->data[*at];
    }
  return TRUE;
}

/* Returns where the first frame ends, or 0. */
static gsize
walk_blocks (HlDecoding *self, GError **error)
{
  const guint8 *data = self->data;
  gsize at = HEADER_LENGTH + palette_length (data[10]), first_end = 0;

  while (at < self->length && (data[at] == BLOCK_FRAME || data[at] == BLOCK_EXTENSION))
    {
      gboolean is_frame = data[at] == BLOCK_FRAME;

      if (is_frame
          && (!hl_decoding_need (self, at, DESCRIPTOR_LENGTH, error)
              || (first_end == 0
                  && !hl_image_check_size (hl_read_le (data + at + 5, 2),
                                           hl_read_le (data + at + 7, 2), error))))
        return 0;
      at += is_frame ? DESCRIPTOR_LENGTH + palette_length (data[at + 9]) + 1 : 2;
      if (!skip_chain (self, &at, error))
        return 0;
      if (is_frame && first_end > 0)
        self->remarks |= HL_REMARK_FRAMES;
      else if (is_frame)
        first_end = at;
    }
  if (first_end == 0 && hl_decoding_need (self, at, 1, error))
    hl_fail_damaged (error, _ ("it has no picture"));
  return first_end;
}

/* Only the first frame is handed over, so a long animation costs nothing. */
static GdkPixbuf *
load_first_frame (const HlDecoding *self, gsize end, GError **error)
{
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type ("gif", error);
  g_autoptr (GError) cause = NULL;
  GdkPixbuf *pixbuf = NULL;

  if (loader == NULL)
    return NULL;
  /* A write that fails closes the loader. */
  if (gdk_pixbuf_loader_write (loader, self->data, end, &cause)
      && gdk_pixbuf_loader_write (loader, &(guint8){ BLOCK_END }, 1, &cause)
      && gdk_pixbuf_loader_close (loader, &cause))
    pixbuf = gdk_pixbuf_loader_get_pixbuf (loader);
  if (pixbuf == NULL || gdk_pixbuf_get_width (pixbuf) != self->image->width
      || gdk_pixbuf_get_height (pixbuf) != self->image->height)
    {
      hl_fail_damaged (error, cause != NULL ? cause->message : _ ("it has no picture"));
      return NULL;
    }
  return gdk_pixbuf_get_has_alpha (pixbuf) ? g_object_ref (pixbuf)
                                           : gdk_pixbuf_add_alpha (pixbuf, FALSE, 0, 0, 0);
}

gboolean
hl_gif_decode (HlDecoding *self, GError **error)
{
  g_autoptr (GdkPixbuf) pixbuf = NULL;
  gsize end;

  if (!hl_decoding_need (self, 0, HEADER_LENGTH, error)
      || !hl_decoding_allocate (self, hl_read_le (self->data + 6, 2),
                                hl_read_le (self->data + 8, 2), error)
      || (end = walk_blocks (self, error)) == 0
      || (pixbuf = load_first_frame (self, end, error)) == NULL)
    return FALSE;

  for (int y = 0; y < self->image->height; y++)
    memcpy (hl_image_pixel (self->image, 0, y),
            gdk_pixbuf_read_pixels (pixbuf) + (gsize) y * (gsize) gdk_pixbuf_get_rowstride (pixbuf),
            4 * (gsize) self->image->width);
  return TRUE;
}
