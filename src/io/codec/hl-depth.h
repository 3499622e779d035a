/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* How a file stores a sample, from the shallowest up. They are flags, so that a format can list
 * those it has. */
typedef enum
{
  HL_DEPTH_SOURCE = 0, /* only as a wish: that of the opened file */
  HL_DEPTH_8 = 1 << 0, /* or fewer bits */
  HL_DEPTH_10 = 1 << 1,
  HL_DEPTH_12 = 1 << 2,
  HL_DEPTH_16 = 1 << 3,
  HL_DEPTH_HALF = 1 << 4,
  HL_DEPTH_FLOAT = 1 << 5,
} HlDepth;

#define HL_LARGEST_HALF 65504.0f

/* The depth that holds whole numbers of @bits, or else the deepest that holds any. */
static inline HlDepth
hl_depth_for_bits (guint bits)
{
  return bits <= 8 ? HL_DEPTH_8 : bits <= 10 ? HL_DEPTH_10 : bits <= 12 ? HL_DEPTH_12 : HL_DEPTH_16;
}

static inline guint
hl_depth_get_bits (HlDepth depth)
{
  return depth == HL_DEPTH_FLOAT ? 32
         : depth >= HL_DEPTH_16  ? 16
         : depth == HL_DEPTH_12  ? 12
         : depth == HL_DEPTH_10  ? 10
                                 : 8;
}

static inline gboolean
hl_depth_is_float (HlDepth depth)
{
  return depth >= HL_DEPTH_HALF;
}

/* The depths that a user can ask for, by their words on the command line. */
const char *hl_depth_get_word (HlDepth depth);
gboolean hl_depth_parse (const char *word, HlDepth *depth, GError **error);

/* Translated: "16-bit integers". */
char *hl_depth_describe (HlDepth depth);
