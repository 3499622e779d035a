/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/examine/hl-group-map.h"

#define GROUPS_AT_A_TIME 16
#define MIN_DURATION 0.004
#define MAX_DURATION 0.2

/* The share of the whole run by which a group may be late. */
#define MIN_SPREAD 0.15

void
hl_group_map_init (HlGroupMap *self, const HlExaminedLaunch *launch)
{
  const gsize *global = launch->range.global, *local = launch->range.local;
  const gsize n_lanes = local[0] * local[1] * local[2];

  *self = (HlGroupMap){
    .size = launch->size,
    .range = launch->range,
    .n_lanes = (guint32) n_lanes,
    .n_groups = (guint32) (global[0] * global[1] * global[2] / n_lanes),
    .columns = (guint32) (global[0] / local[0]),
    .writers = launch->observation != NULL ? launch->observation->writers : NULL,
  };
}

static gsize
get_index (const HlGroupMap *self, int x, int y)
{
  return (gsize) y * (gsize) self->size.width + (gsize) x;
}

void
hl_group_map_learn (HlGroupMap *self, const HlGroupTrace *trace, HlPixelPosition pixel)
{
  const gsize *id = trace->global_id, *global = self->range.global;

  if (self->range.dimensions == 1)
    self->follows_ids =
        id[0] == get_index (self, pixel.x, pixel.y) && global[0] >= hl_size_area (self->size);
  else
    self->follows_ids = id[0] == (gsize) pixel.x && id[1] == (gsize) pixel.y
                        && global[0] >= (gsize) self->size.width
                        && global[1] >= (gsize) self->size.height;
}

guint32
hl_group_map_find (const HlGroupMap *self, int x, int y)
{
  const gsize index = get_index (self, x, y);

  if (self->writers != NULL)
    return self->writers[index] > 0 ? (self->writers[index] - 1) / self->n_lanes : HL_NO_GROUP;
  if (self->range.dimensions == 1)
    return (guint32) index / self->n_lanes;
  return (guint32) y / (guint32) self->range.local[1] * self->columns
         + (guint32) x / (guint32) self->range.local[0];
}

static int
count_to_reach (double side, double min_side)
{
  int count = 1;

  while (count * side < min_side && count < HL_MAX_PIXELS)
    count *= 2;
  return count;
}

HlSize
hl_group_map_get_cell (const HlGroupMap *self, double min_side)
{
  const double rows = (double) self->range.global[1] / (double) self->range.local[1];

  /* A group that fills part of a row is still one row high. */
  if (self->range.dimensions == 1)
    return (HlSize){
      min_side <= 1 ? 1 : count_to_reach ((double) self->size.height / self->n_groups, min_side), 1
    };
  return (HlSize){ count_to_reach ((double) self->size.width / self->columns, min_side),
                   count_to_reach (self->size.height / rows, min_side) };
}

/* In 0 … 1, and the same each time, without a table as long as the groups. */
static double
scramble (guint32 group, guint32 seed)
{
  guint32 bits = group ^ seed;

  for (int round = 0; round < 3; round++)
    bits = (bits ^ bits >> 15) * 2654435761U;
  return bits / (G_MAXUINT32 + 1.0);
}

double
hl_group_map_get_duration (const HlGroupMap *self)
{
  return CLAMP ((double) GROUPS_AT_A_TIME / self->n_groups, MIN_DURATION, MAX_DURATION);
}

double
hl_group_map_get_start (const HlGroupMap *self, guint32 group, guint32 seed)
{
  const double duration = hl_group_map_get_duration (self);
  const double spread = MAX (MIN_SPREAD, 3 * duration);

  return (1 - duration) * ((1 - spread) * group / self->n_groups + spread * scramble (group, seed));
}
