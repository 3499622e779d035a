/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reading and assigning: in a slot for a variable that has no address, and else in memory. */

#include "config.h"

#include "steps/kernel/observer/hl-machine.h"

/* What a term names. */
typedef struct
{
  const HlVariable *variable; /* NULL if it is in memory */
  const HlTerm *swizzle;      /* or NULL */
  HlAccessed accessed;
} Target;

void
hl_machine_declare (HlMachine *self, const HlVariable *variable, gboolean is_zeroed)
{
  const HlRegion *region = &self->regions[self->plan->arguments->len + variable->index];
  const HlTaint taint = is_zeroed ? 0 : HL_TAINT_UNSET;
  HlSlot *slot = &self->slots[variable->index];

  if (!variable->is_in_memory)
    {
      slot->value = slot->shared;
      slot->n_declared = self->mask.count;
      for (guint i = 0; i < slot->value.n_cells; i++)
        {
          slot->value.cells[i].whole = 0;
          slot->value.taints[i] = taint;
        }
    }
  else if (variable->space == HL_SPACE_PRIVATE)
    {
      const gsize size = region->length * self->n_lanes;

      memset (region->data, 0, size);
      for (gsize i = 0; i < size; i++)
        region->taints[i] = taint;
      self->work += (gint64) size / 2;
    }
}

/* An unset scalar is blamed on the first term that reads it. */
static HlBatch
read_slot (HlMachine *self, const HlSlot *slot, const HlTerm *term)
{
  HlBatch value = slot->value;

  if (value.taints == NULL)
    return value;
  value.taints = NULL;
  hl_machine_add_taints (self, &value);
  for (gsize i = 0; i < (gsize) value.n_cells * value.n_lanes; i++)
    value.taints[i] = slot->value.taints[i] == HL_TAINT_UNSET ? hl_taint_new (HL_TAINT_UNSET, term)
                                                              : slot->value.taints[i];
  return value;
}

/* Without taints, all that uses a batch is quicker. */
static void
drop_empty_taints (HlBatch *batch)
{
  HlTaint any = 0;

  for (gsize i = 0; batch->taints != NULL && i < (gsize) batch->n_cells * batch->n_lanes; i++)
    any |= batch->taints[i];
  if (any == 0)
    batch->taints = NULL;
}

/* Makes @slot's value @storage, with the content of @value. */
static void
fill_slot (HlSlot *slot, HlBatch storage, HlBatch value, gboolean needs_taints)
{
  slot->value = storage;
  if (!needs_taints)
    slot->value.taints = NULL;
  for (guint i = 0; i < storage.n_cells; i++)
    hl_batch_copy_cell (&slot->value, i, &value, i, NULL);
}

/* While all its lanes are active, a variable may stay one that they share, as a loop's counter
 * does. */
static void
write_slot (HlMachine *self, HlSlot *slot, const HlTerm *swizzle, const HlBatch *value)
{
  const gboolean is_unmasked = self->mask.count == slot->n_declared;
  const gboolean needs_taints = value->taints != NULL || slot->value.taints != NULL;

  self->work += (gint64) value->n_cells * (is_unmasked ? value->n_lanes / 2 : self->n_lanes);
  if (swizzle == NULL && is_unmasked)
    fill_slot (slot, value->n_lanes > 1 ? slot->varied : slot->shared, *value,
               value->taints != NULL);
  else
    {
      /* In `v.yz = v.xy`, the value is a part of the variable. */
      const HlBatch source = swizzle != NULL ? hl_machine_copy_batch (self, value) : *value;

      if (slot->value.cells != slot->varied.cells || (needs_taints && slot->value.taints == NULL))
        fill_slot (slot, slot->varied, slot->value, needs_taints);
      for (guint i = 0; i < source.n_cells; i++)
        hl_batch_copy_cell (&slot->value, swizzle != NULL ? swizzle->picks[i] : i, &source, i,
                            is_unmasked ? NULL : &self->mask);
    }
  drop_empty_taints (&slot->value);
}

static Target
find_variable (HlMachine *self, const HlVariable *variable, const HlTerm *term)
{
  const HlDataType *type = variable->type;
  Target target = { variable,
                    NULL,
                    { term, type, .leaves = type->leaves, .n_leaves = type->n_cells } };

  if (variable->is_in_memory)
    {
      target.variable = NULL;
      target.accessed.address = hl_machine_make_batch (self, 1, 1);
      target.accessed.address.cells[0].whole =
          hl_region_get_address (self->plan->arguments->len + variable->index);
    }
  return target;
}

static Target
find_target (HlMachine *self, const HlTerm *term)
{
  const HlDataType *type = term->type;
  HlLeaf *leaves;
  Target target;

  if (term->kind == HL_TERM_VARIABLE)
    return find_variable (self, term->variable, term);
  if (term->kind == HL_TERM_DEREFERENCE)
    return (Target){ .accessed = { term, type, hl_machine_evaluate (self, term->operands[0]),
                                   type->leaves, type->n_cells } };
  target = find_target (self, term->operands[0]);
  leaves = hl_machine_take (self, type->n_cells * sizeof *leaves);
  for (guint i = 0; i < type->n_cells; i++)
    leaves[i] = target.accessed.leaves[term->picks[i]];
  target.swizzle = term;
  target.accessed.leaves = leaves;
  target.accessed.n_leaves = type->n_cells;
  return target;
}

static HlBatch
read_target (HlMachine *self, const Target *target)
{
  HlBatch value;

  if (target->variable == NULL)
    return hl_machine_load (self, &target->accessed);
  value = read_slot (self, &self->slots[target->variable->index], target->accessed.term);
  return target->swizzle != NULL ? hl_machine_pick (self, target->swizzle, &value) : value;
}

static void
write_target (HlMachine *self, const Target *target, const HlBatch *value)
{
  if (target->variable == NULL)
    hl_machine_store (self, &target->accessed, value);
  else
    write_slot (self, &self->slots[target->variable->index], target->swizzle, value);
}

void
hl_machine_pass (HlMachine *self,
                 const HlVariable *variable,
                 const HlTerm *term,
                 const HlBatch *value)
{
  const Target target = find_variable (self, variable, term);

  hl_machine_declare (self, variable, FALSE);
  write_target (self, &target, value);
}

HlBatch
hl_machine_read_variable (HlMachine *self, const HlVariable *variable, const HlTerm *term)
{
  const Target target = find_variable (self, variable, term);

  return read_target (self, &target);
}

HlBatch
hl_machine_read (HlMachine *self, const HlTerm *term)
{
  const HlTerm *whole = term->kind == HL_TERM_SWIZZLE ? term->operands[0] : term;
  HlBatch vector;
  Target target;

  if (whole->kind != HL_TERM_VARIABLE && whole->kind != HL_TERM_DEREFERENCE)
    {
      vector = hl_machine_evaluate (self, whole);
      return hl_machine_pick (self, term, &vector);
    }
  target = find_target (self, term);
  return read_target (self, &target);
}

HlBatch
hl_machine_assign (HlMachine *self, const HlTerm *term)
{
  const Target target = find_target (self, term->operands[0]);
  HlBatch old = { 0 }, value;

  if (term->is_compound)
    self->old_value = old = read_target (self, &target);
  if (term->yields_old)
    old = hl_machine_copy_batch (self, &old);
  value = hl_machine_evaluate (self, term->operands[1]);
  write_target (self, &target, &value);
  return term->yields_old ? old : value;
}
