/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>
#include <string.h>

/* Unsigned numbers of 1 to 4 bytes, as files store them. With a constant @size, each of these
 * comes down to a move or two. */

static inline guint32
hl_read_le (const guint8 *from, guint size)
{
  return from[0] | (size > 1 ? (guint32) from[1] << 8 : 0)
         | (size > 2 ? (guint32) from[2] << 16 : 0) | (size > 3 ? (guint32) from[3] << 24 : 0);
}

static inline guint32
hl_read_be (const guint8 *from, guint size)
{
  return GUINT32_SWAP_LE_BE (hl_read_le (from, size)) >> (32 - 8 * size);
}

static inline void
hl_write_le (guint8 *to, guint size, guint32 value)
{
  value = GUINT32_TO_LE (value);
  memcpy (to, &value, size);
}

static inline void
hl_write_be (guint8 *to, guint size, guint32 value)
{
  value = GUINT32_TO_BE (value << (32 - 8 * size));
  memcpy (to, &value, size);
}

/* The sample at @index in a row of samples of 1, 2, 4 or 8 @bits, highest bits first. */
static inline guint
hl_read_packed (const guint8 *row, guint index, guint bits)
{
  return (guint) row[index * bits / 8] >> (8 - bits - index * bits % 8) & ((1U << bits) - 1);
}

/* Rounds @value, of 0..@max, to 0..255. */
static inline guint8
hl_scale_to_byte (guint32 value, guint32 max)
{
  return (guint8) (((guint64) value * 255 + max / 2) / max);
}
