/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Which lanes run what: blocks, branches, loops and calls. */

#include "config.h"

#include "steps/kernel/observer/hl-machine.h"

#define MAX_DEPTH 1000

/* What a term costs before any lane's work. */
#define TERM_WORK 20

static HlBatch
get_nothing (const HlTerm *term)
{
  static HlCell zero;

  return (HlBatch){ &zero, NULL, term->type->n_cells, 1, 0 };
}

static HlMask
make_empty_mask (HlMachine *self)
{
  return (HlMask){ memset (hl_machine_take (self, self->n_lanes), FALSE, self->n_lanes), 0 };
}

/* No lane is in both. */
static void
move_lanes (const HlMachine *self, HlMask *from, HlMask *to)
{
  if (from->count == 0)
    return;
  for (guint lane = 0; lane < self->n_lanes; lane++)
    to->lanes[lane] |= from->lanes[lane];
  memset (from->lanes, FALSE, self->n_lanes);
  to->count += from->count;
  from->count = 0;
}

/* Moves the lanes for which @value is @wanted. */
static void
move_lanes_with (HlMachine *self, const HlBatch *value, gint64 wanted, HlMask *from, HlMask *to)
{
  guint count = 0;

  if (value->n_lanes == 1)
    {
      if (value->cells[0].whole == wanted)
        move_lanes (self, from, to);
      return;
    }
  for (guint lane = 0; lane < self->n_lanes; lane++)
    {
      const guint8 moves = from->lanes[lane] & (value->cells[lane].whole == wanted);

      from->lanes[lane] ^= moves;
      to->lanes[lane] |= moves;
      count += moves;
    }
  from->count -= count;
  to->count += count;
  self->work += 2 * (gint64) self->n_lanes;
}

static void
run_statement (HlMachine *self, const HlTerm *term)
{
  const gsize used = self->scratch_used;

  hl_machine_evaluate (self, term);
  self->scratch_used = used;
}

/* Masks the lanes for which @condition is false, and adds them to @others. */
static void
test (HlMachine *self, const HlTerm *condition, HlMask *others)
{
  const gsize used = self->scratch_used;
  const HlBatch value = hl_machine_evaluate (self, condition);

  hl_machine_note_branch (self, condition, &value);
  move_lanes_with (self, &value, 0, &self->mask, others);
  self->scratch_used = used;
}

static HlBatch
run_block (HlMachine *self, const HlTerm *term)
{
  const gboolean yields = term->type->form != HL_FORM_VOID;

  for (guint i = 0; i + (guint) yields < term->n_operands; i++)
    if (term->operands[i]->kind == HL_TERM_LABEL)
      move_lanes (self, &self->waiting[term->operands[i]->label], &self->mask);
    else
      run_statement (self, term->operands[i]);
  return yields ? hl_machine_evaluate (self, term->operands[term->n_operands - 1])
                : get_nothing (term);
}

static HlBatch
choose (HlMachine *self, const HlTerm *term)
{
  HlMask refused = make_empty_mask (self), done;
  HlBatch yes, no, result;

  test (self, term->operands[0], &refused);
  if (refused.count == 0)
    return hl_machine_evaluate (self, term->operands[1]);
  if (self->mask.count == 0)
    {
      move_lanes (self, &refused, &self->mask);
      return hl_machine_evaluate (self, term->operands[2]);
    }

  yes = hl_machine_evaluate (self, term->operands[1]);
  done = make_empty_mask (self);
  move_lanes (self, &self->mask, &done);
  move_lanes (self, &refused, &self->mask);
  no = hl_machine_evaluate (self, term->operands[2]);
  result = hl_machine_make_batch (self, term->type->n_cells, self->n_lanes);
  if (yes.taints != NULL || no.taints != NULL)
    hl_machine_add_taints (self, &result);
  for (guint i = 0; i < result.n_cells; i++)
    {
      hl_batch_copy_cell (&result, i, &yes, i, NULL);
      hl_batch_copy_cell (&result, i, &no, i, &self->mask);
    }
  move_lanes (self, &done, &self->mask);
  return result;
}

static void
run_loop (HlMachine *self, const HlTerm *term)
{
  HlMask broken = make_empty_mask (self), continued = make_empty_mask (self);
  HlMask *outer_broken = self->broken, *outer_continued = self->continued;

  self->broken = &broken;
  self->continued = &continued;
  if (!term->tests_last)
    test (self, term->operands[0], &broken);
  while (self->mask.count > 0 && !self->is_stopped)
    {
      run_statement (self, term->operands[1]);
      move_lanes (self, &continued, &self->mask);
      run_statement (self, term->operands[2]);
      test (self, term->operands[0], &broken);
      self->is_stopped |= g_cancellable_is_cancelled (self->cancellable);
    }
  move_lanes (self, &broken, &self->mask);
  self->broken = outer_broken;
  self->continued = outer_continued;
}

static void
run_switch (HlMachine *self, const HlTerm *term)
{
  const HlTerm *block = term->operands[1];
  const HlBatch given = hl_machine_evaluate (self, term->operands[0]),
                value = hl_machine_copy_batch (self, &given);
  HlMask matched = make_empty_mask (self), unmatched = make_empty_mask (self),
         broken = make_empty_mask (self);
  HlMask *outer_broken = self->broken;

  hl_machine_note_branch (self, term, &value);
  for (guint i = 0; i < block->n_operands; i++)
    if (block->operands[i]->kind == HL_TERM_CASE && !block->operands[i]->is_default)
      move_lanes_with (self, &value, block->operands[i]->constant.whole, &self->mask, &matched);
  move_lanes (self, &self->mask, &unmatched);

  self->broken = &broken;
  for (guint i = 0; i < block->n_operands; i++)
    if (block->operands[i]->kind != HL_TERM_CASE)
      run_statement (self, block->operands[i]);
    else if (block->operands[i]->is_default)
      move_lanes (self, &unmatched, &self->mask);
    else
      move_lanes_with (self, &value, block->operands[i]->constant.whole, &matched, &self->mask);
  move_lanes (self, &broken, &self->mask);
  move_lanes (self, &unmatched, &self->mask);
  self->broken = outer_broken;
}

HlBatch
hl_machine_call (HlMachine *self,
                 const HlFunction *function,
                 const HlTerm *term,
                 const HlBatch *arguments)
{
  const HlMask callers = { memcpy (hl_machine_take (self, self->n_lanes), self->mask.lanes,
                                   self->n_lanes),
                           self->mask.count };
  const HlFunction *outer = self->function;
  const HlToken *outer_call = self->call;
  HlBatch result;

  for (guint i = 0; i < function->n_parameters; i++)
    hl_machine_pass (self, function->parameters[i], term, &arguments[i]);
  hl_machine_declare (self, function->result, FALSE);
  self->function = function;
  self->call = term->token->place.file != NULL ? term->token : outer_call;
  run_statement (self, function->body);
  self->function = outer;
  self->call = outer_call;
  memcpy (self->mask.lanes, callers.lanes, self->n_lanes);
  self->mask.count = callers.count;
  result = hl_machine_read_variable (self, function->result, term);
  return hl_machine_copy_batch (self, &result);
}

static HlBatch
call (HlMachine *self, const HlTerm *term)
{
  HlBatch *arguments = hl_machine_take (self, term->n_operands * sizeof *arguments);

  for (guint i = 0; i < term->n_operands; i++)
    arguments[i] = hl_machine_evaluate (self, term->operands[i]);
  return hl_machine_call (self, term->function, term, arguments);
}

static HlBatch
get_address (HlMachine *self, const HlTerm *term)
{
  const HlBatch result = hl_machine_make_batch (self, 1, 1);

  result.cells[0].whole =
      hl_region_get_address (self->plan->arguments->len + term->variable->index);
  return result;
}

static void
act (HlMachine *self, const HlTerm *term)
{
  switch (term->kind)
    {
    case HL_TERM_IMAGE_WRITE:
      hl_machine_write_image (self, term);
      break;
    case HL_TERM_BARRIER:
      hl_machine_pass_barrier (self, term);
      break;
    case HL_TERM_DECLARATION:
      hl_machine_declare (self, term->variable, term->is_zeroed);
      break;
    case HL_TERM_LOOP:
      run_loop (self, term);
      break;
    case HL_TERM_SWITCH:
      run_switch (self, term);
      break;
    case HL_TERM_GOTO:
      move_lanes (self, &self->mask, &self->waiting[term->label]);
      break;
    case HL_TERM_BREAK:
    case HL_TERM_CONTINUE:
      move_lanes (self, &self->mask, term->kind == HL_TERM_BREAK ? self->broken : self->continued);
      break;
    case HL_TERM_RETURN:
      run_statement (self, term->operands[0]);
      memset (self->mask.lanes, FALSE, self->n_lanes);
      self->mask.count = 0;
      break;
    default:
      g_assert_not_reached ();
    }
}

static HlBatch
dispatch (HlMachine *self, const HlTerm *term)
{
  static HlBatch (*const evaluators[HL_TERM_RETURN + 1]) (HlMachine *, const HlTerm *) = {
    [HL_TERM_VARIABLE] = hl_machine_read,
    [HL_TERM_ADDRESS] = get_address,
    [HL_TERM_OFFSET] = hl_machine_offset,
    [HL_TERM_DEREFERENCE] = hl_machine_read,
    [HL_TERM_SWIZZLE] = hl_machine_read,
    [HL_TERM_VECTOR] = hl_machine_join,
    [HL_TERM_CONVERSION] = hl_machine_convert,
    [HL_TERM_OPERATION] = hl_machine_operate,
    [HL_TERM_MATHS] = hl_machine_do_maths,
    [HL_TERM_SUM] = hl_machine_sum,
    [HL_TERM_SELECTION] = hl_machine_select,
    [HL_TERM_CHOICE] = choose,
    [HL_TERM_ASSIGNMENT] = hl_machine_assign,
    [HL_TERM_CALL] = call,
    [HL_TERM_ID] = hl_machine_get_id,
    [HL_TERM_IMAGE_SIZE] = hl_machine_get_image_size,
    [HL_TERM_IMAGE_READ] = hl_machine_read_image,
    [HL_TERM_ATOMIC] = hl_machine_do_atomic,
    [HL_TERM_BLOCK] = run_block,
  };

  if (evaluators[term->kind] != NULL)
    return evaluators[term->kind](self, term);
  if (term->kind == HL_TERM_CONSTANT)
    return (HlBatch){ (HlCell *) &term->constant, NULL, 1, 1, 0 };
  if (term->kind == HL_TERM_OLD_VALUE)
    return self->old_value;
  act (self, term);
  return get_nothing (term);
}

HlBatch
hl_machine_evaluate (HlMachine *self, const HlTerm *term)
{
  HlBatch result;

  self->work += TERM_WORK;
  self->is_stopped |= self->depth == MAX_DEPTH || self->work > self->max_work;
  if (self->is_stopped || self->mask.count == 0)
    return get_nothing (term);
  self->depth++;
  result = dispatch (self, term);
  self->depth--;
  return result;
}
