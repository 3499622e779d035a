/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

/* GdkPixbuf decodes the pixels. It has no size limit and takes a cut-off file for a whole one, so
 * the file's structure is checked first. */

#include "io/codec/hl-bytes.h"
#include "io/formats/hl-desktop.h"

#include <glib/gi18n-lib.h>

#define HEADER_LENGTH 13
#define DESCRIPTOR_LENGTH 10
#define BLOCK_EXTENSION '!'
#define BLOCK_FRAME ','
#define BLOCK_END ';'
#define LABEL_COMMENT 0xfe
#define LABEL_APPLICATION 0xff
/* An application's name, with the byte that counts it. */
#define NAME_LENGTH 12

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

/* The content of a chain that is known to be whole. */
static GBytes *
join_chain (const guint8 *chain)
{
  GByteArray *joined = g_byte_array_new ();

  for (; *chain > 0; chain += 1 + *chain)
    g_byte_array_append (joined, chain + 1, *chain);
  return g_byte_array_free_to_bytes (joined);
}

/* XMP is not cut into blocks. It ends in bytes that lead any walk along it to the chain's end. */
static void
read_extension (HlMetadata *metadata, const guint8 *start, const guint8 *end)
{
  const guint8 *chain = start + 2;
  const gboolean named = start[1] == LABEL_APPLICATION && end - chain > NAME_LENGTH;
  g_autoptr (GBytes) comment = start[1] == LABEL_COMMENT ? join_chain (chain) : NULL;
  const guint8 *packet_end;

  if (comment != NULL)
    hl_metadata_add_text (metadata, HL_TEXT_COMMENT, g_bytes_get_data (comment, NULL),
                          g_bytes_get_size (comment), NULL);
  else if (named && metadata->icc_profile == NULL
           && memcmp (chain, "\13ICCRGBG1012", NAME_LENGTH) == 0)
    metadata->icc_profile = join_chain (chain + NAME_LENGTH);
  else if (named && metadata->xmp == NULL && memcmp (chain, "\13XMP DataXMP", NAME_LENGTH) == 0
           && (packet_end = memchr (chain, 1, (gsize) (end - chain))) != NULL)
    metadata->xmp = g_bytes_new (chain + NAME_LENGTH, (gsize) (packet_end - chain - NAME_LENGTH));
}

/* Returns where the first frame ends, or 0. */
static gsize
walk_blocks (HlDecoding *self, GError **error)
{
  const guint8 *data = self->data;
  gsize at = HEADER_LENGTH + palette_length (data[10]), first_end = 0;

  while (at < self->length && (data[at] == BLOCK_FRAME || data[at] == BLOCK_EXTENSION))
    {
      const guint8 *block = data + at;
      gboolean is_frame = *block == BLOCK_FRAME;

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
        self->metadata->extras |= HL_EXTRA_PAGES;
      else if (is_frame)
        first_end = at;
      else
        read_extension (self->metadata, block, data + at);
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
  return g_object_ref (pixbuf);
}

static gboolean
decode (HlDecoding *self, GError **error)
{
  g_autoptr (GdkPixbuf) pixbuf = NULL;
  gsize end;

  if (!hl_decoding_need (self, 0, HEADER_LENGTH, error)
      || !hl_decoding_allocate (self, hl_read_le (self->data + 6, 2),
                                hl_read_le (self->data + 8, 2), error)
      || (end = walk_blocks (self, error)) == 0
      || (pixbuf = load_first_frame (self, end, error)) == NULL)
    return FALSE;

  self->paletted = TRUE;
  hl_desktop_store_pixbuf (self, pixbuf);
  return TRUE;
}

static gboolean
sniff (const guint8 *head)
{
  return memcmp (head, "GIF8", 4) == 0 && head[5] == 'a';
}

const HlFormat hl_format_gif = {
  .name = "gif",
  .title = "GIF",
  .extensions = { "gif" },
  .mime_types = { "image/gif" },
  .sniff = sniff,
  .decode = decode,
};
