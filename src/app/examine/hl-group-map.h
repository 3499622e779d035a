/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/examine/hl-examination.h"

#define HL_NO_GROUP G_MAXUINT32

/* Which work-group writes each pixel of a launch's picture. It borrows from the launch. */
typedef struct
{
  HlSize size;
  HlRange range;
  guint32 n_lanes;           /* work-items in a group */
  guint32 n_groups, columns; /* groups in all, and along id 0 */
  const guint32 *writers;    /* as observed, or NULL */
  gboolean follows_ids;      /* without those: a work-item seems to write the pixel at its id */
} HlGroupMap;

void hl_group_map_init (HlGroupMap *self, const HlExaminedLaunch *launch);

/* Takes a hint from the @trace of one @pixel. */
void hl_group_map_learn (HlGroupMap *self, const HlGroupTrace *trace, HlPixelPosition pixel);

static inline gboolean
hl_group_map_is_known (const HlGroupMap *self)
{
  return self->writers != NULL || self->follows_ids;
}

/* The group's number, with id 0 counting fastest; or HL_NO_GROUP. */
guint32 hl_group_map_find (const HlGroupMap *self, int x, int y);

/* How many groups make one cell of a grid, across and down, if a cell is to be at least @min_side
 * pixels of the picture each way. In one dimension, a cell is a run of groups. */
HlSize hl_group_map_get_cell (const HlGroupMap *self, double min_side);

/* One order in which a device might run the groups: roughly by number, several at a time. A group
 * runs from its start, for the duration; all within 0 … 1. */
double hl_group_map_get_start (const HlGroupMap *self, guint32 group, guint32 seed);
double hl_group_map_get_duration (const HlGroupMap *self);
