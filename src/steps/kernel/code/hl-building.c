/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Makes terms, with the types and conversions that C gives them. */

#include "config.h"

#include "steps/kernel/code/hl-reader.h"

#define MAX_FOLD_DEPTH 200
#define MAX_OPERANDS 3

static HlTerm *
make_term (HlReader *reader,
           HlTermKind kind,
           const HlDataType *type,
           const HlToken *token,
           HlTerm *const *operands,
           guint count)
{
  HlTerm *self = g_malloc0 (sizeof *self + count * sizeof (HlTerm *));

  *self = (HlTerm){ kind, reader->code->terms->len, type, token, (HlTerm **) (self + 1), count };
  for (guint i = 0; i < count; i++)
    self->operands[i] = operands[i];
  g_ptr_array_add (reader->code->terms, self);
  return self;
}

HlTerm *
hl_term_new (HlReader *reader, HlTermKind kind, const HlDataType *type, const HlToken *token, ...)
{
  HlTerm *operands[MAX_OPERANDS + 1];
  guint count = 0;
  va_list list;

  va_start (list, token);
  while ((operands[count] = va_arg (list, HlTerm *)) != NULL)
    count++;
  va_end (list);
  return make_term (reader, kind, type, token, operands, count);
}

HlTerm *
hl_term_new_for_list (HlReader *reader,
                      HlTermKind kind,
                      const HlDataType *type,
                      const HlToken *token,
                      const GPtrArray *operands)
{
  return make_term (reader, kind, type, token, (HlTerm *const *) operands->pdata, operands->len);
}

HlTerm *
hl_term_new_whole (HlReader *reader, const HlToken *token, HlScalar scalar, gint64 value)
{
  HlTerm *self =
      hl_term_new (reader, HL_TERM_CONSTANT, hl_reader_get_number (reader, scalar, 1), token, NULL);

  self->constant.whole = value;
  return self;
}

HlTerm *
hl_term_new_variable (HlReader *reader, HlTermKind kind, const HlToken *token, HlVariable *variable)
{
  HlTerm *self = hl_term_new (
      reader, kind, kind == HL_TERM_DECLARATION ? reader->void_type : variable->type, token, NULL);

  self->variable = variable;
  return self;
}

static gboolean
is_scalar (const HlDataType *type)
{
  return type->form == HL_FORM_POINTER || (type->form == HL_FORM_NUMBER && type->n_cells == 1);
}

/* A value gets an address by being put into a variable of its own. */
static HlTerm *
spill (HlReader *reader, HlTerm *term)
{
  HlVariable *variable = hl_reader_add_variable (reader, term->token, term->type, HL_SPACE_PRIVATE);
  HlTerm *name = hl_term_new_variable (reader, HL_TERM_VARIABLE, term->token, variable);
  HlTerm *address = hl_term_get_address (reader, name);

  return hl_term_new (reader, HL_TERM_BLOCK, address->type, term->token,
                      hl_term_assign (reader, term->token, name, term), address, NULL);
}

HlTerm *
hl_term_get_address (HlReader *reader, HlTerm *term)
{
  HlTerm *address;

  if (term->kind == HL_TERM_DEREFERENCE)
    return term->operands[0];
  if (term->kind == HL_TERM_SWIZZLE && term->type->n_cells == 1)
    return hl_term_get_part (reader, term->token, term->operands[0],
                             term->picks[0] * term->type->size, term->type)
        ->operands[0];
  if (term->kind != HL_TERM_VARIABLE)
    return spill (reader, term);
  term->variable->is_in_memory = TRUE;
  address = hl_term_new_variable (reader, HL_TERM_ADDRESS, term->token, term->variable);
  address->type = hl_reader_get_pointer (reader, term->type);
  return address;
}

HlTerm *
hl_term_decay (HlReader *reader, HlTerm *term)
{
  if (term->type->form != HL_FORM_ARRAY)
    return term;
  return hl_term_convert (reader, hl_term_get_address (reader, term),
                          hl_reader_get_pointer (reader, term->type->element));
}

HlTerm *
hl_term_convert (HlReader *reader, HlTerm *term, const HlDataType *type)
{
  HlTerm *self;

  term = hl_term_decay (reader, term);
  if (type->form == HL_FORM_VOID)
    return hl_term_new (reader, HL_TERM_BLOCK, type, term->token, term, NULL);
  if (term->type == type && type->n_cells > 0)
    return term;
  if ((type->form != HL_FORM_NUMBER && type->form != HL_FORM_POINTER)
      || !(is_scalar (term->type)
           || (term->type->form == HL_FORM_NUMBER && term->type->n_cells == type->n_cells)))
    return hl_reader_fail (reader, term->token);
  if (type->is_bool)
    term = hl_term_operate (reader, term->token, HL_OPERATOR_UNEQUAL, term,
                            hl_term_new_whole (reader, term->token, HL_SCALAR_INT, 0), TRUE);
  self = hl_term_new (reader, HL_TERM_CONVERSION, type, term->token, term, NULL);
  self->conversion = (HlConversion){ term->type->scalar, type->scalar };
  return self;
}

HlTerm *
hl_term_dereference (HlReader *reader, const HlToken *token, HlTerm *pointer)
{
  pointer = hl_term_decay (reader, pointer);
  if (pointer->type->form != HL_FORM_POINTER)
    return hl_reader_fail (reader, token);
  return hl_term_new (reader, HL_TERM_DEREFERENCE, pointer->type->element, token, pointer, NULL);
}

HlTerm *
hl_term_offset (HlReader *reader,
                const HlToken *token,
                HlTerm *pointer,
                HlTerm *index,
                gsize scale,
                const HlDataType *type)
{
  const gboolean is_whole = is_scalar (index->type) && !hl_scalar_is_real (index->type->scalar);
  HlTerm *self = hl_term_new (reader, HL_TERM_OFFSET, hl_reader_get_pointer (reader, type), token,
                              pointer, is_whole ? index : hl_reader_fail (reader, token), NULL);

  self->scale = scale;
  return self;
}

HlTerm *
hl_term_get_part (HlReader *reader,
                  const HlToken *token,
                  HlTerm *whole,
                  gsize offset,
                  const HlDataType *type)
{
  HlTerm *bytes = hl_term_new_whole (reader, token, HL_SCALAR_LONG, (gint64) offset);

  return hl_term_dereference (
      reader, token,
      hl_term_offset (reader, token, hl_term_get_address (reader, whole), bytes, 1, type));
}

/* The scalars are in the order of their rank. */
const HlDataType *
hl_term_find_common_type (HlReader *reader,
                          const HlDataType *a,
                          const HlDataType *b,
                          gboolean promotes)
{
  if (a->n_cells > 1 || b->n_cells > 1)
    return a->n_cells > 1 ? a : b;
  return hl_reader_get_number (
      reader, MAX (MAX (a->scalar, b->scalar), promotes ? HL_SCALAR_INT : HL_SCALAR_CHAR), 1);
}

static HlTerm *
operate_on_pointer (HlReader *reader,
                    const HlToken *token,
                    HlOperator operation,
                    HlTerm *a,
                    HlTerm *b)
{
  const HlDataType *whole = hl_reader_get_number (reader, HL_SCALAR_LONG, 1);
  HlTerm *pointer = a->type->form == HL_FORM_POINTER ? a : b, *other = pointer == a ? b : a;
  const HlDataType *element = pointer->type->element;
  const gsize size = MAX (element->size, 1);
  HlTerm *difference;

  if (other->type->form != HL_FORM_POINTER && !hl_operator_compares (operation))
    return hl_term_offset (reader, token, pointer, other,
                           operation == HL_OPERATOR_SUBTRACT ? -size : size, element);
  difference = hl_term_operate (reader, token, operation, hl_term_convert (reader, a, whole),
                                hl_term_convert (reader, b, whole), TRUE);
  if (hl_operator_compares (operation))
    return difference;
  return hl_term_operate (reader, token, HL_OPERATOR_DIVIDE, difference,
                          hl_term_new_whole (reader, token, HL_SCALAR_LONG, (gint64) size), TRUE);
}

/* The signed whole type that is as large as @type. */
static const HlDataType *
get_truth_type (HlReader *reader, const HlDataType *type)
{
  HlScalar scalar = HL_SCALAR_CHAR;

  while (!hl_scalar_is_signed (scalar)
         || hl_scalar_get_size (scalar) != hl_scalar_get_size (type->scalar))
    scalar++;
  return hl_reader_get_number (reader, type->n_cells > 1 ? scalar : HL_SCALAR_INT, type->n_cells);
}

HlTerm *
hl_term_operate (HlReader *reader,
                 const HlToken *token,
                 HlOperator operation,
                 HlTerm *a,
                 HlTerm *b,
                 gboolean promotes)
{
  const gboolean shifts =
      operation == HL_OPERATOR_SHIFT_LEFT || operation == HL_OPERATOR_SHIFT_RIGHT;
  const HlDataType *type;
  HlTerm *self;

  a = hl_term_decay (reader, a);
  b = hl_term_decay (reader, b);
  if (a->type->form == HL_FORM_POINTER || b->type->form == HL_FORM_POINTER)
    return operate_on_pointer (reader, token, operation, a, b);
  if (a->type->form != HL_FORM_NUMBER || b->type->form != HL_FORM_NUMBER)
    return hl_reader_fail (reader, token);
  type = hl_term_find_common_type (reader, a->type, shifts ? a->type : b->type, promotes);
  if (operation >= HL_OPERATOR_REMAINDER && hl_scalar_is_real (type->scalar))
    return hl_reader_fail (reader, token);
  self =
      hl_term_new (reader, HL_TERM_OPERATION,
                   hl_operator_compares (operation) ? get_truth_type (reader, type) : type, token,
                   hl_term_convert (reader, a, type), hl_term_convert (reader, b, type), NULL);
  self->operation = operation;
  /* In a vector, truth is −1. */
  if (hl_operator_compares (operation) && type->n_cells > 1)
    return hl_term_operate (reader, token, HL_OPERATOR_SUBTRACT,
                            hl_term_new_whole (reader, token, HL_SCALAR_INT, 0), self, TRUE);
  return self;
}

/* A vector's condition is in the highest bit of each component. */
static HlTerm *
select_components (HlReader *reader,
                   const HlToken *token,
                   HlTerm *condition,
                   HlTerm *yes,
                   HlTerm *no)
{
  const HlDataType *type;

  if (condition->type->form != HL_FORM_NUMBER || yes->type->form != HL_FORM_NUMBER
      || no->type->form != HL_FORM_NUMBER)
    return hl_reader_fail (reader, token);
  type = hl_term_find_common_type (reader, yes->type, no->type, FALSE);
  type = hl_reader_get_number (reader, type->scalar, condition->type->n_cells);
  return hl_term_new (reader, HL_TERM_SELECTION, type, token,
                      hl_term_convert (reader, condition, get_truth_type (reader, condition->type)),
                      hl_term_convert (reader, yes, type), hl_term_convert (reader, no, type),
                      NULL);
}

HlTerm *
hl_term_choose (HlReader *reader, const HlToken *token, HlTerm *condition, HlTerm *yes, HlTerm *no)
{
  const HlDataType *type;

  condition = hl_term_decay (reader, condition);
  yes = hl_term_decay (reader, yes);
  no = hl_term_decay (reader, no);
  if (!is_scalar (condition->type))
    return select_components (reader, token, condition, yes, no);
  if (yes->type->form == HL_FORM_VOID || no->type->form == HL_FORM_VOID)
    type = reader->void_type;
  else if (yes->type->form == HL_FORM_NUMBER && no->type->form == HL_FORM_NUMBER)
    type = hl_term_find_common_type (reader, yes->type, no->type, TRUE);
  else
    type = yes->type->form != HL_FORM_NUMBER ? yes->type : no->type;
  if (hl_scalar_is_real (condition->type->scalar))
    condition = hl_term_convert (reader, condition, reader->bool_type);
  return hl_term_new (reader, HL_TERM_CHOICE, type, token, condition,
                      hl_term_convert (reader, yes, type), hl_term_convert (reader, no, type),
                      NULL);
}

HlTerm *
hl_term_assign (HlReader *reader, const HlToken *token, HlTerm *target, HlTerm *value)
{
  const HlTerm *whole = target->kind == HL_TERM_SWIZZLE ? target->operands[0] : target;

  if ((whole->kind != HL_TERM_VARIABLE && whole->kind != HL_TERM_DEREFERENCE)
      || target->type->n_cells == 0)
    return hl_reader_fail (reader, token);
  return hl_term_new (reader, HL_TERM_ASSIGNMENT, target->type, token, target,
                      hl_term_convert (reader, value, target->type), NULL);
}

static HlCell
fold (HlReader *reader, const HlTerm *term, guint depth)
{
  HlCell result = { 0 }, a, b;

  if (reader->failure != NULL || term->type->n_cells != 1 || depth == MAX_FOLD_DEPTH)
    hl_reader_fail (reader, term->token);
  else if (term->kind == HL_TERM_CONSTANT)
    result = term->constant;
  else if (term->kind == HL_TERM_VARIABLE && term->variable->constant != NULL)
    result = fold (reader, term->variable->constant, depth + 1);
  else if (term->kind == HL_TERM_CHOICE)
    result = fold (reader,
                   term->operands[fold (reader, term->operands[0], depth + 1).whole != 0 ? 1 : 2],
                   depth + 1);
  else if (term->kind == HL_TERM_CONVERSION)
    {
      a = fold (reader, term->operands[0], depth + 1);
      hl_convert (&term->conversion, &a, &result, 1);
    }
  else if (term->kind == HL_TERM_OPERATION)
    {
      a = fold (reader, term->operands[0], depth + 1);
      b = fold (reader, term->operands[1], depth + 1);
      hl_operate (term->operation, term->operands[0]->type->scalar, (HlCellRow){ &a },
                  (HlCellRow){ &b }, &result, 1);
    }
  else
    hl_reader_fail (reader, term->token);
  return result;
}

gint64
hl_term_fold (HlReader *reader, const HlTerm *term)
{
  return fold (reader, term, 0).whole;
}
