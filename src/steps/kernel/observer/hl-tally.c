/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What accesses add up to: counts, sectors, a trace, and the pixels of findings. */

#include "config.h"

#include "steps/kernel/observer/hl-machine.h"

static gsize
get_pixel (HlSpot spot)
{
  return spot.offset / spot.region->argument->pixel_length
         % hl_size_area (spot.region->argument->size);
}

void
hl_machine_note_touch (HlMachine *self,
                       const HlTerm *term,
                       guint lane,
                       gsize length,
                       gboolean writes)
{
  const HlSpot spot = self->spots[lane];
  const gsize width = (gsize) spot.region->argument->size.width;

  if (hl_region_is_picture (spot.region) && self->touches->len < HL_MAX_TOUCHES)
    g_array_append_vals (
        self->touches,
        &(HlTouch){ lane, self->n_accesses, (guint) (spot.region - self->regions),
                    hl_machine_get_place (self, term).line, (int) (get_pixel (spot) % width),
                    (int) (get_pixel (spot) / width), writes, spot.offset, length },
        1);
}

/* A finding affects the next pixel that its work-item writes or, if there is none, the last. */
static void
place_findings (const HlMachine *self, HlLaneLog *log)
{
  for (guint i = 0; log->unplaced != 0; i++, log->unplaced >>= 1)
    if (log->unplaced & 1)
      hl_finding_add_pixel (self->findings->pdata[i], log->last_pixel - 1);
}

/* As `last_pixel` counts; 0 unless the range has a work-item for each pixel. */
static gsize
find_pixel_at_id (const HlMachine *self, guint lane)
{
  const HlRange *range = &self->plan->range;
  const HlSize size = self->result->argument->size;
  gsize id[3], local_id[3];

  hl_machine_find_ids (self, self->group * self->n_lanes + lane, id, local_id);
  if (range->dimensions > 1)
    return 1 + MIN (id[1], (gsize) size.height - 1) * (gsize) size.width
           + MIN (id[0], (gsize) size.width - 1);
  if (range->global[0] < hl_size_area (size)
      || range->global[0] >= hl_size_area (size) + range->local[0])
    return 0;
  return 1 + MIN (id[0], hl_size_area (size) - 1);
}

/* One that writes no pixel stands for the one at its id. */
void
hl_machine_place_findings (HlMachine *self)
{
  for (guint lane = 0; self->result != NULL && lane < self->n_lanes; lane++)
    {
      HlLaneLog *log = &self->logs[lane];

      if (log->unplaced != 0 && log->last_pixel == 0)
        log->last_pixel = find_pixel_at_id (self, lane);
      if (log->last_pixel != 0)
        place_findings (self, log);
    }
}

static void
count_sectors (HlMachine *self, const HlSpot *spots, guint n_spots, gsize length)
{
  /* The widest vector, set askew, lies in five. */
  gsize sectors[5 * HL_WARP_SIZE], highest = 0;
  guint count = 0;

  for (const HlSpot *spot = spots; spot < spots + n_spots; spot++)
    if (spot->region != NULL && hl_region_is_picture (spot->region))
      for (gsize sector = spot->offset / HL_SECTOR_BYTES;
           sector <= (spot->offset + length - 1) / HL_SECTOR_BYTES; sector++)
        {
          guint known = sector > highest ? 0 : count;

          while (known > 0 && sectors[known - 1] != sector)
            known--;
          if (known == 0 && count < G_N_ELEMENTS (sectors))
            sectors[count++] = sector;
          highest = MAX (highest, sector);
        }
  self->n_sectors += count;
  self->n_warp_accesses += count > 0;
}

void
hl_machine_tally (HlMachine *self, const HlTerm *term, gsize length, gboolean writes)
{
  gsize count = 0;

  for (guint lane = 0; lane < self->n_lanes; lane++)
    {
      const HlRegion *region = self->spots[lane].region;

      self->n_local_reads += region != NULL && region->space == HL_SPACE_LOCAL && !writes;
      if (region == NULL || !hl_region_is_picture (region))
        continue;
      count++;
      if (self->touches != NULL)
        hl_machine_note_touch (self, term, lane, length, writes);
      if (writes && region == self->result)
        {
          self->logs[lane].last_pixel = get_pixel (self->spots[lane]) + 1;
          place_findings (self, &self->logs[lane]);
        }
    }
  *(writes ? &self->n_writes : &self->n_reads) += count;
  self->n_accesses += count > 0;
  for (guint lane = 0; count > 0 && length > 0 && lane < self->n_lanes; lane += HL_WARP_SIZE)
    count_sectors (self, self->spots + lane, MIN (HL_WARP_SIZE, self->n_lanes - lane), length);
}
