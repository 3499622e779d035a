/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Chooses among overloads, and writes a function once for each set of types and address spaces. */

#include "config.h"

#include "steps/kernel/cuda/hl-cuda-private.h"

#include <glib/gi18n-lib.h>

#define NOT_VIABLE G_MAXINT

typedef struct
{
  Declarator declarator;
  const HlToken *fallback; /* nullable: the default value */
} Parameter;

/* A function being fitted to a call. Its frame is the present one. */
typedef struct
{
  const Item *item;
  Frame frame;
  Function *function;
  GArray *parameters;
  GString *key; /* tells its translations apart */
} Fitting;

/* The type that a call gives to the template's parameter @name. */
static gboolean
deduce (Translator *self,
        const Item *item,
        const HlToken *name,
        const Arguments *arguments,
        Type *type)
{
  guint index = 0;

  for (const HlToken *at = item->parameters + 1;
       at < hl_cuda_skip (self, item->parameters) && index < arguments->count
       && hl_cuda_spend (self);
       at = hl_cuda_skip (self, at))
    if (hl_token_equals (at, ","))
      index++;
    else if (hl_token_equals (at, name->text))
      {
        *type = hl_cuda_decay (self, arguments->values[index]).type;
        for (; at < self->end && !hl_token_is_among (at, ", ) =") && hl_cuda_spend (self);
             at = hl_cuda_skip (self, at))
          if (hl_token_is_among (at, "* [") && is_address (*type))
            *type = *type->target;
        return TRUE;
      }
  return FALSE;
}

static void
bind_template (Translator *self, Fitting *fitting, const Arguments *arguments)
{
  const Symbol *given = arguments->explicit;

  hl_cuda_seek (self, fitting->item->template + 1);
  do
    {
      const gboolean is_type = hl_cuda_take (self, "typename") || hl_cuda_take (self, "class");
      Symbol bound = { .type = is_type ? TYPE (KIND_INT) : hl_cuda_read_specifiers (self).type };
      const HlToken *name = hl_cuda_next (self);
      gboolean is_bound = hl_cuda_take (self, "=");

      if (is_bound && is_type)
        bound.type = hl_cuda_read_type (self);
      else if (is_bound)
        bound.known = hl_cuda_read_constant (self, TRUE);
      if (given != NULL)
        {
          is_bound = is_type == (given->role == ROLE_TYPE);
          bound.type = is_type ? given->type : bound.type;
          bound.known = given->known;
          given = given->next;
        }
      else if (is_type)
        is_bound |= deduce (self, fitting->item, name, arguments, &bound.type);
      if (!is_bound)
        hl_cuda_fail (
            self, name,
            _ ("Nothing in this file says what “%s” is; give it a default, as in “%s = …”"),
            name->text, name->text);
      hl_cuda_define (self, name, is_type ? ROLE_TYPE : ROLE_NUMBER, bound.type)->known =
          bound.known;
      g_string_append_printf (fitting->key, " %s %" G_GINT64_FORMAT,
                              hl_cuda_type_name (self, bound.type), bound.known);
    }
  while (hl_cuda_take (self, ","));
  hl_cuda_expect (self, ">");
}

/* The default value of the parameter at @index, which a prototype may be the one to have. */
static const HlToken *
find_fallback (Translator *self, const Item *item, guint index)
{
  for (const Item *other = item;
       other != NULL && (other == item || other->body == NULL) && other->parameters != NULL;
       other = other->next)
    {
      guint count = 0;

      for (const HlToken *at = other->parameters + 1;
           at < hl_cuda_skip (self, other->parameters) && hl_cuda_spend (self);
           at = hl_cuda_skip (self, at))
        if (hl_token_equals (at, ","))
          count++;
        else if (hl_token_equals (at, "=") && count == index)
          return at + 1;
    }
  return NULL;
}

static void
read_parameters (Translator *self, Fitting *fitting)
{
  hl_cuda_seek (self, fitting->item->parameters + 1);
  if (hl_cuda_sees (self, "void") && hl_token_equals (self->at + 1, ")"))
    return;
  while (hl_cuda_is_before (self, ")") && fitting->parameters->len < MAX_ARGUMENTS)
    {
      const Specifiers specifiers = hl_cuda_read_specifiers (self);
      Parameter parameter = { hl_cuda_read_declarator (self, specifiers.type),
                              find_fallback (self, fitting->item, fitting->parameters->len) };
      Declarator *declarator = &parameter.declarator;

      if (specifiers.is_auto)
        hl_cuda_fail (self, self->at, _ ("Write this parameter's type in place of “auto”"));
      if (declarator->type.kind == KIND_ARRAY)
        {
          declarator->type = hl_cuda_derive (self, KIND_POINTER, *declarator->type.target, NULL);
          declarator->is_reference = FALSE;
        }
      g_array_append_val (fitting->parameters, parameter);
      if (hl_cuda_take (self, "="))
        while (hl_cuda_is_before (self, ")") && !hl_cuda_sees (self, ","))
          hl_cuda_seek (self, hl_cuda_skip (self, self->at));
      if (!hl_cuda_take (self, ","))
        break;
    }
  hl_cuda_expect (self, ")");
}

static void
begin_fitting (Translator *self, Fitting *fitting, const Item *item, const Arguments *arguments)
{
  *fitting = (Fitting){ .item = item,
                        .function = hl_cuda_allocate (self, sizeof (Function)),
                        .parameters = g_array_new (FALSE, FALSE, sizeof (Parameter)),
                        .key = g_string_new (NULL) };
  fitting->function->is_kernel = item->is_kernel;
  fitting->function->passed = g_ptr_array_new ();
  g_ptr_array_add (self->lists, fitting->function->passed);
  g_string_printf (fitting->key, "%p", (const void *) item);
  hl_cuda_enter (self, &fitting->frame, fitting->function, item->start);
  if (item->template != NULL)
    bind_template (self, fitting, arguments);
  read_parameters (self, fitting);
}

static void
end_fitting (Translator *self, Fitting *fitting)
{
  g_array_unref (fitting->parameters);
  g_string_free (fitting->key, TRUE);
  hl_cuda_leave (self);
}

/* 0 for the very types, and more for each promotion and conversion. */
static int
rate (Translator *self, const Fitting *fitting, const Arguments *arguments)
{
  int cost = fitting->item->template != NULL;

  if (arguments->count > fitting->parameters->len
      || (arguments->explicit != NULL && fitting->item->template == NULL))
    return NOT_VIABLE;
  for (guint i = 0; i < fitting->parameters->len; i++)
    {
      const Parameter *parameter = &g_array_index (fitting->parameters, Parameter, i);
      const Type to = parameter->declarator.type;
      Type from;

      if (i >= arguments->count)
        return parameter->fallback != NULL ? cost : NOT_VIABLE;
      from = hl_cuda_decay (self, arguments->values[i]).type;
      if (hl_cuda_type_equal (from, to))
        continue;
      if (parameter->declarator.is_reference && !to.is_const)
        return NOT_VIABLE;
      if (is_number (from) && is_number (to))
        cost += to.kind
                        == (from.kind < KIND_INT      ? KIND_INT
                            : from.kind == KIND_FLOAT ? KIND_DOUBLE
                                                      : KIND_VOID)
                    ? 2
                    : 4;
      else if (to.kind == KIND_POINTER
               && (from.kind == KIND_POINTER ? to.target->kind == KIND_VOID
                                             : arguments->values[i].is_known))
        cost += 4;
      else
        return NOT_VIABLE;
    }
  return cost;
}

static const Item *
choose (Translator *self, const HlToken *at, const char *name, const Arguments *arguments)
{
  g_autoptr (GError) first_error = NULL;
  const HlToken *resume = self->at;
  const Item *best = NULL;
  int least = NOT_VIABLE;

  for (const Item *item = g_hash_table_lookup (self->items, name);
       item != NULL && hl_cuda_spend (self); item = item->next)
    if (item->body != NULL && item->is_on_device)
      {
        Fitting fitting;
        int cost;

        if (item->template != NULL && hl_token_equals (item->template + 1, ">"))
          {
            hl_cuda_fail (self, item->name,
                          _ ("A specialisation of “%s” cannot be translated; make it an overload"),
                          name);
            return NULL;
          }
        begin_fitting (self, &fitting, item, arguments);
        cost = self->error == NULL ? rate (self, &fitting, arguments) : NOT_VIABLE;
        end_fitting (self, &fitting);
        if (cost < least)
          {
            least = cost;
            best = item;
          }
        /* An overload that cannot be read matters only if no other fits. */
        if (first_error == NULL)
          first_error = g_steal_pointer (&self->error);
        g_clear_error (&self->error);
        hl_cuda_seek (self, resume);
      }
  if (best == NULL && self->error == NULL && at->kind == HL_TOKEN_KIND_WORD)
    self->error = g_steal_pointer (&first_error);
  hl_cuda_seek (self, resume);
  return least > 1 && hl_cuda_is_maths (at) ? NULL : best;
}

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
  const Item *item = choose (self, at, name, arguments);
  const Function *function;
  Fitting fitting;
  Code list;

  if (item == NULL || !hl_cuda_descend (self))
    return FALSE;
  if (self->frame->function == NULL)
    hl_cuda_fail (self, at, _ ("“%s” cannot be called outside a function; write its value"), name);
  begin_fitting (self, &fitting, item, arguments);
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
  end_fitting (self, &fitting);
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

  begin_fitting (self, &fitting, kernel, &arguments);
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
  end_fitting (self, &fitting);
}
