/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "io/codec/hl-boxes.h"

#include "io/codec/hl-bytes.h"
#include "io/codec/hl-faults.h"

#define HEADER_LENGTH 8
#define SIZE_TO_THE_END 0
#define SIZE_FOLLOWS 1

guint32
hl_box_take_number (HlBox *self, guint size)
{
  const guint32 number = self->length >= size ? hl_read_be (self->data, size) : 0;
  const gsize taken = MIN (size, self->length);

  self->data += taken;
  self->length -= taken;
  return number;
}

gboolean
hl_box_take_box (HlBox *list, HlBox *box)
{
  HlBox rest = *list;
  guint64 size = hl_box_take_number (&rest, 4);

  if (list->length < (size == SIZE_FOLLOWS ? 2 : 1) * (gsize) HEADER_LENGTH)
    return FALSE;
  hl_box_take_number (&rest, 4);
  if (size == SIZE_TO_THE_END)
    size = list->length;
  else if (size == SIZE_FOLLOWS)
    {
      size = (guint64) hl_box_take_number (&rest, 4) << 32;
      size |= hl_box_take_number (&rest, 4);
    }
  if (size > list->length || size < list->length - rest.length)
    return FALSE;

  *box = (HlBox){ list->data + 4, rest.data, size - (list->length - rest.length) };
  list->data += size;
  list->length -= size;
  return TRUE;
}

gboolean
hl_boxes_check_whole (const guint8 *data, gsize length, GError **error)
{
  HlBox rest = { NULL, data, length }, box;

  while (hl_box_take_box (&rest, &box))
    ;
  for (gsize i = 4; i < MIN (rest.length, HEADER_LENGTH); i++)
    if (!g_ascii_isalnum (rest.data[i]) && rest.data[i] != ' ')
      return TRUE;
  return rest.length == 0 || hl_fail_cut_off (error);
}
