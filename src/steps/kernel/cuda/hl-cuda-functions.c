/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Writes a function once for each set of types and address spaces. */

#include "config.h"

#include "steps/kernel/cuda/hl-cuda-private.h"

#include <glib/gi18n-lib.h>

static Code
declare_passed (Translator *self, const HlToken *at, const Symbol *symbol)
{
  const Code name = hl_cuda_write (self, at, "@", symbol->name);

  if (symbol->type.kind == KIND_TEXTURE)
    return hl_cuda_write (self, at, "read_only image2d_t $, sampler_t @", name,
                          hl_cuda_print (self, "%s__mode", symbol->name));
  if (symbol->is_indirect)
    return hl_cuda_declare (
        self, at, hl_cuda_derive (self, KIND_POINTER, symbol->type, symbol->space), NULL, name);
  return hl_cuda_declare (self, at, symbol->type,
                          symbol->type.kind == KIND_ARRAY ? symbol->space : NULL, name);
}

static void
check_kernel_argument (Translator *self, const Symbol *symbol)
{
  const Type *type = &symbol->type;

  while (is_address (*type))
    type = type->target;
  if (type->record != NULL && type->record->holds_pointer)
    hl_cuda_fail (self, symbol->token,
                  _ ("“%s” holds a pointer, which OpenCL cannot pass in a structure; make the "
                     "pointer an argument of its own"),
                  symbol->token->text);
}

static Code
declare_parameters (Translator *self, const Fitting *fitting)
{
  Code list = NO_CODE;

  for (guint i = 0; i < fitting->parameters->len; i++)
    {
      const Declarator *declarator = &g_array_index (fitting->parameters, Parameter, i).declarator;
      const HlToken *name = declarator->name;
      Symbol *symbol;

      if (name == NULL)
        {
          HlToken *made = hl_cuda_allocate (self, sizeof (HlToken));

          *made = (HlToken){ HL_TOKEN_KIND_WORD, hl_cuda_print (self, "unnamed_%u", i + 1),
                             fitting->item->name->place };
          name = made;
        }
      symbol = hl_cuda_define (self, name, ROLE_VARIABLE, declarator->type);
      if (declarator->is_reference)
        {
          symbol->is_indirect = TRUE;
          symbol->space = declarator->type.space;
          symbol->type = *declarator->type.target;
        }
      if (fitting->item->is_kernel)
        check_kernel_argument (self, symbol);
      list = hl_cuda_list (self, list, declare_passed (self, name, symbol));
    }
  return list;
}

static void
read_result (Translator *self, const Fitting *fitting)
{
  Function *function = fitting->function;
  const HlToken *after = hl_cuda_skip (self, fitting->item->parameters);
  Specifiers specifiers;

  hl_cuda_seek (self, hl_token_equals (after, "->") ? after + 1 : fitting->item->start);
  specifiers = hl_cuda_read_specifiers (self);
  function->deduces_result = specifiers.is_auto;
  function->result = specifiers.is_auto ? TYPE (KIND_VOID) : specifiers.type;
  while (hl_cuda_take (self, "*"))
    function->result = hl_cuda_derive (self, KIND_POINTER, function->result, NULL);
  /* A copy serves for a const one, and for that of an operator such as "+=". */
  if (hl_cuda_sees (self, "&") && !function->result.is_const
      && !hl_token_equals (fitting->item->name, "operator"))
    hl_cuda_fail (self, self->at,
                  _ ("“%s” returns a reference, which cannot be translated; return a pointer"),
                  fitting->item->name->text);
  function->result.is_const = FALSE;
}

/* Adds what the function reaches at file scope to its parameters, or to the top of its @body. */
static Code
add_passed (Translator *self, const Fitting *fitting, Code list, Code *body)
{
  const Function *function = fitting->function;
  const HlToken *at =
      MAX (hl_cuda_skip (self, fitting->item->parameters) - 1, fitting->item->parameters);
  Code brace = { body->first, body->first };
  const Code rest = { body->first->next, body->last };
  Code last = NO_CODE;

  for (guint i = 0; i < function->passed->len; i++)
    {
      const Symbol *symbol = function->passed->pdata[i];

      if (function->is_kernel && symbol->role == ROLE_HOISTED)
        brace = hl_cuda_join (
            brace,
            hl_cuda_write (self, symbol->token, " $;",
                           hl_cuda_declare (self, hl_cuda_find_start (self, symbol->token),
                                            symbol->type, symbol->space,
                                            hl_cuda_write (self, symbol->token,
                                                           symbol->is_indirect ? "@[1]" : "@",
                                                           symbol->name))));
      else if (function->is_kernel && symbol == self->dynamic_shared)
        last = declare_passed (self, at, symbol);
      else
        list = hl_cuda_list (self, list, declare_passed (self, at, symbol));
      if (function->is_kernel && symbol->role == ROLE_ARGUMENT)
        check_kernel_argument (self, symbol);
    }
  *body = hl_cuda_join (brace, rest);
  return hl_cuda_list (self, list, last);
}

static void
write_function (Translator *self, const Fitting *fitting)
{
  const Item *item = fitting->item;
  Function *function = fitting->function;
  Code list, body, head;

  function->name = hl_cuda_name_global (self, item->name->text);
  read_result (self, fitting);
  list = declare_parameters (self, fitting);
  hl_cuda_seek (self, item->body);
  body = hl_cuda_read_block (self);
  if (item->is_kernel)
    hl_cuda_lead_returns_to_barriers (self, body);
  list = add_passed (self, fitting, list, &body);
  head = hl_cuda_write (self, item->name, list.first != NULL ? "@ ($)" : "@ (void)", function->name,
                        list);
  head = hl_cuda_declare (self, item->start, function->result, NULL, head);
  self->output = hl_cuda_join (
      self->output, hl_cuda_write (self, hl_cuda_find_start (self, item->start),
                                   item->is_kernel ? " kernel $ $" : " $ $", head, body));
  function->is_done = TRUE;
}

/* Gives the parameter the address space of @value. A reference becomes a pointer. */
static Code
bind_argument (Translator *self,
               Fitting *fitting,
               const HlToken *at,
               Declarator *declarator,
               Value value)
{
  Code code;

  if (declarator->is_reference
      && (declarator->type.is_const || declarator->type.kind == KIND_TEXTURE)
      && (value.space == NULL || value.is_component || value.type.kind == KIND_TEXTURE
          || !hl_cuda_type_equal (value.type, declarator->type)))
    declarator->is_reference = FALSE;
  if (declarator->is_reference)
    {
      code = hl_cuda_address (self, at, value);
      declarator->type = hl_cuda_derive (self, KIND_POINTER, declarator->type, value.space);
    }
  else
    code = hl_cuda_convert (self, at, value, declarator->type).code;
  if (value.type.kind == KIND_TEXTURE && code.first != NULL)
    code = hl_cuda_write (self, at, "$, @", code,
                          hl_cuda_print (self, "%s__mode", code.first->token.text));
  g_string_append_c (fitting->key, ',');
  if (declarator->type.kind == KIND_POINTER)
    {
      Space *space = hl_cuda_space_resolve (declarator->type.space);

      if (space->name == NULL)
        space->name = "global";
      g_string_append (fitting->key, space->name);
    }
  return code;
}

static Code
bind_arguments (Translator *self, Fitting *fitting, const HlToken *at, const Arguments *arguments)
{
  Code list = NO_CODE;

  for (guint i = 0; i < fitting->parameters->len; i++)
    {
      Parameter *parameter = &g_array_index (fitting->parameters, Parameter, i);
      Value value = NO_VALUE;

      if (i < arguments->count)
        value = arguments->values[i];
      else if (parameter->fallback != NULL)
        {
          hl_cuda_seek (self, parameter->fallback);
          value = hl_cuda_read_assignment (self);
          for (Node *node = value.code.first; node != NULL; node = node->next)
            node->token.place = at->place;
        }
      list = hl_cuda_list (self, list,
                           bind_argument (self, fitting, at, &parameter->declarator, value));
    }
  return list;
}

/* Calls the user's function or operator of this @name, if one takes these arguments. */
gboolean
hl_cuda_call (Translator *self,
              const HlToken *at,
              const char *name,
              const Arguments *arguments,
              Value *result)
{
  const Item *item = hl_cuda_choose_overload (self, at, name, arguments);
  const Function *function;
  Fitting fitting;
  Code list;

  if (item == NULL || !hl_cuda_descend (self))
    return FALSE;
  if (self->frame->function == NULL)
    hl_cuda_fail (self, at, _ ("“%s” cannot be called outside a function; write its value"), name);
  hl_cuda_begin_fitting (self, &fitting, item, arguments);
  list = bind_arguments (self, &fitting, at, arguments);
  function = g_hash_table_lookup (self->functions, fitting.key->str);
  if (function == NULL)
    {
      function = fitting.function;
      g_hash_table_insert (self->functions, g_strdup (fitting.key->str), fitting.function);
      write_function (self, &fitting);
    }
  else if (!function->is_done)
    hl_cuda_fail (self, at, _ ("“%s” calls itself, which OpenCL forbids; use a loop"), name);
  hl_cuda_end_fitting (self, &fitting);
  self->depth--;
  for (guint i = 0; i < function->passed->len && self->error == NULL; i++)
    {
      Symbol *symbol = function->passed->pdata[i];

      hl_cuda_pass (self, symbol);
      list = hl_cuda_list (
          self, list,
          hl_cuda_write (self, at, symbol->type.kind == KIND_TEXTURE ? "@, @" : "@", symbol->name,
                         hl_cuda_print (self, "%s__mode", symbol->name)));
    }
  *result = (Value){ .type = function->result,
                     .code = hl_cuda_write (self, at, "@ ($)", function->name, list) };
  return TRUE;
}

/* What the first launch of a template puts between < and >. */
static Symbol *
read_launch_template (Translator *self, const Item *kernel)
{
  Symbol *explicit = NULL;
  Frame frame;

  for (const HlToken *at = self->first; at < self->end; at++)
    if (at != kernel->name && hl_token_equals (at, kernel->name->text)
        && hl_token_equals (at + 1, "<"))
      {
        hl_cuda_enter (self, &frame, NULL, at + 1);
        explicit = hl_cuda_read_template_arguments (self);
        hl_cuda_leave (self);
        break;
      }
  return explicit;
}

void
hl_cuda_write_kernel (Translator *self, const Item *kernel)
{
  const Arguments arguments = { .explicit = kernel->template != NULL
                                                ? read_launch_template (self, kernel)
                                                : NULL };
  Fitting fitting;

  hl_cuda_begin_fitting (self, &fitting, kernel, &arguments);
  for (guint i = 0; i < fitting.parameters->len; i++)
    {
      Declarator *declarator = &g_array_index (fitting.parameters, Parameter, i).declarator;

      if (declarator->is_reference && !declarator->type.is_const)
        hl_cuda_fail (self, kernel->name, _ ("A kernel cannot take a reference; take a pointer"));
      declarator->is_reference = FALSE;
      if (declarator->type.kind == KIND_POINTER)
        declarator->type.space->name = "global";
    }
  write_function (self, &fitting);
  hl_cuda_end_fitting (self, &fitting);
}
