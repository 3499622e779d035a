/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-error.h"

#include <string.h>

/* HEIC, AVIF and JPEG XL files are lists of boxes, some of which hold further lists. */

typedef struct
{
  const guint8 *type; /* four letters */
  const guint8 *data; /* what has not been taken yet */
  gsize length;
} HlBox;

/* Takes the next box out of @list. FALSE if no whole one follows. */
gboolean hl_box_take_box (HlBox *list, HlBox *box);

/* Takes a big-endian number of up to 4 bytes. Past the end it is 0. */
guint32 hl_box_take_number (HlBox *self, guint size);

static inline gboolean
hl_box_is (const HlBox *self, const char *type)
{
  return memcmp (self->type, type, 4) == 0;
}

/* Fails if the file ends within a box. Other data after the last box is let be. */
gboolean hl_boxes_check_whole (const guint8 *data, gsize length, GError **error);
