/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/metadata/hl-previews.h"

#include "io/codec/hl-bytes.h"

#include <tiff.h>

#define MARKER_START 0xd8
#define MARKER_SCAN 0xda
#define FIRST_SEGMENT_MARKER 0xc0
#define MAX_SEGMENTS 64
#define ENTRY_LENGTH 12
#define UNUSED_TAG 0xfefe
#define MIN_PREVIEW_LENGTH 256
#define MAX_PREVIEW_LENGTH (16 << 20)

/* Neighbouring tags that hold a preview's offset and its length, in one order or the other. */
static const guint16 pointer_tags[] = {
  0x0003, /* Casio, Pentax */
  0x001a, /* Sigma */
  0x001c, /* Sigma */
  0x0088, /* Minolta */
  0x0101, /* Olympus */
  0x0201, /* Nikon, Samsung */
  0x1036, /* Olympus */
};

/* Tags whose value is a preview. */
static const guint16 preview_tags[] = {
  0x0081, /* Minolta */
  0x0100, /* Olympus, Sanyo */
  0x0280, /* Epson */
  0x2000, /* Casio */
  0x2001, /* Sony */
};

typedef guint32 (*Read) (const guint8 *from, guint size);

/* Among coded pixels, 0xff is followed only by a zero, a restart marker or more 0xff. */
static const guint8 *
skip_pixels (const guint8 *at, const guint8 *end)
{
  while (end - at >= 2 && (at[0] != 0xff || at[1] == 0 || at[1] == 0xff || (at[1] & 0xf8) == 0xd0))
    at++;
  return end - at >= 2 ? at : end;
}

/* Where the pixels end, if the segments at @at lead to any; else NULL. */
static const guint8 *
find_end (const guint8 *at, const guint8 *end)
{
  const guint8 *found = NULL;

  for (int i = 0; i < MAX_SEGMENTS && end - at >= 4; i++)
    {
      const guint8 marker = at[1];
      const int length = 2 + (at[2] << 8 | at[3]);

      if (at[0] != 0xff || marker < FIRST_SEGMENT_MARKER || (marker >= 0xd0 && marker < MARKER_SCAN)
          || length > end - at)
        break;
      at += length;
      if (marker == MARKER_SCAN)
        found = at = skip_pixels (at, end);
    }
  return found;
}

static gboolean
is_entry (const guint8 *at, Read read, guint tag, TIFFDataType type)
{
  return read (at, 2) == tag && read (at + 2, 2) == type;
}

static gboolean
looks_like_entry (const guint8 *at, Read read)
{
  return read (at + 2, 2) >= TIFF_BYTE && read (at + 2, 2) <= TIFF_DOUBLE
         && read (at + 4, 4) <= G_MAXUINT16;
}

static gboolean
is_preview_length (guint32 length)
{
  return length >= MIN_PREVIEW_LENGTH && length <= MAX_PREVIEW_LENGTH;
}

/* Each maker lays a note out in its own way, so an entry is known by its looks and by those of its
 * neighbours. @at has room for three. */
static void
erase_pointer (guint8 *at, Read read)
{
  guint8 *next = at + ENTRY_LENGTH;

  for (gsize i = 0; i < G_N_ELEMENTS (pointer_tags); i++)
    if (is_entry (at, read, pointer_tags[i], TIFF_LONG) && read (at + 4, 4) == 1
        && is_entry (next, read, pointer_tags[i] + 1U, TIFF_LONG) && read (next + 4, 4) == 1
        && is_preview_length (read (at + 8, 4)) && is_preview_length (read (next + 8, 4)))
      {
        memset (at + 8, 0, 4);
        memset (next + 8, 0, 4);
      }
  for (gsize i = 0; i < G_N_ELEMENTS (preview_tags); i++)
    if (is_entry (next, read, preview_tags[i], TIFF_UNDEFINED)
        && is_preview_length (read (next + 4, 4)) && looks_like_entry (at, read)
        && looks_like_entry (next + ENTRY_LENGTH, read))
      {
        hl_write_le (next, 2, UNUSED_TAG);
        memset (next + 4, 0, 8);
      }
}

void
hl_previews_erase (guint8 *data, gsize length)
{
  /* Some makers spoil the 0xff that should come first, so the search is for the byte after it. */
  for (gsize i = 0; i < length; i++)
    {
      const guint8 *end = data[i] == MARKER_START ? find_end (data + i + 1, data + length) : NULL;

      if (end != NULL)
        memset (data + i, 0, (gsize) (end - data) - i);
    }
}

void
hl_previews_erase_pointers (guint8 *note, gsize length)
{
  for (gsize i = 0; i + (gsize) 3 * ENTRY_LENGTH <= length; i++)
    {
      erase_pointer (note + i, hl_read_le);
      erase_pointer (note + i, hl_read_be);
    }
}
