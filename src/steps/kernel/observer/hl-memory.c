/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Pointers, and what is loaded and stored through them. A stray access does not happen: a read
 * gives 0, and a write is dropped. */

#include "config.h"

#include "steps/kernel/observer/hl-machine.h"

#include <glib/gi18n-lib.h>

#define ACCESS_WORK 12

/* Where a pointer goes once its index has been found at fault. */
#define REPORTED_REGION 0x7ffff

static guint64
get_region_index (gint64 address)
{
  return (((guint64) address + ((guint64) 1 << (HL_REGION_SHIFT - 1))) >> HL_REGION_SHIFT) - 1;
}

static HlRegion *
find_region (const HlMachine *self, gint64 address)
{
  const guint64 index = get_region_index (address);

  return index < self->n_regions && self->regions[index].data != NULL ? &self->regions[index]
                                                                      : NULL;
}

static const char *
advise (const HlMachine *self, const HlRegion *region, gint64 index, const HlFinding *finding)
{
  const HlSize size = self->result != NULL ? self->result->argument->size : (HlSize){ 0 };

  if (region->space == HL_SPACE_LOCAL)
    return _ ("A tile needs room for the whole group and its halo.");
  if (!hl_region_is_picture (region))
    return _ ("Indices run from 0 to one less than the length.");
  if (index >= 0 && finding->dimensions == 2
      && (finding->item[0] >= (gsize) size.width || finding->item[1] >= (gsize) size.height))
    return _ ("The range is rounded up to whole groups, so return early where x >= width || y >= "
              "height.");
  if (index >= 0 && finding->dimensions == 1 && finding->item[0] >= hl_size_area (size))
    return _ ("The range is rounded up to whole groups, so the kernel has to check its bounds.");
  return _ ("Clamp the coordinates to 0 and to the size minus 1, or skip what lies outside.");
}

static void
accuse_index (HlMachine *self,
              const HlTerm *term,
              guint lane,
              const HlRegion *region,
              gint64 index,
              gsize length)
{
  HlFinding *finding = hl_machine_accuse (self, HL_FINDING_OUT_OF_BOUNDS, term, lane);

  if (finding != NULL)
    finding->message = g_strdup_printf (
        _ ("Work-item %s uses the index %ld in “%s”, where there are %lu. %s"), self->item_name,
        (long) index, region->name, (gulong) length, advise (self, region, index, finding));
}

static void
check_indices (HlMachine *self, const HlTerm *term, const HlBatch *index, const HlBatch *pointers)
{
  for (guint lane = 0; lane < self->n_lanes; lane++)
    {
      const gint64 wanted = hl_batch_get (index, 0, lane).whole;
      const HlRegion *region;

      if (self->mask.lanes[lane] && (guint64) wanted >= term->limit
          && (region = find_region (self, hl_batch_get (pointers, 0, lane).whole)) != NULL)
        accuse_index (self, term, lane, region, wanted, term->limit);
    }
}

HlBatch
hl_machine_offset (HlMachine *self, const HlTerm *term)
{
  const HlBatch pointer = hl_machine_evaluate (self, term->operands[0]);
  const HlBatch index = hl_machine_evaluate (self, term->operands[1]);
  const HlBatch result = hl_machine_make_batch (self, 1, MAX (pointer.n_lanes, index.n_lanes));
  const guint64 last = term->limit - 1; /* the largest number if there is no limit */
  gboolean is_within = TRUE;

  hl_machine_check_control (self, term, &pointer);
  hl_machine_check_control (self, term, &index);
  for (guint lane = 0; lane < result.n_lanes; lane++)
    {
      const guint64 steps = (guint64) hl_batch_get (&index, 0, lane).whole;

      is_within &= steps <= last;
      result.cells[lane].whole =
          steps <= last
              ? (gint64) ((guint64) hl_batch_get (&pointer, 0, lane).whole + steps * term->scale)
              : hl_region_get_address (REPORTED_REGION - 1);
    }
  if (!is_within)
    check_indices (self, term, &index, &pointer);
  return result;
}

static void
accuse_address (HlMachine *self,
                const HlAccessed *accessed,
                guint lane,
                gint64 address,
                gboolean writes)
{
  const HlRegion *region = find_region (self, address);
  HlFinding *finding =
      get_region_index (address) != REPORTED_REGION - 1
              && hl_batch_get_taint (&accessed->address, 0, lane) == 0
          ? hl_machine_accuse (self, HL_FINDING_OUT_OF_BOUNDS, accessed->term, lane)
          : NULL;
  gint64 offset, size, index;

  if (finding == NULL)
    return;
  if (region == NULL)
    {
      finding->message = g_strdup_printf (_ ("Work-item %s follows a pointer that leads into no "
                                             "buffer or array. Check how it is computed."),
                                          self->item_name);
      return;
    }
  offset = address - hl_region_get_address ((guint) (region - self->regions));
  size = (gint64) region->element_size;
  index = offset < 0 ? -((size - 1 - offset) / size) : MAX (offset, (gint64) region->length) / size;
  finding->message = g_strdup_printf (
      writes ? _ ("Work-item %s writes element %ld of “%s”, which has %lu. %s")
             : _ ("Work-item %s reads element %ld of “%s”, which has %lu. %s"),
      self->item_name, (long) index, region->name, (gulong) (region->length / region->element_size),
      advise (self, region, index, finding));
}

static void
accuse_alignment (HlMachine *self, const HlAccessed *accessed, guint lane, const HlRegion *region)
{
  HlFinding *finding = hl_machine_accuse (self, HL_FINDING_WARNING, accessed->term, lane);

  if (finding != NULL)
    finding->message = g_strdup_printf (
        _ ("Work-item %s casts a pointer into “%s” that is not a multiple of %lu "
           "bytes from its start, which a GPU does not survive. Use vload and vstore."),
        self->item_name, region->name, (gulong) accessed->type->alignment);
}

/* The bytes that an access may touch. */
static gsize
get_extent (const HlAccessed *accessed)
{
  const HlDataType *type = accessed->type;

  return type->form == HL_FORM_NUMBER ? type->n_cells * hl_scalar_get_size (type->scalar)
                                      : type->size;
}

/* Fills in `spots`. */
static void
locate (HlMachine *self, const HlAccessed *accessed, gboolean writes)
{
  const gsize extent = get_extent (accessed);
  const gsize misalignment = accessed->term->is_unaligned ? 0 : accessed->type->alignment - 1;

  hl_machine_check_control (self, accessed->term, &accessed->address);
  self->work += (gint64) self->n_lanes * (ACCESS_WORK + 2 * accessed->n_leaves);
  for (guint lane = 0; lane < self->n_lanes; lane++)
    {
      const gint64 address = hl_batch_get (&accessed->address, 0, lane).whole;
      const gsize offset = (guint64) address & (((guint64) 1 << HL_REGION_SHIFT) - 1);
      HlRegion *region = self->mask.lanes[lane] ? find_region (self, address) : NULL;

      self->spots[lane] =
          (HlSpot){ region != NULL && offset + extent <= region->length ? region : NULL, offset };
      if (self->spots[lane].region == NULL && self->mask.lanes[lane])
        accuse_address (self, accessed, lane, address, writes);
      else if ((offset & misalignment) != 0 && region != NULL && region->space == HL_SPACE_GLOBAL)
        accuse_alignment (self, accessed, lane, region);
    }
}

/* Into a region's `data` and `taints`. */
static gsize
get_position (HlSpot spot, guint lane)
{
  return spot.offset + (spot.region->space == HL_SPACE_PRIVATE ? lane * spot.region->length : 0);
}

static void
load_taints (HlMachine *self, const HlAccessed *accessed, guint lane, HlBatch *result)
{
  const HlTaint *taints = self->spots[lane].region->taints + get_position (self->spots[lane], lane);

  for (guint i = 0; i < accessed->n_leaves; i++)
    {
      const HlTaint taint = taints[accessed->leaves[i].offset];

      if (taint == 0)
        continue;
      hl_machine_add_taints (self, result);
      result->taints[hl_batch_index (result, i, lane)] =
          taint == HL_TAINT_UNSET ? hl_taint_new (HL_TAINT_UNSET, accessed->term) : taint;
    }
}

/* Every lane reads the same weight from a table. Returns FALSE for anything else. */
static gboolean
load_once (HlMachine *self, const HlAccessed *accessed, HlBatch *result)
{
  const gint64 address = accessed->address.cells[0].whole;
  const gsize offset = (guint64) address & (((guint64) 1 << HL_REGION_SHIFT) - 1);
  const HlRegion *region = accessed->address.n_lanes == 1 && accessed->address.taints == NULL
                               ? find_region (self, address)
                               : NULL;

  if (region == NULL || region->taints != NULL || region->pages != NULL
      || hl_region_is_picture (region) || offset + get_extent (accessed) > region->length)
    return FALSE;
  *result = hl_machine_make_batch (self, accessed->n_leaves, 1);
  for (guint i = 0; i < accessed->n_leaves; i++)
    result->cells[i] = hl_cell_load (accessed->leaves[i].scalar,
                                     region->data + offset + accessed->leaves[i].offset);
  return TRUE;
}

HlBatch
hl_machine_load (HlMachine *self, const HlAccessed *accessed)
{
  HlBatch result;

  if (load_once (self, accessed, &result))
    return result;
  result = hl_machine_make_batch (self, accessed->n_leaves, self->n_lanes);
  locate (self, accessed, FALSE);
  for (guint lane = 0; lane < self->n_lanes; lane++)
    {
      const HlRegion *region = self->spots[lane].region;
      const guint8 *bytes =
          region != NULL ? region->data + get_position (self->spots[lane], lane) : NULL;

      for (guint i = 0; i < accessed->n_leaves; i++)
        result.cells[i * result.pitch + lane] =
            bytes != NULL
                ? hl_cell_load (accessed->leaves[i].scalar, bytes + accessed->leaves[i].offset)
                : (HlCell){ 0 };
      if (region != NULL && region->taints != NULL)
        load_taints (self, accessed, lane, &result);
      if (region != NULL && region->pages != NULL && !self->function->compares_and_exchanges)
        hl_machine_visit (self, accessed->term, lane, HL_VISIT_READ, accessed->leaves,
                          accessed->n_leaves);
    }
  hl_machine_tally (self, accessed->term, get_extent (accessed), FALSE);
  return result;
}

void
hl_region_make_writable (HlRegion *self, const HlTerm *term)
{
  if (self->first_write == NULL)
    self->first_write = term;
  if (self->is_borrowed)
    self->data = g_memdup2 (self->data, self->length);
  self->is_borrowed = FALSE;
}

/* Returns whether that has changed the memory. */
static gboolean
store_lane (HlMachine *self, const HlAccessed *accessed, guint lane, const HlBatch *value)
{
  HlRegion *region = self->spots[lane].region;
  const gsize position = get_position (self->spots[lane], lane);
  gboolean changes = FALSE;

  hl_region_make_writable (region, accessed->term);
  if (region->space == HL_SPACE_GLOBAL)
    hl_machine_check_stored (self, accessed->term, lane, value, accessed->leaves);
  for (guint i = 0; i < accessed->n_leaves; i++)
    {
      const HlLeaf leaf = accessed->leaves[i];
      guint8 *bytes = region->data + position + leaf.offset;
      const HlCell cell = hl_batch_get (value, i, lane);

      changes |= hl_cell_load (leaf.scalar, bytes).whole != cell.whole;
      hl_cell_store (leaf.scalar, bytes, cell);
      for (gsize k = region->taints != NULL ? hl_scalar_get_size (leaf.scalar) : 0; k-- > 0;)
        region->taints[position + leaf.offset + k] = hl_batch_get_taint (value, i, lane);
    }
  return changes;
}

void
hl_machine_store (HlMachine *self, const HlAccessed *accessed, const HlBatch *value)
{
  locate (self, accessed, TRUE);
  for (guint lane = 0; lane < self->n_lanes; lane++)
    if (self->spots[lane].region != NULL)
      {
        const gboolean changes = store_lane (self, accessed, lane, value);

        if (self->spots[lane].region->pages != NULL)
          hl_machine_visit (self, accessed->term, lane, changes ? HL_VISIT_WRITE : HL_VISIT_REWRITE,
                            accessed->leaves, accessed->n_leaves);
      }
  hl_machine_tally (self, accessed->term, get_extent (accessed), TRUE);
}

HlBatch
hl_machine_do_atomic (HlMachine *self, const HlTerm *term)
{
  const HlScalar scalar = term->type->scalar;
  const HlAccessed accessed = { term, term->type, hl_machine_evaluate (self, term->operands[0]),
                                term->type->leaves, 1 };
  const HlBatch operand = hl_machine_evaluate (self, term->operands[1]);
  const HlBatch expected =
      term->n_operands > 2 ? hl_machine_evaluate (self, term->operands[2]) : operand;
  HlBatch old = hl_machine_make_batch (self, 1, self->n_lanes);

  locate (self, &accessed, TRUE);
  for (guint lane = 0; lane < self->n_lanes; lane++)
    {
      const HlRegion *region = self->spots[lane].region;
      HlCell cell = hl_batch_get (&operand, 0, lane);
      HlTaint taint = hl_batch_get_taint (&operand, 0, lane);

      old.cells[lane].whole = 0;
      if (region == NULL)
        continue;
      old.cells[lane] =
          hl_cell_load (scalar, region->data + get_position (self->spots[lane], lane));
      if (region->taints != NULL)
        load_taints (self, &accessed, lane, &old);
      if (taint == 0 && term->operation != HL_OPERATOR_EXCHANGE)
        taint = hl_batch_get_taint (&old, 0, lane);
      hl_operate (term->operation, scalar, (HlCellRow){ &old.cells[lane] }, (HlCellRow){ &cell },
                  &cell, 1);
      if (term->n_operands == 2 || old.cells[lane].whole == hl_batch_get (&expected, 0, lane).whole)
        store_lane (self, &accessed, lane, &(HlBatch){ &cell, &taint, 1, 1, 0 });
      if (region->pages != NULL)
        hl_machine_visit (self, term, lane, HL_VISIT_ATOMIC, accessed.leaves, 1);
    }
  hl_machine_tally (self, term, term->type->size, TRUE);
  return old;
}
