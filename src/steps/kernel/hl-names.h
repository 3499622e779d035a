/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* What an argument's name suggests, going by the habits of public kernels. */

typedef enum
{
  HL_MEASURE_NONE,
  HL_MEASURE_WIDTH,
  HL_MEASURE_HEIGHT,
  HL_MEASURE_CHANNELS,
  HL_MEASURE_PITCH,
  HL_MEASURE_COUNT,
} HlMeasure;

typedef enum
{
  HL_SIDE_EITHER,
  HL_SIDE_INPUT,
  HL_SIDE_OUTPUT,
} HlSide;

/* Which size of a picture @name stands for: "numCols", but not "filterWidth". A bare "n" or "size"
 * is taken only with @may_be_count, and "step" or "stride" with @may_be_pitch. */
HlMeasure hl_name_get_measure (const char *name, gboolean may_be_count, gboolean may_be_pitch);

/* A "row" may be the number of rows, or one of them. */
gboolean hl_name_is_row_or_column (const char *name);

HlSide hl_name_get_side (const char *name);

/* Weights or a look-up table. */
gboolean hl_name_is_table (const char *name);

/* A histogram or a sum. */
gboolean hl_name_is_tally (const char *name);

/* 0, 1 or 2 for a plane of red, green or blue; else −1. */
int hl_name_get_channel (const char *name);

/* What a macro's name says about a work-group's side, from the least telling to the most. */
typedef enum
{
  HL_SIDE_NAME_NONE,
  HL_SIDE_NAME_TILE,       /* TILE_SIZE; a width alone serves for both sides */
  HL_SIDE_NAME_TILE_AXIS,  /* TILE_Y */
  HL_SIDE_NAME_GROUP,      /* BLOCK_SIZE */
  HL_SIDE_NAME_GROUP_AXIS, /* BLOCK_HEIGHT */
} HlSideName;

HlSideName hl_name_get_group_side (const char *name, guint axis);
