/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Unsigned numbers of 1 to 4 bytes, as files store them. */

static inline guint32
hl_read_le (const guint8 *from, guint size)
{
  guint32 value = 0;

  for (guint i = 0; i < size; i++)
    value |= (guint32) from[i] << (8 * i);
  return value;
}

static inline guint32
hl_read_be (const guint8 *from, guint size)
{
  guint32 value = 0;

  for (guint i = 0; i < size; i++)
    value = value << 8 | from[i];
  return value;
}

static inline void
hl_write_le (guint8 *to, guint size, guint32 value)
{
  for (guint i = 0; i < size; i++)
    to[i] = (guint8) (value >> (8 * i));
}

static inline void
hl_write_be (guint8 *to, guint size, guint32 value)
{
  for (guint i = 0; i < size; i++)
    to[i] = (guint8) (value >> (8 * (size - 1 - i)));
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
