/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads declarations of variables and of types, in a function and at file scope. */

#include "config.h"

#include "steps/kernel/cuda/hl-cuda-private.h"

#include <glib/gi18n-lib.h>

static Value
read_vector (Translator *self, const HlToken *brace, Type type)
{
  Arguments arguments = { hl_cuda_allocate (self, 4 * sizeof (Value)), (guint) type.width, NULL };

  for (guint i = 0; i < arguments.count; i++)
    {
      arguments.values[i] = hl_cuda_is_before (self, "}")
                                ? hl_cuda_read_assignment (self)
                                : hl_cuda_number (self, brace, KIND_INT, 0);
      hl_cuda_take (self, ",");
    }
  if (arguments.values[0].type.width > 0)
    return hl_cuda_convert (self, brace, arguments.values[0], type);
  return hl_cuda_make_vector (self, brace, type, &arguments);
}

/* The elements of an array or the members of a structure. */
static Code
read_aggregate (Translator *self, Type *type)
{
  const Symbol *member = type->kind == KIND_RECORD ? type->record->members : NULL;
  Code list = NO_CODE;
  double count = 0;

  if (hl_cuda_sees (self, "}") || (hl_cuda_sees (self, "0") && hl_token_equals (self->at + 1, "}")))
    {
      hl_cuda_take (self, "0");
      type->length = MAX (type->length, type->kind == KIND_ARRAY);
      return hl_cuda_write (self, self->at, "0");
    }
  while (hl_cuda_is_before (self, "}") && (member != NULL || type->kind == KIND_ARRAY))
    {
      Type element = member != NULL ? member->type : *type->target;
      double share = 1;

      /* The rows of a table may go without their braces. */
      for (; member == NULL && element.kind == KIND_ARRAY && !hl_cuda_sees (self, "{");
           element = *element.target)
        share /= (double) MAX (element.length, 1);
      list = hl_cuda_list (self, list, hl_cuda_read_initialiser (self, &element, FALSE).code);
      count += share;
      member = member != NULL ? member->next : NULL;
      if (!hl_cuda_take (self, ","))
        break;
    }
  if (type->kind == KIND_ARRAY && type->length == 0)
    type->length = (gint64) (count - 1e-6) + 1;
  return list;
}

/* An expression or a list in braces, as a @type, whose length it may be the one to tell. */
Value
hl_cuda_read_initialiser (Translator *self, Type *type, gboolean is_expression)
{
  const HlToken *at = self->at;
  Value value = { .type = *type };

  if (!hl_cuda_take (self, "{"))
    return hl_cuda_convert (self, at, hl_cuda_read_assignment (self), *type);
  if (!hl_cuda_descend (self))
    return value;
  if (type->width > 0)
    value = read_vector (self, at, *type);
  else if (type->kind == KIND_ARRAY || type->kind == KIND_RECORD)
    {
      value.code = hl_cuda_write (self, at, "{ $", read_aggregate (self, type));
      value.code = hl_cuda_join (value.code, hl_cuda_write (self, self->at, " }"));
      if (is_expression)
        value.code = hl_cuda_write (self, at, "(@) $", hl_cuda_type_name (self, *type), value.code);
    }
  else
    value = hl_cuda_cast (self, at,
                          hl_cuda_sees (self, "}") ? hl_cuda_number (self, at, KIND_INT, 0)
                                                   : hl_cuda_read_assignment (self),
                          *type);
  hl_cuda_expect (self, "}");
  self->depth--;
  return value;
}

static void
define_dynamic_shared (Translator *self, Symbol *symbol)
{
  const Symbol *first = self->dynamic_shared;

  if (symbol->type.kind != KIND_ARRAY)
    {
      hl_cuda_fail (self, symbol->token, _ ("“%s” must be an array"), symbol->token->text);
      return;
    }
  symbol->type = hl_cuda_derive (self, KIND_POINTER, *symbol->type.target, symbol->space);
  if (first == NULL)
    {
      symbol->role = ROLE_ARGUMENT;
      self->dynamic_shared = symbol;
      return;
    }
  if (!hl_cuda_type_equal (first->type, symbol->type))
    hl_cuda_fail (self, symbol->token,
                  _ ("“%s” is the same memory as “%s”; declare one array, and point into it"),
                  symbol->token->text, first->token->text);
  symbol->name = first->name;
  hl_cuda_pass (self, self->dynamic_shared);
}

static Code
define_shared (Translator *self, const Specifiers *specifiers, Symbol *symbol)
{
  const Function *function = self->frame->function;
  const HlToken *name = symbol->token;

  symbol->space = hl_cuda_space (self, "local");
  if (specifiers->is_extern)
    define_dynamic_shared (self, symbol);
  else if (function != NULL && function->is_kernel && self->frame->blocks == 1)
    return hl_cuda_declare (self, name, symbol->type, symbol->space,
                            hl_cuda_write (self, name, "@", symbol->name));
  else
    {
      symbol->role = ROLE_HOISTED;
      symbol->name = hl_cuda_name_global (self, hl_cuda_print (self, "%s__shared", name->text));
      symbol->is_indirect = symbol->type.kind != KIND_ARRAY;
    }
  return NO_CODE;
}

static void
define_global (Translator *self, const Specifiers *specifiers, Symbol *symbol, const Value *value)
{
  const HlToken *name = symbol->token;
  const gboolean is_on_device = specifiers->is_constant || specifiers->is_device;
  const gboolean is_array = symbol->type.kind == KIND_ARRAY;

  symbol->name = hl_cuda_name_global (self, name->text);
  if (symbol->type.kind == KIND_TEXTURE && symbol->type.target != NULL)
    symbol->role = ROLE_ARGUMENT;
  else if (!is_on_device && !(specifiers->type.is_const && value != NULL))
    hl_cuda_fail (
        self, name,
        _ ("“%s” is the host's variable; pass it to the kernel, or make it const or __constant__"),
        name->text);
  else if (value != NULL && value->is_known && symbol->type.is_const)
    symbol->role = ROLE_NUMBER;
  else if (value != NULL)
    {
      symbol->space = hl_cuda_space (self, "constant");
      self->output = hl_cuda_join (
          self->output,
          hl_cuda_write (self, name, " $ = $;",
                         hl_cuda_declare (self, hl_cuda_find_start (self, name), symbol->type,
                                          symbol->space,
                                          hl_cuda_write (self, name, "@", symbol->name)),
                         value->code));
    }
  else
    {
      symbol->role = ROLE_ARGUMENT;
      symbol->is_indirect =
          !specifiers->is_constant && !is_array && symbol->type.kind != KIND_POINTER;
      if (symbol->type.kind == KIND_POINTER)
        symbol->type.space->name = "global";
      else if (is_array || symbol->is_indirect)
        symbol->space = hl_cuda_space (self, specifiers->is_constant ? "constant" : "global");
    }
}

/* What follows the "=" of an "auto" or a reference, which may tell its type. */
static Value
read_deduced (Translator *self, const Specifiers *specifiers, Declarator *declarator)
{
  const Value value = hl_cuda_read_assignment (self);
  const Type written = declarator->type;

  if (specifiers->is_auto)
    {
      declarator->type = declarator->is_reference ? value.type : hl_cuda_decay (self, value).type;
      declarator->type.is_const |= written.is_const;
    }
  if (declarator->type.is_const
      && (value.space == NULL || value.is_component
          || !hl_cuda_type_equal (value.type, declarator->type)))
    declarator->is_reference = FALSE;
  return declarator->is_reference
             ? value
             : hl_cuda_convert (self, declarator->name, value, declarator->type);
}

static gboolean
read_value (Translator *self, const Specifiers *specifiers, Declarator *declarator, Value *value)
{
  const gboolean is_bracketed = hl_cuda_take (self, "(");

  if (!is_bracketed && !hl_cuda_take (self, "=") && !hl_cuda_sees (self, "{"))
    return FALSE;
  *value = specifiers->is_auto || declarator->is_reference
               ? read_deduced (self, specifiers, declarator)
               : hl_cuda_read_initialiser (self, &declarator->type, FALSE);
  if (is_bracketed)
    hl_cuda_expect (self, ")");
  return TRUE;
}

/* With @follows, the type has been written for an earlier variable. */
static Code
read_variable (Translator *self,
               const Specifiers *specifiers,
               Declarator declarator,
               gboolean follows)
{
  const HlToken *name = declarator.name;
  Value value = NO_VALUE;
  const gboolean has_value = read_value (self, specifiers, &declarator, &value);
  Symbol *symbol = hl_cuda_define (self, name, ROLE_VARIABLE, declarator.type);
  Type type = declarator.type;
  Code code;

  symbol->is_known = value.is_known && type.is_const;
  symbol->known = value.known;
  if (specifiers->is_shared)
    return define_shared (self, specifiers, symbol);
  if (self->frame->function == NULL)
    {
      define_global (self, specifiers, symbol, has_value ? &value : NULL);
      return NO_CODE;
    }
  if ((specifiers->is_static && !specifiers->type.is_const) || specifiers->is_extern
      || type.kind == KIND_TEXTURE)
    hl_cuda_fail (
        self, name,
        _ ("“%s” cannot be a variable of a function in OpenCL; make it an argument of the kernel"),
        name->text);
  if (declarator.is_reference)
    {
      value.code = hl_cuda_address (self, name, value);
      symbol->is_indirect = TRUE;
      type = hl_cuda_derive (self, KIND_POINTER, type, value.space);
      symbol->space = type.space;
    }
  code = hl_cuda_write (self, name, "@", symbol->name);
  if (!follows)
    code = hl_cuda_declare (self, name, type, NULL, code);
  return has_value ? hl_cuda_write (self, name, "$ = $", code, value.code) : code;
}

static void
read_using (Translator *self)
{
  const HlToken *name = hl_cuda_next (self);

  if (hl_cuda_take (self, "="))
    hl_cuda_define (self, name, ROLE_TYPE, hl_cuda_read_type (self));
  else
    while (hl_cuda_is_before (self, ";"))
      hl_cuda_next (self);
  hl_cuda_expect (self, ";");
}

/* Pointers of one declaration may differ in their address space, so it may become several. */
Code
hl_cuda_read_declaration (Translator *self, guint *n_statements)
{
  const HlToken *start = self->at;
  Code code = NO_CODE, statement = NO_CODE;
  gboolean was_plain = FALSE;
  Specifiers specifiers;

  *n_statements = 0;
  if (hl_cuda_take (self, "using"))
    {
      read_using (self);
      return code;
    }
  specifiers = hl_cuda_read_specifiers (self);
  while (hl_cuda_is_before (self, ";"))
    {
      const Declarator declarator = hl_cuda_read_declarator (self, specifiers.type);
      const gboolean is_plain = !is_address (declarator.type) && !declarator.is_reference
                                && !specifiers.is_auto && !specifiers.is_shared;
      const gboolean follows = is_plain && was_plain;

      if (!follows && statement.first != NULL)
        {
          code = hl_cuda_join (code, hl_cuda_write (self, start, " $;", statement));
          statement = NO_CODE;
        }
      if (declarator.name == NULL)
        hl_cuda_fail_unknown (self, self->at);
      else if (specifiers.is_typedef)
        hl_cuda_define (self, declarator.name, ROLE_TYPE, declarator.type);
      else
        statement =
            hl_cuda_list (self, statement, read_variable (self, &specifiers, declarator, follows));
      *n_statements += !follows;
      was_plain = is_plain;
      if (!hl_cuda_take (self, ","))
        break;
    }
  if (hl_cuda_sees (self, ":"))
    hl_cuda_fail (self, self->at,
                  _ ("A loop over a range cannot be translated; count with an index"));
  hl_cuda_expect (self, ";");
  if (statement.first != NULL)
    code = hl_cuda_join (code, hl_cuda_write (self, start, " $;", statement));
  if (code.first != NULL && code.first->token.place.line == start->place.line)
    code.first->token.place = start->place;
  return code;
}
