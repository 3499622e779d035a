/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Races and barriers. Each granule of shared memory remembers its last writer and two readers. Two
 * accesses race if they are different work-items', and either in the same epoch, or in different
 * groups. That does not depend on the order in which the machine happens to run them. */

#include "config.h"

#include "steps/kernel/observer/hl-machine.h"

#include <glib/gi18n-lib.h>

#define PAGE_GRANULES 64
#define MAX_GRANULE_SHIFT 4
#define VISIT_WORK 10

/* As builtins.cl has them, in the order of `epochs`. */
static const int fences[] = { 2, 1 };

/* One lane's access to one granule. */
typedef struct
{
  HlMachine *machine;
  const HlTerm *term;
  guint lane;
  HlVisitKind kind;
  HlRegion *region;
  gboolean is_local;
  HlVisit visit;
} Visitor;

static gsize
count_pages (const HlRegion *region)
{
  return (region->length >> region->granule_shift) / PAGE_GRANULES + 1;
}

void
hl_region_watch (HlRegion *self)
{
  self->granule_shift = (guint) MIN (g_bit_nth_lsf (self->element_size, -1), MAX_GRANULE_SHIFT);
  self->pages = g_new0 (HlShadow *, count_pages (self));
}

void
hl_region_unwatch (HlRegion *self)
{
  for (gsize i = 0; self->pages != NULL && i < count_pages (self); i++)
    g_free (self->pages[i]);
  g_clear_pointer (&self->pages, g_free);
}

const HlShadow *
hl_region_find_shadow (const HlRegion *self, gsize offset)
{
  const gsize granule = offset >> self->granule_shift;
  const HlShadow *page = self->pages[granule / PAGE_GRANULES];

  return page != NULL ? page + granule % PAGE_GRANULES : NULL;
}

/* Whether nothing orders @earlier before what happens now. */
static inline gboolean
is_concurrent (const Visitor *self, const HlVisit *earlier)
{
  return earlier->epoch == self->visit.epoch
         || (!self->is_local && earlier->item != 0 && earlier->epoch < self->machine->first_epoch);
}

static inline gboolean
collides (const Visitor *self, const HlVisit *earlier)
{
  return is_concurrent (self, earlier) && earlier->item != self->visit.item
         && (earlier->bytes & self->visit.bytes) != 0;
}

static char *
name_spot (HlSpot spot)
{
  const HlRegion *region = spot.region;
  gsize pixel;

  if (region->length == region->element_size)
    return g_strdup_printf (_ ("“%s”"), region->name);
  if (!hl_region_is_picture (region))
    return g_strdup_printf (_ ("element %lu of “%s”"),
                            (gulong) (spot.offset / region->element_size), region->name);
  pixel = spot.offset / region->argument->pixel_length % hl_size_area (region->argument->size);
  return g_strdup_printf (_ ("pixel (%d, %d) of “%s”"),
                          (int) (pixel % (gsize) region->argument->size.width),
                          (int) (pixel / (gsize) region->argument->size.width), region->name);
}

static const char *
advise (const Visitor *self, const HlVisit *other, const HlTerm *other_term, gboolean both_write)
{
  const HlMachine *machine = self->machine;
  const HlRegion *region = self->region;
  const gboolean is_same_group = other->epoch >= machine->first_epoch;

  if (other_term == self->term && !both_write)
    return machine->code->is_from_cuda
               ? _ ("One of the updates may be lost: use an atomic function, such as atomicAdd.")
               : _ ("One of the updates may be lost: use an atomic function, such as atomic_add.");
  if (self->is_local && both_write && region->length == region->element_size)
    return _ ("The whole group shares this one variable: make it private, or let a single "
              "work-item write it.");
  if (hl_region_is_picture (region) && both_write)
    return _ ("Gather, and do not scatter: let each work-item write its own pixel, and work out "
              "where to read.");
  if (hl_region_is_picture (region) && (!is_same_group || !machine->lacks_fence[FALSE]))
    return _ ("Read from one picture and write to another.");
  if (!is_same_group)
    return _ ("No barrier reaches from one group to another: use an atomic function, or a second "
              "kernel.");
  if (machine->lacks_fence[self->is_local])
    return self->is_local ? _ ("A barrier only orders local memory with CLK_LOCAL_MEM_FENCE.")
                          : _ ("A barrier only orders global memory with CLK_GLOBAL_MEM_FENCE.");
  if (other_term == self->term)
    return _ ("Give each work-item an element of its own.");
  return machine->code->is_from_cuda ? _ ("Put __syncthreads() between the two.")
                                     : _ ("Put a barrier between the two.");
}

static void
accuse (const Visitor *self, const HlVisit *other, gboolean other_writes)
{
  HlMachine *machine = self->machine;
  HlFinding *finding = hl_machine_accuse (machine, HL_FINDING_RACE, self->term, self->lane);
  const HlTerm *other_term = machine->code->terms->pdata[other->term];
  const gboolean writes = self->kind != HL_VISIT_READ;
  g_autofree char *other_name = NULL;
  g_autofree char *spot = NULL;

  self->region->has_race = TRUE;
  if (finding == NULL)
    return;
  other_name = hl_machine_name_item (machine, other->item - 1);
  spot = name_spot (machine->spots[self->lane]);
  finding->message = g_strdup_printf (
      !writes
          ? _ ("Work-item %s reads %s, which work-item %s writes on line %d, in no fixed order. %s")
      : other_writes
          ? _ ("Work-item %s writes %s, which work-item %s also writes on line %d, in no fixed "
               "order. %s")
          : _ (
              "Work-item %s writes %s, which work-item %s reads on line %d, in no fixed order. %s"),
      machine->item_name, spot, other_name, hl_machine_get_place (machine, other_term).line,
      advise (self, other, other_term, writes && other_writes));
}

static void
warn_of_blank (const Visitor *self)
{
  HlFinding *finding =
      hl_machine_accuse (self->machine, HL_FINDING_WARNING, self->term, self->lane);

  if (finding != NULL)
    finding->message =
        g_strdup_printf (_ ("Work-item %s reads the output “%s” before anything is written there. "
                            "Halation starts it at 0, but another host must clear it first."),
                         self->machine->item_name, self->region->name);
}

static inline void
remember (const Visitor *self, HlVisit *visit)
{
  const guint16 bytes =
      visit->item == self->visit.item && visit->epoch == self->visit.epoch ? visit->bytes : 0;

  *visit = self->visit;
  visit->bytes |= bytes;
}

/* Two writes of the same value are let pass, since either order gives the same. */
static inline void
visit_granule (const Visitor *self, gsize granule)
{
  HlShadow **page = &self->region->pages[granule / PAGE_GRANULES], *shadow;
  gboolean are_atomic;

  if (*page == NULL)
    {
      *page = g_new0 (HlShadow, PAGE_GRANULES);
      self->machine->shadow_bytes += PAGE_GRANULES * sizeof (HlShadow);
    }
  shadow = *page + granule % PAGE_GRANULES;
  are_atomic = self->kind == HL_VISIT_ATOMIC && shadow->writer.is_atomic;
  if (self->kind == HL_VISIT_READ)
    {
      if (collides (self, &shadow->writer))
        accuse (self, &shadow->writer, TRUE);
      else if ((shadow->written & self->visit.bytes) == 0 && hl_region_is_picture (self->region)
               && self->region->argument->content == NULL)
        warn_of_blank (self);
      remember (self, &shadow->readers[is_concurrent (self, &shadow->readers[0])
                                       && shadow->readers[0].item != self->visit.item]);
      return;
    }
  if (collides (self, &shadow->readers[0]) || collides (self, &shadow->readers[1]))
    accuse (self, &shadow->readers[!collides (self, &shadow->readers[0])], FALSE);
  else if (collides (self, &shadow->writer) && self->kind != HL_VISIT_REWRITE && !are_atomic)
    accuse (self, &shadow->writer, TRUE);
  shadow->written |= self->visit.bytes;
  /* A plain write races with more than an atomic one does, so it is the one to remember. */
  if (self->kind != HL_VISIT_ATOMIC || are_atomic || !is_concurrent (self, &shadow->writer))
    remember (self, &shadow->writer);
}

void
hl_machine_visit (HlMachine *self,
                  const HlTerm *term,
                  guint lane,
                  HlVisitKind kind,
                  const HlLeaf *leaves,
                  guint n_leaves)
{
  const HlSpot spot = self->spots[lane];
  const gboolean is_local = spot.region->space == HL_SPACE_LOCAL;
  const guint shift = spot.region->granule_shift;
  Visitor visitor = { self,
                      term,
                      lane,
                      kind,
                      spot.region,
                      is_local,
                      { (guint32) (self->group * self->n_lanes + lane + 1), self->epochs[is_local],
                        term->index, 0, kind == HL_VISIT_ATOMIC } };
  gsize granule = (spot.offset + leaves[0].offset) >> shift;

  self->work += VISIT_WORK;
  for (guint i = 0; i < n_leaves; i++)
    for (gsize at = spot.offset + leaves[i].offset,
               end = at + hl_scalar_get_size (leaves[i].scalar), next;
         at < end; at = next)
      {
        if (at >> shift != granule)
          {
            visit_granule (&visitor, granule);
            visitor.visit.bytes = 0;
            granule = at >> shift;
          }
        next = MIN (end, (granule + 1) << shift);
        visitor.visit.bytes |= (guint16) (((1U << (next - at)) - 1) << (at - (granule << shift)));
      }
  visit_granule (&visitor, granule);
}

void
hl_machine_pass_barrier (HlMachine *self, const HlTerm *term)
{
  const HlBatch flags = hl_machine_evaluate (self, term->operands[0]);
  const guint32 next = MAX (self->epochs[0], self->epochs[1]) + 1;

  for (guint lane = 0; self->mask.count < self->n_lanes && lane < self->n_lanes; lane++)
    {
      HlFinding *finding = !self->mask.lanes[lane]
                               ? hl_machine_accuse (self, HL_FINDING_DIVERGENT_BARRIER, term, lane)
                               : NULL;

      if (finding != NULL)
        finding->message = g_strdup_printf (_ ("Work-item %s does not reach this barrier, though "
                                               "%u of the %u in its group do. A device may hang, "
                                               "or give garbage. Let every work-item reach it, and "
                                               "return or branch only afterwards."),
                                            self->item_name, self->mask.count, self->n_lanes);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (fences); i++)
    if (flags.cells[0].whole & fences[i])
      self->epochs[i] = next;
    else
      self->lacks_fence[i] = TRUE;
}
