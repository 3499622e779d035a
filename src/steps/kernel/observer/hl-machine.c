/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/observer/hl-machine.h"

#define SCRATCH_BYTES (64 << 20)

/* What setting the constants may take. The caller sets a limit for the groups. */
#define PREAMBLE_WORK 200000000

static guint
count_lanes (const HlPlan *plan)
{
  return (guint) (plan->range.local[0] * plan->range.local[1] * plan->range.local[2]);
}

double
hl_machine_measure (const HlCode *code, const HlPlan *plan)
{
  double bytes = (double) code->n_labels * count_lanes (plan);

  for (guint i = 0; i < code->variables->len; i++)
    {
      const HlVariable *variable = code->variables->pdata[i];
      const gsize size = variable->is_in_memory
                             ? variable->type->size * (1 + sizeof (HlTaint))
                             : variable->type->n_cells * (sizeof (HlCell) + sizeof (HlTaint));

      bytes += (double) size * (variable->space == HL_SPACE_PRIVATE ? count_lanes (plan) : 1);
    }
  return bytes;
}

static gpointer
keep (HlMachine *self, gsize size)
{
  gpointer block = g_malloc0 (size);

  g_ptr_array_add (self->blocks, block);
  return block;
}

static gsize
get_element_size (const HlDataType *type)
{
  while (type->form == HL_FORM_ARRAY)
    type = type->element;
  return MAX (type->size, 1);
}

static void
give_memory (HlMachine *self, HlRegion *region)
{
  const gsize size = region->length * (region->space == HL_SPACE_PRIVATE ? self->n_lanes : 1);

  region->data = g_malloc0 (size + 1);
  if (region->space == HL_SPACE_PRIVATE || region->space == HL_SPACE_LOCAL)
    region->taints = keep (self, (size + 1) * sizeof (HlTaint));
}

static void
add_argument (HlMachine *self, guint index)
{
  const HlPlanArgument *argument = hl_plan_get_argument (self->plan, index);
  const HlVariable *parameter = self->code->kernel->parameters[index];
  HlRegion *region = &self->regions[index];

  if (argument->kind == HL_PLAN_VALUE || argument->kind == HL_PLAN_SAMPLER)
    return;
  *region = (HlRegion){
    parameter->name->text,
    argument->kind == HL_PLAN_LOCAL ? HL_SPACE_LOCAL : HL_SPACE_GLOBAL,
    argument,
    argument->length,
    argument->kind == HL_PLAN_IMAGE    ? argument->length / hl_size_area (argument->size)
    : parameter->type->element != NULL ? get_element_size (parameter->type->element)
                                       : 1,
    .is_borrowed = argument->content != NULL,
  };
  if (region->is_borrowed)
    region->data = (guint8 *) g_bytes_get_data (argument->content, NULL);
  else
    give_memory (self, region);
  if (argument->is_written || argument->kind == HL_PLAN_LOCAL)
    hl_region_watch (region);
}

static HlBatch
keep_batch (HlMachine *self, guint n_cells, guint n_lanes)
{
  HlCell *cells = keep (self, (n_cells * n_lanes + 1) * (sizeof (HlCell) + sizeof (HlTaint)));

  return (HlBatch){ cells, (HlTaint *) (cells + (gsize) n_cells * n_lanes), n_cells, n_lanes,
                    n_lanes };
}

static void
add_variable (HlMachine *self, const HlVariable *variable)
{
  HlRegion *region = &self->regions[self->plan->arguments->len + variable->index];
  HlSlot *slot = &self->slots[variable->index];

  if (!variable->is_in_memory)
    {
      slot->shared = keep_batch (self, variable->type->n_cells, 1);
      slot->varied = keep_batch (self, variable->type->n_cells, self->n_lanes);
      slot->value = slot->shared;
      return;
    }
  *region = (HlRegion){ variable->name->text, variable->space, NULL, variable->type->size,
                        get_element_size (variable->type) };
  give_memory (self, region);
  if (variable->space == HL_SPACE_LOCAL)
    hl_region_watch (region);
}

static void
activate (HlMachine *self, guint count)
{
  memset (self->mask.lanes, FALSE, self->n_lanes);
  memset (self->mask.lanes, TRUE, count);
  self->mask.count = count;
}

HlMachine *
hl_machine_new (const HlCode *code, const HlPlan *plan, GCancellable *cancellable)
{
  const int result = hl_plan_find_result (plan);
  HlMachine *self = g_new (HlMachine, 1);

  *self = (HlMachine){
    .code = code,
    .plan = plan,
    .cancellable = cancellable,
    .n_lanes = count_lanes (plan),
    .function = code->kernel,
    .call = code->kernel->name,
    .n_regions = plan->arguments->len + code->variables->len,
    .scratch = g_malloc (SCRATCH_BYTES),
    .blocks = g_ptr_array_new_with_free_func (g_free),
    .max_work = PREAMBLE_WORK,
    .findings = g_ptr_array_new_with_free_func ((GDestroyNotify) hl_finding_unref),
  };
  self->mask.lanes = keep (self, self->n_lanes);
  self->waiting = keep (self, code->n_labels * sizeof (HlMask));
  for (guint i = 0; i < code->n_labels; i++)
    self->waiting[i].lanes = keep (self, self->n_lanes);
  self->spots = keep (self, self->n_lanes * sizeof (HlSpot));
  self->logs = keep (self, self->n_lanes * sizeof (HlLaneLog));
  self->slots = keep (self, code->variables->len * sizeof (HlSlot));
  self->regions = keep (self, self->n_regions * sizeof (HlRegion));
  self->result = result >= 0 ? &self->regions[result] : NULL;
  for (guint i = 0; i < plan->arguments->len; i++)
    add_argument (self, i);
  for (guint i = 0; i < code->variables->len; i++)
    add_variable (self, code->variables->pdata[i]);

  activate (self, 1);
  for (guint i = 0; i < code->preamble->len; i++)
    hl_machine_evaluate (self, code->preamble->pdata[i]);
  return self;
}

void
hl_machine_free (HlMachine *self)
{
  for (guint i = 0; i < self->n_regions; i++)
    {
      hl_region_unwatch (&self->regions[i]);
      if (!self->regions[i].is_borrowed)
        g_free (self->regions[i].data);
    }
  g_clear_pointer (&self->touches, g_array_unref);
  g_ptr_array_unref (self->findings);
  g_ptr_array_unref (self->blocks);
  g_free (self->scratch);
  g_free (self);
}

gpointer
hl_machine_take (HlMachine *self, gsize size)
{
  const gsize start = self->scratch_used;

  if (start + size > SCRATCH_BYTES)
    {
      self->is_stopped = TRUE;
      return keep (self, size + 1);
    }
  self->scratch_used += (size + sizeof (HlCell) - 1) / sizeof (HlCell) * sizeof (HlCell);
  return self->scratch + start;
}

HlBatch
hl_machine_make_batch (HlMachine *self, guint n_cells, guint n_lanes)
{
  self->work += (gint64) n_cells * n_lanes;
  return (HlBatch){ hl_machine_take (self, sizeof (HlCell) * n_cells * n_lanes), NULL, n_cells,
                    n_lanes, n_lanes };
}

void
hl_machine_add_taints (HlMachine *self, HlBatch *batch)
{
  const gsize size = sizeof (HlTaint) * batch->n_cells * batch->n_lanes;

  if (batch->taints != NULL)
    return;
  self->work += (gint64) size / 2;
  batch->taints = memset (hl_machine_take (self, size), 0, size);
}

void
hl_batch_copy_cell (HlBatch *to, guint to_cell, const HlBatch *from, guint cell, const HlMask *mask)
{
  const HlCell *source = from->cells + cell * from->pitch;
  HlCell *target = to->cells + to_cell * to->pitch;
  const gsize step = from->n_lanes > 1, count = to->n_lanes;

  if (mask == NULL && from->n_lanes == count)
    memmove (target, source, count * sizeof (HlCell));
  else
    for (gsize lane = 0; lane < count; lane++)
      if (mask == NULL || mask->lanes[lane])
        target[lane] = source[lane * step];
  for (guint lane = 0; to->taints != NULL && lane < count; lane++)
    if (mask == NULL || mask->lanes[lane])
      to->taints[to_cell * to->pitch + lane] = hl_batch_get_taint (from, cell, lane);
}

HlBatch
hl_machine_copy_batch (HlMachine *self, const HlBatch *batch)
{
  HlBatch copy = hl_machine_make_batch (self, batch->n_cells, batch->n_lanes);

  if (batch->taints != NULL)
    hl_machine_add_taints (self, &copy);
  for (guint i = 0; i < batch->n_cells; i++)
    hl_batch_copy_cell (&copy, i, batch, i, NULL);
  return copy;
}

void
hl_machine_find_ids (const HlMachine *self, gsize item, gsize global_id[3], gsize local_id[3])
{
  const HlRange *range = &self->plan->range;
  gsize lane = item % self->n_lanes, group = item / self->n_lanes;

  for (int axis = 0; axis < 3; axis++)
    {
      const gsize n_groups = range->global[axis] / range->local[axis];

      local_id[axis] = lane % range->local[axis];
      global_id[axis] = group % n_groups * range->local[axis] + local_id[axis];
      lane /= range->local[axis];
      group /= n_groups;
    }
}

static HlBatch
get_argument (HlMachine *self, guint index)
{
  const HlPlanArgument *argument = hl_plan_get_argument (self->plan, index);
  const HlDataType *type = self->code->kernel->parameters[index]->type;
  HlBatch value = hl_machine_make_batch (self, type->n_cells, 1);

  for (guint i = 0; i < type->n_cells; i++)
    if (argument->kind == HL_PLAN_VALUE)
      value.cells[i] = hl_cell_load (type->leaves[i].scalar,
                                     (const guint8 *) g_bytes_get_data (argument->content, NULL)
                                         + type->leaves[i].offset);
    else if (argument->kind == HL_PLAN_SAMPLER)
      value.cells[i].whole = hl_sampler_get_bits (argument->sampler);
    else
      value.cells[i].whole =
          argument->kind == HL_PLAN_IMAGE ? index : hl_region_get_address (index);
  return value;
}

static void
begin_group (HlMachine *self, gsize group)
{
  gsize local_id[3];

  self->group = group;
  hl_machine_find_ids (self, group * self->n_lanes, self->group_id, local_id);
  for (int axis = 0; axis < 3; axis++)
    self->group_id[axis] /= self->plan->range.local[axis];
  self->first_epoch = self->epochs[0] = self->epochs[1] =
      MAX (self->epochs[0], self->epochs[1]) + 1;
  self->lacks_fence[0] = self->lacks_fence[1] = FALSE;
  self->scratch_used = 0;
  self->work += self->n_regions;
  memset (self->logs, 0, self->n_lanes * sizeof (HlLaneLog));
  for (const HlRegion *region = self->regions; region < self->regions + self->n_regions; region++)
    for (gsize i = 0; region->space == HL_SPACE_LOCAL && i < region->length; i++, self->work++)
      region->taints[i] = HL_TAINT_UNSET;
  activate (self, self->n_lanes);
}

gboolean
hl_machine_run_group (HlMachine *self, gsize group)
{
  const HlFunction *kernel = self->code->kernel;
  HlBatch *arguments;

  begin_group (self, group);
  arguments = hl_machine_take (self, kernel->n_parameters * sizeof *arguments);
  for (guint i = 0; i < kernel->n_parameters; i++)
    arguments[i] = get_argument (self, i);
  hl_machine_call (self, kernel, kernel->body, arguments);
  hl_machine_judge_branches (self);
  hl_machine_place_findings (self);
  return !self->is_stopped;
}
