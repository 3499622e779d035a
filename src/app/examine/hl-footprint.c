/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "app/examine/hl-footprint.h"

static const HlTouch *
get_touch (const HlFootprint *self, guint index)
{
  return &g_array_index (self->trace->touches, HlTouch, index);
}

static const HlPlanArgument *
get_picture (const HlFootprint *self, guint argument)
{
  return hl_plan_get_argument (hl_observer_get_plan (self->launch->observer), argument);
}

static gboolean
is_among (const HlTouch *touch, guint first_lane, guint n_lanes)
{
  return touch->lane >= first_lane && touch->lane - first_lane < n_lanes;
}

static HlTouched
collect (const HlFootprint *self, guint first_lane, guint n_lanes, gboolean writes, HlSize size)
{
  g_autoptr (GArray) squares = g_array_new (FALSE, FALSE, sizeof (cairo_rectangle_int_t));

  for (guint i = 0; i < self->trace->touches->len; i++)
    {
      const HlTouch *touch = get_touch (self, i);

      if (touch->writes == writes && is_among (touch, first_lane, n_lanes)
          && hl_size_equal (get_picture (self, touch->argument)->size, size))
        g_array_append_vals (squares, &(cairo_rectangle_int_t){ touch->x, touch->y, 1, 1 }, 1);
    }
  return (HlTouched){ cairo_region_create_rectangles ((gpointer) squares->data, (int) squares->len),
                      squares->len };
}

static HlSize
find_read_size (const HlFootprint *self)
{
  for (guint i = 0; i < self->trace->touches->len; i++)
    if (!get_touch (self, i)->writes)
      return get_picture (self, get_touch (self, i)->argument)->size;
  return self->launch->size;
}

static GArray *
list_accesses (const HlFootprint *self)
{
  GArray *accesses = g_array_new (FALSE, FALSE, sizeof (guint));
  const HlTouch *last = NULL;

  for (guint i = 0; i < self->trace->touches->len; i++)
    if (is_among (get_touch (self, i), self->first_lane, self->n_warp_lanes)
        && (last == NULL || last->access != get_touch (self, i)->access))
      {
        last = get_touch (self, i);
        g_array_append_val (accesses, i);
      }
  return accesses;
}

HlFootprint *
hl_footprint_new (HlExamination *examination, const HlExaminedLaunch *launch, HlPixelPosition pixel)
{
  HlGroupTrace *trace = hl_observer_trace (launch->observer, launch->observation, pixel.x, pixel.y);
  const gsize *local = launch->range.local;
  const guint n_lanes = (guint) (local[0] * local[1] * local[2]);
  const int result = hl_plan_find_result (hl_observer_get_plan (launch->observer));
  HlFootprint *self;
  gboolean writes;

  if (trace == NULL)
    return NULL;
  self = g_new (HlFootprint, 1);
  *self = (HlFootprint){ hl_examination_ref (examination), launch, pixel, trace };
  writes = get_picture (self, (guint) result)->is_written;
  self->first_lane = trace->lane - trace->lane % HL_WARP_SIZE;
  self->n_warp_lanes = MIN (HL_WARP_SIZE, n_lanes - self->first_lane);
  self->read_size = find_read_size (self);
  self->item_reads = collect (self, trace->lane, 1, FALSE, self->read_size);
  self->group_reads = collect (self, 0, n_lanes, FALSE, self->read_size);
  self->group = collect (self, 0, n_lanes, writes, launch->size);
  self->warp = collect (self, self->first_lane, self->n_warp_lanes, writes, launch->size);
  self->accesses = list_accesses (self);
  return self;
}

void
hl_footprint_free (HlFootprint *self)
{
  cairo_region_destroy (self->item_reads.pixels);
  cairo_region_destroy (self->group_reads.pixels);
  cairo_region_destroy (self->group.pixels);
  cairo_region_destroy (self->warp.pixels);
  g_array_unref (self->accesses);
  hl_group_trace_free (self->trace);
  hl_examination_unref (self->examination);
  g_free (self);
}

gsize
hl_touched_count_pixels (const HlTouched *self)
{
  cairo_rectangle_int_t part;
  gsize count = 0;

  for (int i = 0; i < cairo_region_num_rectangles (self->pixels); i++)
    {
      cairo_region_get_rectangle (self->pixels, i, &part);
      count += hl_size_area ((HlSize){ part.width, part.height });
    }
  return count;
}

const HlTouch *
hl_footprint_get_touch (const HlFootprint *self, guint access)
{
  return get_touch (self, g_array_index (self->accesses, guint, access));
}

static void
add_pixel (cairo_region_t *region, int x, int y)
{
  cairo_region_union_rectangle (region, &(cairo_rectangle_int_t){ x, y, 1, 1 });
}

static cairo_region_t *
locate_sector (gsize number, const HlPlanArgument *picture)
{
  const gsize width = (gsize) picture->size.width;
  cairo_region_t *pixels = cairo_region_create ();

  for (gsize byte = number * HL_SECTOR_BYTES;
       byte < MIN ((number + 1) * HL_SECTOR_BYTES, picture->length); byte++)
    {
      /* Each colour may have a plane of its own. */
      const gsize pixel = byte / picture->pixel_length % hl_size_area (picture->size);

      add_pixel (pixels, (int) (pixel % width), (int) (pixel / width));
    }
  return pixels;
}

static void
add_byte (HlWarpAccess *self, gsize byte, const HlPlanArgument *picture)
{
  const gsize number = byte / HL_SECTOR_BYTES;
  const guint32 bit = 1U << byte % HL_SECTOR_BYTES;
  HlSector *sector;
  guint i = 0;

  while (i < self->sectors->len && g_array_index (self->sectors, HlSector, i).number < number)
    i++;
  if (i == self->sectors->len || g_array_index (self->sectors, HlSector, i).number != number)
    g_array_insert_vals (self->sectors, i,
                         &(HlSector){ number, 0, locate_sector (number, picture) }, 1);
  sector = &g_array_index (self->sectors, HlSector, i);
  self->n_bytes += (sector->used & bit) == 0;
  sector->used |= bit;
}

static void
clear_sector (gpointer sector)
{
  cairo_region_destroy (((HlSector *) sector)->pixels);
}

HlWarpAccess *
hl_warp_access_new (const HlFootprint *footprint, guint access)
{
  const HlTouch *first = hl_footprint_get_touch (footprint, access);
  const HlTouch *end = get_touch (footprint, footprint->trace->touches->len);
  const HlPlanArgument *picture = get_picture (footprint, first->argument);
  HlWarpAccess *self = g_new (HlWarpAccess, 1);

  *self = (HlWarpAccess){ first->line, first->writes, picture->size, cairo_region_create (),
                          g_array_new (FALSE, FALSE, sizeof (HlSector)) };
  g_array_set_clear_func (self->sectors, clear_sector);
  for (const HlTouch *touch = first; touch < end && touch->access == first->access; touch++)
    if (touch->argument == first->argument
        && is_among (touch, footprint->first_lane, footprint->n_warp_lanes))
      {
        add_pixel (self->pixels, touch->x, touch->y);
        for (gsize byte = touch->offset; byte < touch->offset + touch->length; byte++)
          add_byte (self, byte, picture);
      }
  return self;
}

void
hl_warp_access_free (HlWarpAccess *self)
{
  cairo_region_destroy (self->pixels);
  g_array_unref (self->sectors);
  g_free (self);
}
