/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/source/hl-syntax.h"

#include "steps/kernel/source/hl-syntax-expressions.h"

static HlNode *read_statement (HlParser *self);

/* From the first name on, which has been read into @type, up to and with the semicolon. */
static HlNode *
read_variables (HlParser *self,
                const HlToken *first,
                const HlSpecifiers *specifiers,
                const HlToken *name,
                HlType type)
{
  HlChildren variables = { 0 };

  while (name != NULL && !self->failed)
    {
      HlSymbol *symbol = hl_parser_declare (
          self, specifiers->is_typedef ? HL_SYMBOL_TYPE : HL_SYMBOL_VARIABLE, name, type);
      HlNode *value = hl_parser_take (self, "=") ? hl_parser_read_value (self) : NULL;
      HlNode *node = hl_parser_make_node (self, HL_NODE_VARIABLE, name, name, value);

      symbol->first = first;
      symbol->end = self->at;
      symbol->value = value;
      symbol->is_file_scope = self->depth == 0;
      node->symbol = symbol;
      hl_children_add (&variables, node);
      type = specifiers->type;
      name = hl_parser_take (self, ",") ? hl_parser_read_declarator (self, &type) : NULL;
    }
  hl_parser_expect (self, ";");
  return hl_parser_make_node (self, HL_NODE_DECLARATION, first, first, variables.first);
}

/* A declaration or an expression, with its semicolon. */
static HlNode *
read_simple_statement (HlParser *self)
{
  const HlToken *first = self->at;
  HlNode *expression = NULL;

  if (hl_parser_starts_type (self, first))
    {
      const HlSpecifiers specifiers = hl_parser_read_specifiers (self);
      HlType type = specifiers.type;
      const HlToken *name = hl_parser_read_declarator (self, &type);

      return read_variables (self, first, &specifiers, name, type);
    }
  if (!hl_token_equals (first, ";"))
    expression = hl_parser_read_expression (self);
  hl_parser_expect (self, ";");
  return expression;
}

static void
read_condition (HlParser *self, HlChildren *parts)
{
  hl_parser_expect (self, "(");
  hl_children_add (parts, hl_parser_read_expression (self));
  hl_parser_expect (self, ")");
}

/* A chain of "else if" is one statement, however long. */
static void
read_if (HlParser *self, HlChildren *parts)
{
  do
    {
      read_condition (self, parts);
      hl_children_add (parts, read_statement (self));
      if (!hl_parser_take (self, "else"))
        return;
    }
  while (hl_parser_take (self, "if"));
  hl_children_add (parts, read_statement (self));
}

static void
read_for (HlParser *self, HlChildren *parts)
{
  hl_parser_expect (self, "(");
  hl_children_add (parts, read_simple_statement (self));
  hl_children_add (parts, read_simple_statement (self));
  if (!hl_token_equals (self->at, ")"))
    hl_children_add (parts, hl_parser_read_expression (self));
  hl_parser_expect (self, ")");
  hl_children_add (parts, read_statement (self));
}

/* Pragmas, attributes and labels. A case's constant must stay as it is, so it gets no nodes. */
static void
skip_preamble (HlParser *self)
{
  while (!self->failed)
    if (self->at->kind == HL_TOKEN_KIND_PRAGMA)
      self->at++;
    else if (hl_parser_take (self, "__attribute__"))
      hl_parser_skip_brackets (self);
    else if (hl_token_equals (self->at, "case")
             || (self->at->kind == HL_TOKEN_KIND_WORD && hl_token_equals (self->at + 1, ":")))
      while (self->at->kind != HL_TOKEN_KIND_END && !hl_parser_take (self, ":"))
        self->at++;
    else
      break;
}

static HlNode *
read_statement (HlParser *self)
{
  const guint scope = self->hidden->len;
  const HlToken *first;
  HlChildren parts = { 0 };

  skip_preamble (self);
  first = self->at;
  if (!hl_token_is_among (first, "{ } if for while switch do return break continue goto"))
    return read_simple_statement (self);

  hl_parser_enter (self);
  if (hl_parser_take (self, "{"))
    while (!self->failed && !hl_parser_take (self, "}"))
      hl_children_add (&parts, read_statement (self));
  else if (hl_parser_take (self, "if"))
    read_if (self, &parts);
  else if (hl_parser_take (self, "for"))
    read_for (self, &parts);
  else if (hl_parser_take_among (self, "while switch"))
    {
      read_condition (self, &parts);
      hl_children_add (&parts, read_statement (self));
    }
  else if (hl_parser_take (self, "do"))
    {
      hl_children_add (&parts, read_statement (self));
      hl_parser_expect (self, "while");
      hl_children_add (&parts, read_simple_statement (self));
    }
  else if (hl_parser_take_among (self, "return break continue goto"))
    hl_children_add (&parts, read_simple_statement (self));
  hl_parser_leave (self);
  hl_parser_end_scope (self, scope);
  return hl_parser_make_node (self, HL_NODE_STATEMENT, first, first, parts.first);
}

static void
read_parameters (HlParser *self, HlSymbol *function)
{
  function->opening = self->at++;
  function->parameters = g_ptr_array_new ();
  if (hl_token_equals (self->at, "void") && hl_token_equals (self->at + 1, ")"))
    self->at++;
  if (!hl_token_equals (self->at, ")"))
    do
      {
        const HlToken *first = self->at;
        HlType type = hl_parser_read_specifiers (self).type;
        const HlToken *name = hl_parser_read_declarator (self, &type);
        HlSymbol *parameter;

        if (type.shape[0] == 'A')
          type.shape[0] = 'P';
        parameter = hl_parser_declare (self, HL_SYMBOL_VARIABLE, name, type);
        parameter->first = first;
        parameter->end = self->at;
        g_ptr_array_add (function->parameters, parameter);
      }
    while (hl_parser_take (self, ","));
  hl_parser_expect (self, ")");
}

/* A body that cannot be read ends at its closing brace all the same. */
static void
read_body (HlParser *self, HlSymbol *function)
{
  function->body = self->at;
  function->first_node = self->syntax->nodes->len;
  read_statement (self);
  function->is_understood = !self->failed;
  if (self->failed)
    {
      g_ptr_array_set_size (self->syntax->nodes, (int) function->first_node);
      self->at = hl_token_find_closing (function->body);
      self->at += self->at->kind != HL_TOKEN_KIND_END;
      self->failed = FALSE;
    }
  function->end_node = self->syntax->nodes->len;
}

static void
read_definition (HlParser *self)
{
  const HlToken *first = self->at;
  HlSpecifiers specifiers = hl_parser_read_specifiers (self);
  HlType type = specifiers.type;
  const HlToken *name = hl_parser_read_declarator (self, &type);
  HlSymbol *function;
  guint scope;

  if (self->failed || name == NULL || !hl_token_equals (self->at, "("))
    {
      self->failed |= specifiers.is_kernel;
      read_variables (self, first, &specifiers, name, type);
      return;
    }
  function = hl_parser_declare (self, HL_SYMBOL_FUNCTION, name, type);
  scope = self->hidden->len;
  read_parameters (self, function);
  hl_parser_read_attributes (self, &specifiers);
  if (!self->failed && hl_token_equals (self->at, "{"))
    read_body (self, function);
  else
    hl_parser_expect (self, ";");
  hl_parser_end_scope (self, scope);
  function->first = first;
  function->end = self->at;
  function->is_kernel = specifiers.is_kernel;
  memcpy (function->required_size, specifiers.required_size, sizeof function->required_size);
}

/* Goes on after the next semicolon or block that follows @first, or at the next kernel. */
static void
recover (HlParser *self, const HlToken *first)
{
  const HlToken *token = first;

  if (hl_token_is_among (first, "kernel __kernel") && self->syntax->broken_kernel == NULL)
    self->syntax->broken_kernel = self->at;
  while (token->kind != HL_TOKEN_KIND_END && !hl_token_is_among (token, "; {")
         && !hl_token_is_among (token + 1, "kernel __kernel"))
    token++;
  if (hl_token_equals (token, "{"))
    token = hl_token_find_closing (token);
  self->at = MAX (self->at, token + (token->kind != HL_TOKEN_KIND_END));
  self->failed = FALSE;
}

static void
free_symbol (gpointer data)
{
  HlSymbol *symbol = data;

  g_clear_pointer (&symbol->parameters, g_ptr_array_unref);
  g_free (symbol);
}

HlSyntax *
hl_syntax_new (const HlToken *tokens)
{
  g_autoptr (GHashTable) visible = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) structs = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  g_autoptr (GArray) hidden = g_array_new (FALSE, FALSE, sizeof (HlHidden));
  HlSyntax *syntax = g_new (HlSyntax, 1);
  HlParser self = { syntax, tokens, .visible = visible, .structs = structs, .hidden = hidden };

  *syntax = (HlSyntax){ g_ptr_array_new_with_free_func (g_free),
                        g_ptr_array_new_with_free_func (free_symbol),
                        g_ptr_array_new_with_free_func (g_free) };
  while (self.at->kind != HL_TOKEN_KIND_END && !syntax->is_too_deep)
    {
      const HlToken *first = self.at;

      if (first->kind == HL_TOKEN_KIND_PRAGMA || hl_token_equals (first, ";"))
        self.at++;
      else
        read_definition (&self);
      if (self.failed)
        recover (&self, first);
    }
  return syntax;
}

void
hl_syntax_free (HlSyntax *self)
{
  g_ptr_array_unref (self->nodes);
  g_ptr_array_unref (self->symbols);
  g_ptr_array_unref (self->types);
  g_free (self);
}
