/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/observer/hl-observer.h"

#include "steps/kernel/code/hl-code.h"
#include "steps/kernel/observer/hl-machine.h"

#include <glib/gi18n-lib.h>

#define MAX_VARIABLE_BYTES (128 << 20)
#define MAX_SHADOW_BYTES (192 << 20)

/* After so many groups, it is known whether all of them will fit. If not, this share is spent. */
#define PILOT_GROUPS 32
#define SAMPLE_SHARE 0.2

#define TRACE_BUDGET (HL_OBSERVER_BUDGET / 30)
#define N_CORNERS 8

struct _HlObserver
{
  HlCode *code;
  HlPlan *plan;
};

static gsize
count_groups_along (const HlRange *range, int axis)
{
  return range->global[axis] / range->local[axis];
}

static gsize
count_groups (const HlRange *range)
{
  return count_groups_along (range, 0) * count_groups_along (range, 1)
         * count_groups_along (range, 2);
}

static gboolean
fits_kernel (const HlPlan *plan, const HlFunction *kernel)
{
  gboolean fits = plan->arguments->len == kernel->n_parameters;

  for (guint i = 0; fits && i < kernel->n_parameters; i++)
    fits = hl_plan_get_argument (plan, i)->kind != HL_PLAN_VALUE
           || hl_plan_get_argument (plan, i)->length == kernel->parameters[i]->type->size;
  return fits;
}

HlObserver *
hl_observer_new (const HlListing *listing, const char *kernel, const HlPlan *plan, GError **error)
{
  const gsize *global = plan->range.global;
  g_autoptr (HlCode) code = hl_code_new (listing, kernel, error);
  HlObserver *self;

  if (code == NULL)
    return NULL;
  if (!fits_kernel (plan, code->kernel))
    {
      hl_fail (error, HL_ERROR_UNSUPPORTED,
               _ ("The observer does not know the types of its arguments."));
      return NULL;
    }
  if ((double) global[0] * (double) global[1] * (double) global[2] >= G_MAXUINT32
      || hl_machine_measure (code, plan) > MAX_VARIABLE_BYTES)
    {
      hl_fail (error, HL_ERROR_UNSUPPORTED,
               _ ("Its range or its arrays are too large for the observer."));
      return NULL;
    }
  self = g_atomic_rc_box_new (HlObserver);
  *self = (HlObserver){ g_steal_pointer (&code), hl_plan_copy (plan) };
  return self;
}

HlObserver *
hl_observer_ref (HlObserver *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_observer (gpointer data)
{
  hl_code_free (((HlObserver *) data)->code);
  hl_plan_free (((HlObserver *) data)->plan);
}

void
hl_observer_unref (HlObserver *self)
{
  g_atomic_rc_box_release_full (self, clear_observer);
}

const HlPlan *
hl_observer_get_plan (const HlObserver *self)
{
  return self->plan;
}

static gsize
find_common_divisor (gsize a, gsize b)
{
  return b == 0 ? a : find_common_divisor (b, a % b);
}

/* The order of the groups: first those at the corners of the range, where mistakes gather, and then
 * the rest in strides that spread any sample evenly. */
typedef struct
{
  gsize corners[N_CORNERS];
  guint n_corners;
  gsize n_groups, stride, last, count;
} Order;

static gboolean
is_corner (const Order *self, gsize group)
{
  for (guint i = 0; i < self->n_corners; i++)
    if (self->corners[i] == group)
      return TRUE;
  return FALSE;
}

static Order
make_order (const HlRange *range)
{
  Order order = { .n_groups = count_groups (range), .stride = count_groups (range) * 618 / 1000 };

  while (find_common_divisor (order.n_groups, order.stride) != 1)
    order.stride++;
  for (guint corner = 0; corner < N_CORNERS; corner++)
    {
      gsize group = 0;

      for (int axis = 2; axis >= 0; axis--)
        group = group * count_groups_along (range, axis)
                + (corner >> axis & 1 ? count_groups_along (range, axis) - 1 : 0);
      if (!is_corner (&order, group))
        order.corners[order.n_corners++] = group;
    }
  return order;
}

static gsize
take_next (Order *self)
{
  if (self->count++ < self->n_corners)
    return self->corners[self->count - 1];
  do
    self->last = (self->last + self->stride) % self->n_groups;
  while (is_corner (self, self->last));
  return self->last;
}

/* Returns how many groups have run to their end. */
static gsize
run_groups (HlMachine *machine, gint64 budget)
{
  Order order = make_order (&machine->plan->range);
  gsize count = 0;

  machine->max_work = 2 * budget;
  while (count < order.n_groups && machine->work < budget
         && machine->shadow_bytes < MAX_SHADOW_BYTES
         && !g_cancellable_is_cancelled (machine->cancellable)
         && hl_machine_run_group (machine, take_next (&order)))
    if (++count == PILOT_GROUPS
        && (double) machine->work * (double) order.n_groups > 1.5 * PILOT_GROUPS * (double) budget)
      budget = (gint64) (SAMPLE_SHARE * (double) budget);
  return count;
}

static GPtrArray *
take_contents (HlMachine *machine)
{
  GPtrArray *contents = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  for (HlRegion *region = machine->regions;
       region < machine->regions + machine->plan->arguments->len; region++)
    g_ptr_array_add (contents,
                     region->space == HL_SPACE_GLOBAL && !region->is_borrowed
                         ? g_bytes_new_take (g_steal_pointer (&region->data), region->length)
                         : NULL);
  return contents;
}

HlObservation *
hl_observer_run (const HlObserver *self, gint64 budget, GCancellable *cancellable, GError **error)
{
  g_autoptr (HlMachine) machine = hl_machine_new (self->code, self->plan, cancellable);
  const gsize n_observed = run_groups (machine, budget);
  const double n_items =
      (double) MAX (n_observed + (gsize) machine->is_stopped, 1) * machine->n_lanes;
  HlObservation *observation;

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  observation = g_new (HlObservation, 1);
  *observation = (HlObservation){
    .findings = g_ptr_array_ref (machine->findings),
    .n_groups = count_groups (&self->plan->range),
    .n_observed = n_observed,
    .reads = (double) machine->n_reads / n_items,
    .writes = (double) machine->n_writes / n_items,
    .local_reads = (double) machine->n_local_reads / n_items,
    .sectors = (double) machine->n_sectors / (double) MAX (machine->n_warp_accesses, 1),
  };
  if (machine->is_stopped)
    observation->gap = g_strdup (_ ("The observer gave up on a work-group that had too much to do. "
                                    "Look for a loop that never ends."));
  else if (n_observed < observation->n_groups)
    observation->gap = g_strdup_printf (
        _ ("A sample was observed: %lu of %lu work-groups, with those at the corners."),
        (gulong) n_observed, (gulong) observation->n_groups);
  else
    {
      hl_machine_find_unwritten (machine);
      observation->writers = hl_machine_list_writers (machine);
      observation->contents = take_contents (machine);
    }
  return observation;
}

void
hl_observation_free (HlObservation *self)
{
  g_ptr_array_unref (self->findings);
  g_clear_pointer (&self->contents, g_ptr_array_unref);
  g_free (self->gap);
  g_free (self->writers);
  g_free (self);
}

static HlGroupTrace *
trace_group (const HlObserver *self, gsize group, int x, int y)
{
  const int result = hl_plan_find_result (self->plan);
  const gboolean writes = hl_plan_get_argument (self->plan, (guint) result)->is_written;
  g_autoptr (HlMachine) machine = hl_machine_new (self->code, self->plan, NULL);
  const HlTouch *touch, *first;
  HlGroupTrace *trace;

  machine->max_work = TRACE_BUDGET;
  machine->touches = g_array_new (FALSE, FALSE, sizeof (HlTouch));
  hl_machine_run_group (machine, group);
  first = (const HlTouch *) machine->touches->data;
  for (guint i = machine->touches->len; i-- > 0;)
    if ((touch = first + i)->writes == writes && touch->argument == (guint) result && touch->x == x
        && touch->y == y)
      {
        trace = g_new (HlGroupTrace, 1);
        *trace = (HlGroupTrace){ .lane = touch->lane,
                                 .touches = g_array_ref (machine->touches),
                                 .is_cut_short = machine->is_stopped
                                                 || machine->touches->len == HL_MAX_TOUCHES };
        hl_machine_find_ids (machine, group * machine->n_lanes + touch->lane, trace->global_id,
                             trace->local_id);
        memcpy (trace->group_id, machine->group_id, sizeof trace->group_id);
        return trace;
      }
  return NULL;
}

/* Where only a sample was observed, the ids that usually write a pixel are tried in turn. */
static HlGroupTrace *
search (const HlObserver *self, HlSize size, gsize x, gsize y)
{
  const HlRange *range = &self->plan->range;
  const gsize pixel = y * (gsize) size.width + x;
  const gsize flat_ids[][2] = { { pixel }, { 3 * pixel }, { 4 * pixel }, { y }, { x } };
  const gsize square_ids[][2] = {
    { x, y }, { y, x }, { 3 * x, y }, { 4 * x, y }, { (gsize) size.width - 1 - x, y }
  };
  HlGroupTrace *trace = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (flat_ids) && trace == NULL; i++)
    {
      const gsize *id = range->dimensions == 1 ? flat_ids[i] : square_ids[i];

      if (id[0] < range->global[0] && id[1] < range->global[1])
        trace = trace_group (
            self, id[1] / range->local[1] * count_groups_along (range, 0) + id[0] / range->local[0],
            (int) x, (int) y);
    }
  return trace;
}

HlGroupTrace *
hl_observer_trace (const HlObserver *self, const HlObservation *observation, int x, int y)
{
  const int result = hl_plan_find_result (self->plan);
  const HlSize size =
      result >= 0 ? hl_plan_get_argument (self->plan, (guint) result)->size : (HlSize){ 0 };
  const gsize *local = self->plan->range.local;
  guint32 writer;

  if (x < 0 || y < 0 || x >= size.width || y >= size.height)
    return NULL;
  if (observation->writers == NULL)
    return search (self, size, (gsize) x, (gsize) y);
  writer = observation->writers[(gsize) y * (gsize) size.width + (gsize) x];
  return writer > 0 ? trace_group (self, (writer - 1) / (local[0] * local[1] * local[2]), x, y)
                    : NULL;
}

void
hl_group_trace_free (HlGroupTrace *self)
{
  g_array_unref (self->touches);
  g_free (self);
}
