/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Terms that only compute. They do so for masked lanes too, which is quicker than asking. */

#include "config.h"

#include "steps/kernel/observer/hl-machine.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MATHS_WORK 15

static HlCellRow
get_row (const HlBatch *batch, guint cell)
{
  return (HlCellRow){ batch->cells + cell * batch->pitch, batch->n_lanes > 1 };
}

/* Each component of @result takes the taint of the operand's; a scalar takes that of any. */
static void
inherit (HlMachine *self, HlBatch *result, const HlBatch *operand)
{
  if (operand->taints == NULL)
    return;
  hl_machine_add_taints (self, result);
  for (guint i = 0; i < operand->n_cells; i++)
    for (guint lane = 0; lane < result->n_lanes; lane++)
      {
        HlTaint *taint =
            &result->taints[hl_batch_index (result, MIN (i, result->n_cells - 1), lane)];

        *taint = *taint != 0 ? *taint : hl_batch_get_taint (operand, i, lane);
      }
}

static HlBatch
make_result (HlMachine *self, const HlBatch *a, const HlBatch *b)
{
  HlBatch result = hl_machine_make_batch (self, a->n_cells, MAX (a->n_lanes, b->n_lanes));

  inherit (self, &result, a);
  if (b != a)
    inherit (self, &result, b);
  return result;
}

static void
note_nan_source (const HlMachine *self,
                 const HlTerm *term,
                 const HlBatch *result,
                 const HlBatch *a,
                 const HlBatch *b)
{
  gboolean are_finite = TRUE;

  for (gsize i = 0; i < (gsize) result->n_cells * result->n_lanes; i++)
    are_finite &= isfinite (result->cells[i].real) != 0;
  for (guint i = 0; !are_finite && i < result->n_cells; i++)
    for (guint lane = 0; lane < self->n_lanes; lane++)
      if (self->mask.lanes[lane] && !isfinite (hl_batch_get (result, i, lane).real)
          && isfinite (hl_batch_get (a, i, lane).real) && isfinite (hl_batch_get (b, i, lane).real))
        self->logs[lane].nan_source = term;
}

static void
check_divisor (HlMachine *self, const HlTerm *term, const HlBatch *divisor)
{
  if (divisor->n_lanes == 1 && divisor->n_cells == 1 && divisor->cells[0].whole != 0)
    return;
  for (guint i = 0; i < divisor->n_cells; i++)
    for (guint lane = 0; lane < self->n_lanes; lane++)
      {
        HlFinding *finding;

        if (self->mask.lanes[lane] && hl_batch_get (divisor, i, lane).whole == 0
            && hl_batch_get_taint (divisor, i, lane) == 0
            && (finding = hl_machine_accuse (self, HL_FINDING_WARNING, term, lane)) != NULL)
          finding->message =
              g_strdup_printf (_ ("Work-item %s divides a whole number by 0, and each device makes "
                                  "something else of that. Check the divisor first."),
                               self->item_name);
      }
}

HlBatch
hl_machine_operate (HlMachine *self, const HlTerm *term)
{
  const HlScalar scalar = term->operands[0]->type->scalar;
  const HlBatch a = hl_machine_evaluate (self, term->operands[0]);
  const HlBatch b = hl_machine_evaluate (self, term->operands[1]);
  const HlBatch result = make_result (self, &a, &b);

  for (guint i = 0; i < result.n_cells; i++)
    hl_operate (term->operation, scalar, get_row (&a, i), get_row (&b, i),
                result.cells + i * result.pitch, result.n_lanes);
  if (term->operation == HL_OPERATOR_DIVIDE && hl_scalar_is_real (scalar))
    note_nan_source (self, term, &result, &a, &b);
  else if (term->operation == HL_OPERATOR_DIVIDE || term->operation == HL_OPERATOR_REMAINDER)
    check_divisor (self, term, &b);
  return result;
}

static void
taint_misfits (HlMachine *self,
               const HlTerm *term,
               const HlBatch *value,
               HlBatch *result,
               guint cell)
{
  hl_machine_add_taints (self, result);
  for (guint lane = 0; lane < result->n_lanes; lane++)
    {
      const HlCell real = hl_batch_get (value, cell, lane);
      HlTaint *taint = &result->taints[hl_batch_index (result, cell, lane)];

      if (*taint == 0 && !hl_convert (&term->conversion, &real, &(HlCell){ 0 }, 1))
        *taint =
            hl_taint_new (isfinite (real.real) ? HL_TAINT_OVERFLOW : HL_TAINT_NOT_A_NUMBER, term);
    }
}

/* Whether each value of the one type has the same cell in the other. */
static gboolean
keeps_cells (const HlConversion *conversion)
{
  const HlScalar from = conversion->from, to = conversion->to;

  if (from == to || hl_scalar_is_real (from) || hl_scalar_is_real (to))
    return from == to || (from == HL_SCALAR_FLOAT && to == HL_SCALAR_DOUBLE);
  if (hl_scalar_get_size (to) == sizeof (HlCell) && !conversion->saturates)
    return TRUE;
  return hl_scalar_get_size (to) > hl_scalar_get_size (from)
         && (hl_scalar_is_signed (to) || !hl_scalar_is_signed (from));
}

HlBatch
hl_machine_convert (HlMachine *self, const HlTerm *term)
{
  const HlBatch value = hl_machine_evaluate (self, term->operands[0]);
  const gboolean is_needed = !keeps_cells (&term->conversion);
  HlBatch result = is_needed ? make_result (self, &value, &value) : value;

  for (guint i = 0; is_needed && i < value.n_cells; i++)
    if (!hl_convert (&term->conversion, get_row (&value, i).cells, result.cells + i * result.pitch,
                     result.n_lanes))
      taint_misfits (self, term, &value, &result, i);
  if (result.n_cells != term->type->n_cells)
    result = (HlBatch){ result.cells, result.taints, term->type->n_cells, result.n_lanes, 0 };
  return result;
}

HlBatch
hl_machine_do_maths (HlMachine *self, const HlTerm *term)
{
  const HlBatch a = hl_machine_evaluate (self, term->operands[0]);
  const HlBatch b = term->n_operands > 1 ? hl_machine_evaluate (self, term->operands[1]) : a;
  const HlBatch result = make_result (self, &a, &b);
  const HlMaths maths = term->maths;

  for (guint i = 0; i < result.n_cells; i++)
    for (guint lane = 0; lane < result.n_lanes; lane++)
      {
        const double x = hl_batch_get (&a, i, lane).real;
        const double y = maths.of_one != NULL ? maths.of_one (x)
                                              : maths.of_two (x, hl_batch_get (&b, i, lane).real);

        result.cells[i * result.pitch + lane].real =
            term->type->scalar == HL_SCALAR_FLOAT ? (double) (float) y : y;
      }
  self->work += (gint64) MATHS_WORK * result.n_cells * result.n_lanes;
  note_nan_source (self, term, &result, &a, &b);
  return result;
}

HlBatch
hl_machine_sum (HlMachine *self, const HlTerm *term)
{
  const HlBatch vector = hl_machine_evaluate (self, term->operands[0]);
  HlBatch result = hl_machine_make_batch (self, 1, vector.n_lanes);

  hl_batch_copy_cell (&result, 0, &vector, 0, NULL);
  for (guint i = 1; i < vector.n_cells; i++)
    hl_operate (HL_OPERATOR_ADD, term->type->scalar, get_row (&result, 0), get_row (&vector, i),
                result.cells, result.n_lanes);
  inherit (self, &result, &vector);
  return result;
}

HlBatch
hl_machine_select (HlMachine *self, const HlTerm *term)
{
  const HlBatch condition = hl_machine_evaluate (self, term->operands[0]);
  const HlBatch yes = hl_machine_evaluate (self, term->operands[1]);
  const HlBatch no = hl_machine_evaluate (self, term->operands[2]);
  HlBatch result = hl_machine_make_batch (self, yes.n_cells,
                                          MAX (condition.n_lanes, MAX (yes.n_lanes, no.n_lanes)));

  if (yes.taints != NULL || no.taints != NULL)
    hl_machine_add_taints (self, &result);
  for (guint i = 0; i < result.n_cells; i++)
    for (guint lane = 0; lane < result.n_lanes; lane++)
      {
        const HlBatch *chosen = hl_batch_get (&condition, i, lane).whole < 0 ? &yes : &no;

        result.cells[i * result.pitch + lane] = hl_batch_get (chosen, i, lane);
        if (result.taints != NULL)
          result.taints[i * result.pitch + lane] = hl_batch_get_taint (chosen, i, lane);
      }
  inherit (self, &result, &condition);
  return result;
}

HlBatch
hl_machine_join (HlMachine *self, const HlTerm *term)
{
  HlBatch *parts = hl_machine_take (self, term->n_operands * sizeof *parts), result;
  gboolean is_tainted = FALSE;
  guint n_lanes = 1;

  for (guint i = 0; i < term->n_operands; i++)
    {
      parts[i] = hl_machine_evaluate (self, term->operands[i]);
      n_lanes = MAX (n_lanes, parts[i].n_lanes);
      is_tainted |= parts[i].taints != NULL;
    }
  result = hl_machine_make_batch (self, term->type->n_cells, n_lanes);
  if (is_tainted)
    hl_machine_add_taints (self, &result);
  for (guint i = 0, cell = 0; i < term->n_operands; i++)
    for (guint k = 0; k < parts[i].n_cells; k++)
      hl_batch_copy_cell (&result, cell++, &parts[i], k, NULL);
  return result;
}

HlBatch
hl_machine_pick (HlMachine *self, const HlTerm *swizzle, const HlBatch *vector)
{
  const guint count = swizzle->type->n_cells;
  const gsize start = swizzle->picks[0] * vector->pitch;
  gboolean is_run = TRUE;
  HlBatch result;

  for (guint i = 1; i < count; i++)
    is_run &= swizzle->picks[i] == swizzle->picks[0] + i;
  if (is_run)
    return (HlBatch){ vector->cells + start, vector->taints != NULL ? vector->taints + start : NULL,
                      count, vector->n_lanes, vector->pitch };
  result = hl_machine_make_batch (self, count, vector->n_lanes);
  if (vector->taints != NULL)
    hl_machine_add_taints (self, &result);
  for (guint i = 0; i < count; i++)
    hl_batch_copy_cell (&result, i, vector, swizzle->picks[i], NULL);
  return result;
}

static gsize
find_id (const HlMachine *self, HlIdKind kind, guint64 axis, guint lane)
{
  const HlRange *range = &self->plan->range;

  if (kind == HL_ID_DIMENSIONS)
    return range->dimensions;
  if (axis >= 3)
    return kind == HL_ID_LOCAL_SIZE || kind == HL_ID_GLOBAL_SIZE;
  if (kind > HL_ID_LOCAL)
    return kind == HL_ID_GROUP        ? self->group_id[axis]
           : kind == HL_ID_LOCAL_SIZE ? range->local[axis]
                                      : range->global[axis];
  for (guint i = 0; i < axis; i++)
    lane /= (guint) range->local[i];
  return lane % (guint) range->local[axis]
         + (kind == HL_ID_GLOBAL ? self->group_id[axis] * range->local[axis] : 0);
}

HlBatch
hl_machine_get_id (HlMachine *self, const HlTerm *term)
{
  const HlBatch axis = hl_machine_evaluate (self, term->operands[0]);
  const HlBatch result =
      hl_machine_make_batch (self, 1, term->id <= HL_ID_LOCAL ? self->n_lanes : axis.n_lanes);

  for (guint lane = 0; lane < result.n_lanes; lane++)
    result.cells[lane].whole =
        (gint64) find_id (self, term->id, (guint64) hl_batch_get (&axis, 0, lane).whole, lane);
  return result;
}
