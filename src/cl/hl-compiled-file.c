/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "cl/hl-compiled-file.h"

#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <unistd.h>

#define BITCODE_MAGIC "BC\xc0\xde"
#define STRING_TABLE_BLOCK 23

static gboolean
read_at (int fd, guint64 offset, void *data, gsize size)
{
  return pread (fd, data, size, (off_t) offset) == (gssize) size;
}

/* A linker writes the table of sections last. */
static gboolean
is_whole_library (int fd)
{
  ElfW (Ehdr) header;
  ElfW (Shdr) last;

  return read_at (fd, 0, &header, sizeof header) && memcmp (header.e_ident, ELFMAG, SELFMAG) == 0
         && read_at (fd, header.e_shoff + (header.e_shnum - 1U) * sizeof last, &last, sizeof last)
         && last.sh_type != SHT_NULL;
}

/* Bitcode is a row of blocks. Each starts with two words: its kind in bits 2 to 9 of the first, and
 * how many words follow. The last is the table of strings. */
static gboolean
is_whole_bitcode (int fd)
{
  guint64 offset = strlen (BITCODE_MAGIC);
  guint32 words[2];
  guint kind = 0;

  if (!read_at (fd, 0, words, offset) || memcmp (words, BITCODE_MAGIC, offset) != 0)
    return FALSE;
  while (read_at (fd, offset, words, sizeof words))
    {
      if (words[1] == 0)
        return FALSE;
      kind = GUINT32_FROM_LE (words[0]) >> 2 & 0xff;
      offset += sizeof words + sizeof *words * (guint64) GUINT32_FROM_LE (words[1]);
    }
  /* A block ends with a word of zeros, and the strings end just before it. */
  return kind == STRING_TABLE_BLOCK && read_at (fd, offset - sizeof words, words, sizeof words)
         && words[0] != 0;
}

gboolean
hl_compiled_file_is_damaged (const char *path)
{
  const gboolean is_library = g_str_has_suffix (path, ".so");
  int fd = is_library || g_str_has_suffix (path, ".bc") ? open (path, O_RDONLY | O_CLOEXEC) : -1;
  gboolean whole;

  if (fd < 0)
    return FALSE;
  whole = is_library ? is_whole_library (fd) : is_whole_bitcode (fd);
  close (fd);
  return !whole;
}
