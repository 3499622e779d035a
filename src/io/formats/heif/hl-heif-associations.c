/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-boxes.h"
#include "io/codec/hl-bytes.h"
#include "io/formats/heif/hl-heif.h"

/* Where the fields of an "ipma" box are. */
#define VERSION_AND_FLAGS 8
#define COUNT 12
#define ENTRIES 16

/* Takes boxes out of @list up to the first of @type. */
static gboolean
take_until (HlBox *list, const char *type, HlBox *box)
{
  while (hl_box_take_box (list, box))
    if (hl_box_is (box, type))
      return TRUE;
  return FALSE;
}

static const guint8 *
get_start (const HlBox *box)
{
  return box->type - 4;
}

/* 0 for a box that is too short, or whose size is stored in another way. */
static guint32
get_size (const HlBox *box)
{
  const guint32 size = hl_read_be (get_start (box), 4);

  return size >= ENTRIES ? size : 0;
}

GBytes *
hl_heif_join_associations (const guint8 *data, gsize length)
{
  HlBox file = { NULL, data, length }, meta, properties, first, second;
  const guint8 *next;
  guint8 *copy, *joined;

  if (!take_until (&file, "meta", &meta))
    return g_bytes_new_static (data, length);
  hl_box_take_number (&meta, 4); /* its version */
  if (!take_until (&meta, "iprp", &properties) || !take_until (&properties, "ipma", &first)
      || !hl_box_take_box (&properties, &second) || !hl_box_is (&second, "ipma")
      || get_size (&first) == 0 || get_size (&second) == 0
      || memcmp (first.data, second.data, COUNT - VERSION_AND_FLAGS) != 0)
    return g_bytes_new_static (data, length);

  /* The joined box keeps the room of both, so every offset in the file stays right. */
  copy = g_memdup2 (data, length);
  joined = copy + (get_start (&first) - data);
  next = get_start (&second);
  hl_write_be (joined, 4, get_size (&first) + get_size (&second));
  hl_write_be (joined + COUNT, 4, hl_read_be (joined + COUNT, 4) + hl_read_be (next + COUNT, 4));
  memcpy (joined + get_size (&first), next + ENTRIES, get_size (&second) - ENTRIES);
  return g_bytes_new_take (copy, length);
}
