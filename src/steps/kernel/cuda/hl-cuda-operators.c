/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Gives C++'s operators their types and their meaning in OpenCL C. */

#include "config.h"

#include "steps/kernel/cuda/hl-cuda-private.h"

#include <glib/gi18n-lib.h>

#define COMPARISONS "== != < > <= >= && ||"

Kind
hl_cuda_common_kind (Kind a, Kind b)
{
  return MAX (MAX (a, b), KIND_INT);
}

static gboolean
is_class (Type type)
{
  return type.width > 0 || type.kind == KIND_RECORD;
}

/* Calls the user's own operator if there is one. @right is nullable. */
static gboolean
call_overload (Translator *self, const HlToken *sign, Value left, const Value *right, Value *result)
{
  Value values[] = { left, right != NULL ? *right : left };
  const Arguments arguments = { values, right != NULL ? 2 : 1, NULL };
  const Type type = is_class (left.type) ? left.type : values[1].type;

  if (!is_class (type))
    return FALSE;
  if (hl_cuda_call (self, sign, sign->text, &arguments, result))
    return TRUE;
  /* What remains for vectors is helper_math.h's arithmetic, which OpenCL C has too. */
  if (!hl_token_is_among (sign, "=")
      && (type.kind == KIND_RECORD || !hl_token_is_among (sign, "+ - * / += -= *= /=")))
    hl_cuda_fail (
        self, sign,
        _ ("There is no “%s” for a “%s”; define it as a __device__ function outside the type"),
        sign->text, hl_cuda_type_name (self, type));
  return FALSE;
}

static Value
dereference (Translator *self, const HlToken *sign, Value value)
{
  value = hl_cuda_decay (self, value);
  if (value.type.kind == KIND_POINTER)
    return (Value){ .type = *value.type.target,
                    .code = hl_cuda_write (self, sign, "*$", value.code),
                    .space = value.type.space };
  hl_cuda_fail (self, sign, _ ("A “%s” is not a pointer"), hl_cuda_type_name (self, value.type));
  return NO_VALUE;
}

static Value
with_known (Translator *self, const HlToken *at, Value value, gboolean is_known, guint64 known)
{
  value.is_known = is_known && is_number (value.type) && !is_real (value.type);
  value.known =
      value.is_known ? hl_cuda_number (self, at, value.type.kind, (gint64) known).known : 0;
  return value;
}

Value
hl_cuda_apply_unary (Translator *self, const HlToken *sign, Value value)
{
  const guint64 known = (guint64) value.known;
  Value result = { .type = hl_cuda_decay (self, value).type };

  if (hl_token_equals (sign, "*"))
    return dereference (self, sign, value);
  if (hl_token_equals (sign, "&"))
    return (Value){ .type = hl_cuda_derive (self, KIND_POINTER, value.type, value.space),
                    .code = hl_cuda_address (self, sign, value) };
  if (call_overload (self, sign, value, NULL, &result))
    return result;
  if (hl_token_equals (sign, "!"))
    result.type = TYPE (KIND_BOOL);
  else if (is_number (value.type) && sign->text[1] == '\0')
    result.type.kind = hl_cuda_common_kind (value.type.kind, KIND_INT);
  result.code = hl_cuda_write (
      self, sign,
      value.code.first != NULL && *value.code.first->token.text == *sign->text ? "@ $" : "@$",
      sign->text, value.code);
  return with_known (self, sign, result, value.is_known && sign->text[1] == '\0',
                     *sign->text == '-'   ? -known
                     : *sign->text == '~' ? ~known
                     : *sign->text == '!' ? !known
                                          : known);
}

static gboolean
fold (Translator *self, const HlToken *sign, const Value *left, const Value *right, guint64 *result)
{
  const Kind kind = hl_cuda_common_kind (
      left->type.kind, hl_token_is_among (sign, "<< >>") ? KIND_INT : right->type.kind);
  gint64 a, b;

  if (!left->is_known || !right->is_known)
    return FALSE;
  a = hl_cuda_number (self, sign, kind, left->known).known;
  b = hl_cuda_number (self, sign, kind, right->known).known;
  if ((kind == KIND_ULONG && (a < 0 || b < 0))
      || (hl_token_is_among (sign, "/ %") && (b == 0 || a == G_MININT64))
      || (hl_token_is_among (sign, "<< >>") && (b < 0 || b > 63)))
    return FALSE;
  *result = (guint64) hl_token_apply (sign, a, b);
  return TRUE;
}

/* OpenCL C refuses a scalar of a higher rank than the vector's elements. */
static Value
fit_to_vector (Translator *self, const HlToken *sign, Value value, Type vector)
{
  return hl_cuda_cast (self, sign, value, value.type.width > 0 ? vector : TYPE (vector.kind));
}

Value
hl_cuda_apply_binary (Translator *self, const HlToken *sign, Value left, Value right)
{
  Value result = { .is_compound = TRUE };
  guint64 known = 0;
  gboolean is_known;

  if (call_overload (self, sign, left, &right, &result))
    return result;
  left = hl_cuda_decay (self, left);
  right = hl_cuda_decay (self, right);
  if (left.type.width > 0 || right.type.width > 0)
    {
      result.type = left.type.width > 0 ? left.type : right.type;
      left = fit_to_vector (self, sign, left, result.type);
      right = fit_to_vector (self, sign, right, result.type);
    }
  else if (left.type.kind == KIND_POINTER && right.type.kind == KIND_POINTER
           && !hl_token_is_among (sign, "&& ||"))
    result.type = TYPE (KIND_LONG);
  else if (left.type.kind == KIND_POINTER || right.type.kind == KIND_POINTER)
    result.type = left.type.kind == KIND_POINTER ? left.type : right.type;
  else if (is_number (left.type) && is_number (right.type))
    result.type = TYPE (hl_cuda_common_kind (
        left.type.kind, hl_token_is_among (sign, "<< >>") ? KIND_INT : right.type.kind));
  else
    hl_cuda_fail_unknown (self, sign);
  if (hl_token_is_among (sign, COMPARISONS))
    result.type = TYPE (KIND_BOOL);
  is_known = fold (self, sign, &left, &right, &known);
  result.code = hl_cuda_write (self, sign, "$ @ $", left.code, sign->text, right.code);
  return with_known (self, sign, result, is_known, known);
}

/* @space is nullable. */
void
hl_cuda_check_writable (Translator *self, const HlToken *at, Space *space)
{
  if (space != NULL && g_strcmp0 (hl_cuda_space_resolve (space)->name, "constant") == 0)
    hl_cuda_fail (self, at,
                  _ ("A variable that has a value at file scope cannot be changed in OpenCL; leave "
                     "the value out, or pass a buffer"));
}

/* A second run of @code, unless running it twice might change something. */
static Code
repeat (Translator *self, Code code)
{
  Code copy = NO_CODE;

  for (const Node *node = code.first; node != NULL && hl_cuda_spend (self); node = node->next)
    {
      const HlToken *token = &node->token;
      Node *twin = hl_cuda_allocate (self, sizeof (Node));

      if (hl_token_is_among (token, "++ --") || g_str_has_suffix (token->text, "=")
          || g_hash_table_contains (self->taken, token->text)
          || g_str_has_prefix (token->text, "atom"))
        return NO_CODE;
      *twin = (Node){ *token, node->space, NULL };
      copy = hl_cuda_join (copy, (Code){ twin, twin });
    }
  return copy;
}

Value
hl_cuda_apply_assignment (Translator *self, const HlToken *sign, Value left, Value right)
{
  Value result = { .type = left.type, .is_compound = TRUE };

  if (call_overload (self, sign, left, &right, &result))
    return result;
  hl_cuda_check_writable (self, sign, left.space);
  if (hl_token_equals (sign, "="))
    right = hl_cuda_convert (self, sign, right, left.type);
  else if (left.type.width > 0)
    right = fit_to_vector (self, sign, right, left.type);
  else if (is_unsigned (left.type.kind) && is_real (right.type))
    {
      /* Written out, so that a negative result becomes 0. */
      const Code again = repeat (self, left.code);

      if (again.first != NULL)
        {
          right.code =
              hl_cuda_write (self, sign, "$ @ $", again, hl_cuda_print (self, "%c", *sign->text),
                             hl_cuda_operand (self, sign, right));
          result.code = hl_cuda_write (self, sign, "$ = $", left.code,
                                       hl_cuda_convert (self, sign, right, left.type).code);
          return result;
        }
    }
  result.code = hl_cuda_write (self, sign, "$ @ $", left.code, sign->text, right.code);
  return result;
}

Value
hl_cuda_apply_choice (Translator *self, const HlToken *sign, Value test, Value yes, Value no)
{
  Value result = { .is_compound = TRUE };

  yes = hl_cuda_decay (self, yes);
  no = hl_cuda_decay (self, no);
  result.type = no.type.kind == KIND_POINTER ? no.type : yes.type;
  if (is_number (yes.type) && is_number (no.type) && yes.type.kind != no.type.kind)
    result.type = TYPE (hl_cuda_common_kind (yes.type.kind, no.type.kind));
  yes = hl_cuda_convert (self, sign, yes, result.type);
  no = hl_cuda_convert (self, sign, no, result.type);
  /* OpenCL C takes no real number as the test. */
  if (!is_number (test.type) || is_real (test.type))
    test = hl_cuda_cast (self, sign, test, TYPE (KIND_BOOL));
  result.code = hl_cuda_write (self, sign, "$ ? $ : $", test.code, yes.code, no.code);
  return with_known (self, sign, result, test.is_known && yes.is_known && no.is_known,
                     (guint64) (test.known ? yes.known : no.known));
}
