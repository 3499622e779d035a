/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/metadata/hl-maker-note.h"

#include "io/codec/hl-bytes.h"
#include "io/metadata/hl-previews.h"

#include <tiffio.h>

#define HEADER_LENGTH 8
#define ENTRY_LENGTH 12
/* A value of up to this length stands in its entry, in place of an offset. */
#define INLINE_LENGTH 4
/* Some notes run on a little past their stated length. */
#define OVERRUN 128
/* Olympus's first kind of note keeps its values among the others, anywhere before the thumbnail. */
#define SCATTERED_NOTE "OLYMP"

/* The fields of an entry, after its tag. */
enum
{
  ENTRY_TYPE = 2,
  ENTRY_COUNT = 4,
  ENTRY_VALUE = 8,
};

typedef struct
{
  const guint8 *data;
  gsize length;
} Block;

static Block
block_of (GBytes *bytes)
{
  return (Block){ g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };
}

/* 0 past the end. */
static gsize
get (Block block, gsize at, guint size)
{
  if (at + size > block.length)
    return 0;
  return block.data[0] == 'M' ? hl_read_be (block.data + at, size)
                              : hl_read_le (block.data + at, size);
}

static void
put (guint8 *data, gsize at, guint size, gsize value)
{
  (data[0] == 'M' ? hl_write_be : hl_write_le) (data + at, size, (guint32) value);
}

/* Where the entries of @directory end, as far as the block holds them. */
static gsize
get_entries_end (Block block, gsize directory)
{
  const gsize count = directory >= HEADER_LENGTH ? get (block, directory, 2) : 0;

  return directory + 2
         + ENTRY_LENGTH
               * (count > 0 ? MIN (count, (block.length - directory - 2) / ENTRY_LENGTH) : 0);
}

static gsize
find_entry (Block block, gsize directory, guint tag)
{
  for (gsize entry = directory + 2; entry < get_entries_end (block, directory);
       entry += ENTRY_LENGTH)
    if (get (block, entry, 2) == tag)
      return entry;
  return 0;
}

static gsize
get_value_length (Block block, gsize entry)
{
  return get (block, entry + ENTRY_COUNT, 4)
         * (gsize) TIFFDataWidth ((TIFFDataType) get (block, entry + ENTRY_TYPE, 2));
}

/* The value of a @tag that is an offset, or 0. */
static gsize
follow (Block block, gsize directory, guint tag)
{
  const gsize entry = find_entry (block, directory, tag);

  return entry != 0 ? get (block, entry + ENTRY_VALUE, 4) : 0;
}

static gsize
find_note_entry (Block block)
{
  return find_entry (block, follow (block, get (block, 4, 4), TIFFTAG_EXIFIFD), EXIFTAG_MAKERNOTE);
}

/* Returns the note's offset, or 0. One that is cut off counts as far as it is there. */
static gsize
find_note (Block block, gsize *length)
{
  const gsize entry = find_note_entry (block), offset = get (block, entry + ENTRY_VALUE, 4);

  *length = entry != 0 && offset >= HEADER_LENGTH && offset < block.length
                ? MIN (get_value_length (block, entry), block.length - offset)
                : 0;
  return *length > INLINE_LENGTH ? offset : 0;
}

gsize
hl_maker_note_get_end (GBytes *block)
{
  gsize length;
  const gsize offset = find_note (block_of (block), &length);

  return offset != 0 ? offset + length : 0;
}

static void
set_note_entry (guint8 *data, gsize entry, gsize length, gsize offset)
{
  put (data, entry + ENTRY_TYPE, 2, TIFF_UNDEFINED);
  put (data, entry + ENTRY_COUNT, 4, length);
  put (data, entry + ENTRY_VALUE, 4, offset);
}

GBytes *
hl_maker_note_remove (GBytes *block)
{
  guint8 *copy;
  gsize length;

  if (hl_maker_note_get_end (block) == 0)
    return g_bytes_ref (block);
  copy = g_bytes_unref_to_data (g_bytes_ref (block), &length);
  set_note_entry (copy, find_note_entry (block_of (block)), INLINE_LENGTH, 0);
  return g_bytes_new_take (copy, length);
}

static void
erase_range (guint8 *copy, gsize length, gsize start, gsize end)
{
  if (start < length)
    memset (copy + start, 0, MIN (end, length) - start);
}

/* Zeroes @directory and its values, but for the note, in a @copy of the first @length bytes. */
static void
erase_directory (Block block, gsize directory, guint8 *copy, gsize length)
{
  const gsize end = get_entries_end (block, directory);

  if (directory < HEADER_LENGTH)
    return;
  erase_range (copy, length, directory, end + 4);
  for (gsize entry = directory + 2; entry < end; entry += ENTRY_LENGTH)
    {
      const gsize start = get (block, entry + ENTRY_VALUE, 4),
                  size = get_value_length (block, entry);

      if (size > INLINE_LENGTH && get (block, entry, 2) != EXIFTAG_MAKERNOTE)
        erase_range (copy, length, start, start + size);
    }
}

/* The start of @block as far as the note at @offset may reach, with no other tags in it. @end is
 * where the note says that it ends, and is moved on. */
static guint8 *
isolate_note (Block block, gsize offset, gsize *end)
{
  const gsize first = get (block, 4, 4), exif = follow (block, first, TIFFTAG_EXIFIFD);
  const gsize second = get (block, get_entries_end (block, first), 4);
  const gsize directories[] = { first, second, exif, follow (block, first, TIFFTAG_GPSIFD),
                                follow (block, exif, TIFFTAG_INTEROPERABILITYIFD) };
  const gboolean scattered =
      *end - offset >= sizeof SCATTERED_NOTE
      && memcmp (block.data + offset, SCATTERED_NOTE, sizeof SCATTERED_NOTE) == 0;
  guint8 *copy;

  *end = MAX (*end + OVERRUN, scattered ? follow (block, second, TIFFTAG_JPEGIFOFFSET) : 0);
  *end = MIN (*end, block.length);
  copy = g_memdup2 (block.data, *end);
  for (gsize i = 0; i < G_N_ELEMENTS (directories); i++)
    erase_directory (block, directories[i], copy, *end);
  hl_previews_erase_pointers (copy + offset, *end - offset);
  return copy;
}

/* A gap of @width bytes that opens at @start in @block. */
typedef struct
{
  Block block;
  gsize start, width;
  guint8 *moved; /* the block with the gap */
} Gap;

static gsize
move (const Gap *gap, gsize offset)
{
  return offset >= gap->start ? offset + gap->width : offset;
}

static void
move_offset_at (const Gap *gap, gsize at)
{
  put (gap->moved, move (gap, at), 4, move (gap, get (gap->block, at, 4)));
}

static void
move_values (const Gap *gap, gsize directory)
{
  for (gsize entry = directory + 2; entry < get_entries_end (gap->block, directory);
       entry += ENTRY_LENGTH)
    if (get_value_length (gap->block, entry) > INLINE_LENGTH)
      move_offset_at (gap, entry + ENTRY_VALUE);
}

/* Returns the directory that @tag of @parent points to, or 0. */
static gsize
move_directory (const Gap *gap, gsize parent, guint tag)
{
  const gsize entry = find_entry (gap->block, parent, tag);
  const gsize directory = follow (gap->block, parent, tag);

  if (entry != 0)
    move_offset_at (gap, entry + ENTRY_VALUE);
  move_values (gap, directory);
  return directory;
}

GBytes *
hl_maker_note_restore (GBytes *written, GBytes *source)
{
  const Block block = block_of (written);
  const gsize first = get (block, 4, 4), entry = find_note_entry (block);
  const gsize first_end = get_entries_end (block, first) + 4;
  gsize length;
  const gsize offset = find_note (block_of (source), &length);
  gsize end = offset + length;
  g_autofree guint8 *isolated = NULL;
  /* Some readers expect the first directory straight after the header. */
  Gap gap = { block, first_end <= MIN (offset, block.length) ? first_end : HEADER_LENGTH };

  if (offset == 0 || entry == 0)
    return g_bytes_ref (written);
  isolated = isolate_note (block_of (source), offset, &end);
  gap.width = (end - gap.start + 1) / 2 * 2;
  gap.moved = g_malloc0 (block.length + gap.width);
  memcpy (gap.moved, block.data, gap.start);
  memcpy (gap.moved + offset, isolated + offset, end - offset);
  memcpy (gap.moved + gap.start + gap.width, block.data + gap.start, block.length - gap.start);

  move_offset_at (&gap, 4);
  move_values (&gap, first);
  move_directory (&gap, first, TIFFTAG_GPSIFD);
  move_directory (&gap, move_directory (&gap, first, TIFFTAG_EXIFIFD), TIFFTAG_INTEROPERABILITYIFD);
  set_note_entry (gap.moved, move (&gap, entry), length, offset);
  return g_bytes_new_take (gap.moved, block.length + gap.width);
}
