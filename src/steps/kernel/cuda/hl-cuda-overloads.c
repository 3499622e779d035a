/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Fits functions and templates to a call, and chooses among them. */

#include "config.h"

#include "steps/kernel/cuda/hl-cuda-private.h"

#include <glib/gi18n-lib.h>

#define NOT_VIABLE G_MAXINT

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

void
hl_cuda_begin_fitting (Translator *self,
                       Fitting *fitting,
                       const Item *item,
                       const Arguments *arguments)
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

void
hl_cuda_end_fitting (Translator *self, Fitting *fitting)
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

/* The overload of @name that fits best, or NULL. */
const Item *
hl_cuda_choose_overload (Translator *self,
                         const HlToken *at,
                         const char *name,
                         const Arguments *arguments)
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
        hl_cuda_begin_fitting (self, &fitting, item, arguments);
        cost = self->error == NULL ? rate (self, &fitting, arguments) : NOT_VIABLE;
        hl_cuda_end_fitting (self, &fitting);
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
