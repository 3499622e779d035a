/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* What can make one picture differ from another. Sets of them are held in a guint. */
typedef enum
{
  HL_CAUSE_RED_BLUE_SWAPPED = 1 << 0,
  HL_CAUSE_WRONG_WEIGHTS = 1 << 1,
  HL_CAUSE_SHIFTED = 1 << 2,
  HL_CAUSE_UPSIDE_DOWN = 1 << 3,
  HL_CAUSE_ONE_PASS = 1 << 4,
  HL_CAUSE_GAIN = 1 << 5,
  HL_CAUSE_LINEAR_SAMPLER = 1 << 6,
  HL_CAUSE_GREY_GLOW = 1 << 7,
  HL_CAUSE_THRESHOLD_SCALE = 1 << 8,
  HL_CAUSE_OVERFLOW = 1 << 9,
  HL_CAUSE_SHEARED = 1 << 10,
  HL_CAUSE_UNWRITTEN = 1 << 11,
  HL_CAUSE_WRONG_FILTER = 1 << 12,
  HL_CAUSE_WRONG_CHANNELS = 1 << 13,
  HL_CAUSE_WRONG_THRESHOLD = 1 << 14,
  HL_CAUSE_THRESHOLD_INVERTED = 1 << 15,
  HL_CAUSE_TURNED = 1 << 16,
  HL_CAUSE_WRONG_SAMPLING = 1 << 17,
  HL_CAUSE_UNCHANGED = 1 << 18,
  HL_CAUSE_WRONG_STAGE = 1 << 19,
  HL_CAUSE_TILE_SEAMS = 1 << 20,
  HL_CAUSE_ALPHA = 1 << 21,
  HL_CAUSE_ONE_COLOUR = 1 << 22,
  HL_CAUSE_INHERITED = 1 << 23,
  HL_CAUSE_BORDER = 1 << 24, /* the only one that an assignment allows */
} HlCause;

#define HL_N_CAUSES 25

/* The names of a set, for JSON. Not translated. */
GStrv hl_causes_get_names (guint causes);

/* A few translated words. */
const char *hl_cause_get_title (HlCause cause);

/* The titles of a set, in one line. */
char *hl_causes_describe (guint causes);

static inline int
hl_causes_count (guint causes)
{
  return __builtin_popcount (causes);
}
