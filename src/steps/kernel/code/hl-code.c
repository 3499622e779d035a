/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/code/hl-code.h"

#include "cl/hl-program.h"
#include "steps/kernel/code/hl-reader.h"
#include "steps/kernel/source/hl-unit.h"

#include <glib/gi18n-lib.h>

/* The built-in functions, but for those that the program defines itself. */
static GString *
write_prelude (const char *program)
{
  g_autofree char *builtins = hl_program_get_source ("observer/builtins.cl");
  g_autoptr (GStringChunk) strings = g_string_chunk_new (4096);
  g_autoptr (GArray) tokens = hl_tokenise (program, "", strings);
  GString *prelude = g_string_new (builtins);

  for (const HlToken *token = (const HlToken *) tokens->data; token->kind != HL_TOKEN_KIND_END;
       token++)
    if (token->kind == HL_TOKEN_KIND_WORD && hl_token_equals (token + 1, "("))
      {
        const HlToken *closing = hl_token_find_closing (token + 1);

        if (closing->kind == HL_TOKEN_KIND_END)
          break;
        if (hl_token_equals (closing + 1, "{"))
          g_string_append_printf (prelude, "#undef %s\n", token->text);
        token = closing;
      }
  return prelude;
}

/* Each token gets the place that its line has in the listing. */
static HlUnit *
preprocess (const HlListing *listing, GError **error)
{
  g_autoptr (GString) text = write_prelude (listing->text->str);
  guint n_lines = 0;
  HlUnit *unit;

  for (const char *at = text->str; (at = strchr (at, '\n')) != NULL; at++)
    n_lines++;
  if ((unit = hl_unit_new ("", g_string_append (text, listing->text->str)->str, NULL, NULL))
      == NULL)
    {
      hl_fail (error, HL_ERROR_UNSUPPORTED, _ ("The program is too long for the observer."));
      return NULL;
    }
  for (guint i = 0; i < unit->tokens->len; i++)
    {
      HlPlace *place = &g_array_index (unit->tokens, HlToken, i).place;
      const guint line = (guint) place->line - 1 - n_lines;
      const int column = place->column;

      *place = line < listing->places->len ? g_array_index (listing->places, HlPlace, line)
                                           : (HlPlace){ 0 };
      place->column += column - 1;
    }
  return unit;
}

static void
read_parameters (HlReader *self, HlFunction *function)
{
  GPtrArray *parameters = g_ptr_array_new ();

  if (hl_token_equals (self->at, "void") && hl_token_equals (self->at + 1, ")"))
    self->at++;
  if (!hl_token_equals (self->at, ")"))
    do
      {
        const HlToken *name;
        const HlDataType *type =
            hl_reader_read_declarator (self, hl_reader_read_head (self).type, &name);

        if (type == NULL)
          type = hl_reader_fail (self, self->at)->type;
        if (type->form == HL_FORM_ARRAY)
          type = hl_reader_get_pointer (self, type->element);
        g_ptr_array_add (parameters, hl_reader_add_variable (self, name != NULL ? name : self->at,
                                                             type, HL_SPACE_PRIVATE));
      }
    while (hl_reader_take (self, ","));
  hl_reader_expect (self, ")");
  function->n_parameters = parameters->len;
  function->parameters = (HlVariable **) g_ptr_array_free (parameters, FALSE);
  g_ptr_array_add (self->code->blocks, function->parameters);
}

/* Its body is only read if it is called, once the whole file is known. */
static void
read_function_head (HlReader *self, const HlToken *name, const HlDataType *type)
{
  HlFunction *function = hl_reader_allocate (self, sizeof *function);
  const HlName *known = g_hash_table_lookup (self->names, name->text);

  function->name = name;
  function->result = hl_reader_add_variable (self, name, type, HL_SPACE_PRIVATE);
  function->overload = known != NULL ? known->function : NULL;
  read_parameters (self, function);
  hl_reader_skip_attributes (self);
  if (self->failure != NULL || hl_reader_take (self, ";"))
    return;
  function->brace = self->at;
  self->at = hl_token_find_closing (function->brace);
  hl_reader_expect (self, "}");
  hl_reader_declare (self, name->text)->function = function;
}

static void
read_definition (HlReader *self)
{
  const HlHead head = hl_reader_read_head (self);
  const HlToken *name;
  const HlDataType *type = hl_reader_read_declarator (self, head.type, &name);
  HlTerm *variables;

  if (name != NULL && type != NULL && hl_reader_take (self, "("))
    {
      read_function_head (self, name, type);
      return;
    }
  variables = hl_reader_read_variables (self, &head, name, type);
  if (self->failure == NULL)
    g_ptr_array_add (self->code->preamble, variables);
}

/* A definition that cannot be read is forgotten, and only fails the code that uses it. */
static void
read_file (HlReader *self)
{
  while (self->at->kind != HL_TOKEN_KIND_END)
    {
      const HlToken *first = self->at;
      const guint n_names = self->in_scope->len, n_called = self->called->len;

      if (first->kind == HL_TOKEN_KIND_PRAGMA || hl_token_equals (first, ";"))
        self->at++;
      else
        read_definition (self);
      if (self->failure == NULL && self->called->len == n_called)
        continue;
      hl_reader_end_scope (self, n_names);
      for (self->at = first;
           self->at->kind != HL_TOKEN_KIND_END && !hl_token_is_among (self->at, "; {");)
        self->at++;
      if (hl_token_equals (self->at, "{"))
        self->at = hl_token_find_closing (self->at);
      self->at += self->at->kind != HL_TOKEN_KIND_END;
      self->failure = NULL;
    }
}

static void
read_body (HlReader *self, HlFunction *function)
{
  const guint n_names = self->in_scope->len;

  self->function = function;
  self->at = function->brace;
  for (guint i = 0; i < function->n_parameters; i++)
    {
      hl_reader_declare (self, function->parameters[i]->name->text)->variable =
          function->parameters[i];
      if (function->parameters[i]->type->n_cells == 0)
        hl_reader_fail (self, function->parameters[i]->name);
    }
  function->body = hl_reader_read_block (self, FALSE);
  hl_reader_end_scope (self, n_names);
  if (self->jumps->len > 0)
    hl_reader_fail (self, ((const HlTerm *) self->jumps->pdata[0])->token);
}

static gboolean
read_kernel (HlReader *self, const char *kernel, GError **error)
{
  const HlName *name = g_hash_table_lookup (self->names, kernel);
  g_autofree char *word = NULL;

  if (name == NULL || name->function == NULL)
    return hl_fail (error, HL_ERROR_UNSUPPORTED,
                    _ ("The observer does not know the types of its arguments."));
  self->code->kernel = name->function;
  g_ptr_array_add (self->called, name->function);
  for (guint i = 0; i < self->called->len && self->failure == NULL; i++)
    read_body (self, self->called->pdata[i]);
  if (self->failure == NULL)
    return TRUE;
  word = g_utf8_make_valid (self->failure->text, -1);
  return hl_fail (error, HL_ERROR_UNSUPPORTED, _ ("The observer cannot follow “%s” on line %d."),
                  word, self->failure->place.line);
}

HlCode *
hl_code_new (const HlListing *listing, const char *kernel, GError **error)
{
  static const HlDataType void_type = { HL_FORM_VOID, .alignment = 1 };
  static const HlLeaf byte = { 0, HL_SCALAR_UCHAR };
  static const HlDataType bool_type = { HL_FORM_NUMBER, HL_SCALAR_UCHAR, .is_bool = TRUE, .size = 1,
                                        .alignment = 1, .n_cells = 1,    .leaves = &byte };
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) in_scope = g_ptr_array_new ();
  g_autoptr (GPtrArray) called = g_ptr_array_new ();
  g_autoptr (GPtrArray) jumps = g_ptr_array_new ();
  g_autoptr (HlCode) self = NULL;
  HlUnit *unit = preprocess (listing, error);
  HlReader reader = { .names = names,
                      .in_scope = in_scope,
                      .jumps = jumps,
                      .called = called,
                      .void_type = &void_type,
                      .bool_type = &bool_type };

  if (unit == NULL)
    return NULL;
  self = g_new (HlCode, 1);
  *self = (HlCode){ .terms = g_ptr_array_new_with_free_func (g_free),
                    .variables = g_ptr_array_new (),
                    .preamble = g_ptr_array_new (),
                    .is_from_cuda = listing->is_from_cuda,
                    .unit = unit,
                    .blocks = g_ptr_array_new_with_free_func (g_free) };
  reader.code = self;
  reader.at = (const HlToken *) unit->tokens->data;
  read_file (&reader);
  return read_kernel (&reader, kernel, error) ? g_steal_pointer (&self) : NULL;
}

void
hl_code_free (HlCode *self)
{
  g_ptr_array_unref (self->terms);
  g_ptr_array_unref (self->variables);
  g_ptr_array_unref (self->preamble);
  g_ptr_array_unref (self->blocks);
  hl_unit_free (self->unit);
  g_free (self);
}
