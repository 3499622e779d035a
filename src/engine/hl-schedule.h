/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-recipe.h"

/* What follows from a recipe and its source before any pixel is computed. */

typedef struct
{
  HlSize size; /* of its whole result */
  HlPixelType type;
  gboolean is_idle;  /* switched off or neutral, so that its result is its input */
  gboolean is_named; /* a later step takes its result as a further input */
  gboolean dithers;  /* it rounds to bytes what has been through a slow fade */
  int first_fused;   /* where the steps start that one kernel can run with it; itself if none */
} HlScheduled;

/* An HlScheduled for each step. */
GArray *hl_schedule_new (const HlRecipe *recipe, HlSize source, HlPixelType type);

static inline const HlScheduled *
hl_schedule_get (const GArray *self, int step)
{
  return &g_array_index (self, HlScheduled, step);
}

/* The step whose result @input stands for, or -1 for the source. @input names one. */
int hl_schedule_find_named (const HlRecipe *recipe, const HlInput *input);

/* Sets the rectangles of @job, which has its step and its sizes. Returns the valid part of the
 * output, which leaves out the margin: those pixels lack neighbours of their own. */
HlRect hl_schedule_place (HlJob *job, HlRect wanted);

/* The steps that lie between pixels that are at hand and the input of another. */
typedef struct
{
  const HlRecipe *recipe;
  const GArray *schedule;
  HlSize source;
  int at_hand;          /* a step, or -1 for the source */
  int last;             /* the step whose result is wanted */
  gboolean is_consumed; /* that result is only read by something else, and need not be whole */
} HlStretch;

/* Floats take four times the memory of bytes, so a large picture goes through its steps in tiles.
 * Returns how many of them @wanted is to be cut into, across and down; 1 × 1 where that would save
 * little, or repeat much work. */
HlSize hl_schedule_count_tiles (const HlStretch *stretch, HlRect wanted);

/* Tile number @index of @counts, which are as equal as they can be. */
HlRect hl_schedule_get_tile (HlRect whole, HlSize counts, int index);
