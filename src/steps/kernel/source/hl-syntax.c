/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/source/hl-syntax.h"

#include "steps/kernel/source/hl-syntax-types.h"

#define ASSIGNMENTS "= += -= *= /= %= &= |= ^= <<= >>="
#define OPERATORS "+ - * / % << >> < > <= >= == != & ^ | && ||"

/* Nodes that will be the children of one that is still being read. */
typedef struct
{
  HlNode *first, *last;
} Children;

static HlNode *read_assignment (HlParser *self);
static HlNode *read_expression (HlParser *self);
static HlNode *read_unary (HlParser *self);
static HlNode *read_statement (HlParser *self);

static void
add_child (Children *children, HlNode *child)
{
  if (child == NULL)
    return;
  *(children->last != NULL ? &children->last->next : &children->first) = child;
  children->last = child;
}

/* It ends at the token at hand. */
static HlNode *
make_node (HlParser *self,
           HlNodeKind kind,
           const HlToken *first,
           const HlToken *token,
           HlNode *child)
{
  HlNode *node = g_new (HlNode, 1);

  *node = (HlNode){ kind, self->syntax->nodes->len, first, self->at, token, .child = child };
  for (; child != NULL; child = child->next)
    child->parent = node;
  g_ptr_array_add (self->syntax->nodes, node);
  return node;
}

static gboolean
take_among (HlParser *self, const char *words)
{
  return hl_token_is_among (self->at, words) && hl_parser_take (self, self->at->text);
}

/* An expression, or a list in braces whose items may be named, as in `.x = 1` and `[2] = 1`. */
static HlNode *
read_value (HlParser *self)
{
  const HlToken *first = self->at;
  Children items = { 0 };

  if (!hl_parser_take (self, "{"))
    return read_assignment (self);
  hl_parser_enter (self);
  while (!self->failed && !hl_token_equals (self->at, "}"))
    {
      if (hl_token_is_among (self->at, ". ["))
        while (self->at->kind != HL_TOKEN_KIND_END && !hl_parser_take (self, "="))
          self->at++;
      add_child (&items, read_value (self));
      if (!hl_parser_take (self, ","))
        break;
    }
  hl_parser_expect (self, "}");
  hl_parser_leave (self);
  return make_node (self, HL_NODE_LIST, first, first, items.first);
}

/* After an opening parenthesis, up to and with the closing one. */
static HlNode *
read_arguments (HlParser *self)
{
  Children arguments = { 0 };

  if (!hl_token_equals (self->at, ")"))
    do
      add_child (&arguments, read_assignment (self));
    while (hl_parser_take (self, ","));
  hl_parser_expect (self, ")");
  return arguments.first;
}

static HlNode *
read_primary (HlParser *self)
{
  const HlToken *first = self->at;
  HlNode *node;

  if (hl_parser_take (self, "("))
    return make_node (self, HL_NODE_GROUP, first, first, read_arguments (self));
  self->failed |= first->kind != HL_TOKEN_KIND_WORD && first->kind != HL_TOKEN_KIND_NUMBER
                  && first->kind != HL_TOKEN_KIND_QUOTED;
  if (self->failed)
    return make_node (self, HL_NODE_LITERAL, first, first, NULL);
  do
    self->at++;
  while (first->kind == HL_TOKEN_KIND_QUOTED && self->at->kind == HL_TOKEN_KIND_QUOTED);
  if (first->kind != HL_TOKEN_KIND_WORD)
    return make_node (self, HL_NODE_LITERAL, first, first, NULL);

  node = hl_parser_take (self, "(")
             ? make_node (self, HL_NODE_CALL, first, first, read_arguments (self))
             : make_node (self, HL_NODE_NAME, first, first, NULL);
  node->symbol = g_hash_table_lookup (self->visible, first->text);
  return node;
}

static HlNode *
read_suffixes (HlParser *self, HlNode *node)
{
  const int depth = self->depth;

  for (const HlToken *token = self->at; take_among (self, "[ . -> ++ --"); token = self->at)
    {
      HlNodeKind kind = HL_NODE_POSTFIX;

      hl_parser_enter (self);
      if (hl_token_equals (token, "["))
        {
          kind = HL_NODE_INDEX;
          node->next = read_expression (self);
          hl_parser_expect (self, "]");
        }
      else if (hl_token_is_among (token, ". ->"))
        {
          kind = HL_NODE_MEMBER;
          self->failed |= self->at->kind != HL_TOKEN_KIND_WORD;
          self->at += !self->failed;
        }
      node = make_node (self, kind, node->first, token, node);
    }
  self->depth = depth;
  return node;
}

static HlNode *
read_cast (HlParser *self)
{
  const HlToken *first = self->at++;
  HlType *type = g_new (HlType, 1);
  HlNode *node;

  g_ptr_array_add (self->syntax->types, type);
  *type = hl_parser_read_specifiers (self).type;
  hl_parser_read_declarator (self, type);
  hl_parser_expect (self, ")");
  node = make_node (self, HL_NODE_CAST, first, first,
                    hl_token_equals (self->at, "{") ? read_value (self) : read_unary (self));
  node->type = type;
  return read_suffixes (self, node);
}

static HlNode *
read_sizeof (HlParser *self, const HlToken *first)
{
  GPtrArray *nodes = self->syntax->nodes;
  const guint count = nodes->len;

  if (hl_token_equals (self->at, "(") && hl_parser_starts_type (self, self->at + 1))
    hl_parser_skip_brackets (self);
  else
    read_unary (self);
  g_ptr_array_set_size (nodes, (int) count);
  return make_node (self, HL_NODE_LITERAL, first, first, NULL);
}

static HlNode *
read_unary (HlParser *self)
{
  const HlToken *first = self->at;
  HlNode *node;

  hl_parser_enter (self);
  if (take_among (self, "sizeof vec_step"))
    node = read_sizeof (self, first);
  else if (take_among (self, "+ - ! ~ * & ++ --"))
    node = make_node (self, HL_NODE_PREFIX, first, first, read_unary (self));
  else if (!self->failed && hl_token_equals (first, "(") && hl_parser_starts_type (self, first + 1))
    node = read_cast (self);
  else
    node = read_suffixes (self, read_primary (self));
  hl_parser_leave (self);
  return node;
}

static HlNode *
read_assignment (HlParser *self)
{
  HlNode *node = read_unary (self);
  const HlToken *token = self->at;
  Children operands = { node, node };

  hl_parser_enter (self);
  if (take_among (self, ASSIGNMENTS))
    {
      node->next = read_assignment (self);
      node = make_node (self, HL_NODE_ASSIGNMENT, node->first, token, node);
    }
  while (take_among (self, OPERATORS " ?"))
    {
      if (hl_token_equals (self->at - 1, "?"))
        {
          add_child (&operands, read_expression (self));
          hl_parser_expect (self, ":");
        }
      add_child (&operands, read_unary (self));
    }
  hl_parser_leave (self);
  return operands.last == operands.first
             ? node
             : make_node (self, HL_NODE_OPERATION, node->first, token, node);
}

static HlNode *
read_expression (HlParser *self)
{
  HlNode *node = read_assignment (self);
  const HlToken *token = self->at;
  Children operands = { node, node };

  while (hl_parser_take (self, ","))
    add_child (&operands, read_assignment (self));
  return operands.last == node ? node
                               : make_node (self, HL_NODE_OPERATION, node->first, token, node);
}

/* From the first name on, which has been read into @type, up to and with the semicolon. */
static HlNode *
read_variables (HlParser *self,
                const HlToken *first,
                const HlSpecifiers *specifiers,
                const HlToken *name,
                HlType type)
{
  Children variables = { 0 };

  while (name != NULL && !self->failed)
    {
      HlSymbol *symbol = hl_parser_declare (
          self, specifiers->is_typedef ? HL_SYMBOL_TYPE : HL_SYMBOL_VARIABLE, name, type);
      HlNode *value = hl_parser_take (self, "=") ? read_value (self) : NULL;
      HlNode *node = make_node (self, HL_NODE_VARIABLE, name, name, value);

      symbol->first = first;
      symbol->end = self->at;
      symbol->value = value;
      symbol->is_file_scope = self->depth == 0;
      node->symbol = symbol;
      add_child (&variables, node);
      type = specifiers->type;
      name = hl_parser_take (self, ",") ? hl_parser_read_declarator (self, &type) : NULL;
    }
  hl_parser_expect (self, ";");
  return make_node (self, HL_NODE_DECLARATION, first, first, variables.first);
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
    expression = read_expression (self);
  hl_parser_expect (self, ";");
  return expression;
}

static void
read_condition (HlParser *self, Children *parts)
{
  hl_parser_expect (self, "(");
  add_child (parts, read_expression (self));
  hl_parser_expect (self, ")");
}

/* A chain of "else if" is one statement, however long. */
static void
read_if (HlParser *self, Children *parts)
{
  do
    {
      read_condition (self, parts);
      add_child (parts, read_statement (self));
      if (!hl_parser_take (self, "else"))
        return;
    }
  while (hl_parser_take (self, "if"));
  add_child (parts, read_statement (self));
}

static void
read_for (HlParser *self, Children *parts)
{
  hl_parser_expect (self, "(");
  add_child (parts, read_simple_statement (self));
  add_child (parts, read_simple_statement (self));
  if (!hl_token_equals (self->at, ")"))
    add_child (parts, read_expression (self));
  hl_parser_expect (self, ")");
  add_child (parts, read_statement (self));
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
  Children parts = { 0 };

  skip_preamble (self);
  first = self->at;
  if (!hl_token_is_among (first, "{ } if for while switch do return break continue goto"))
    return read_simple_statement (self);

  hl_parser_enter (self);
  if (hl_parser_take (self, "{"))
    while (!self->failed && !hl_parser_take (self, "}"))
      add_child (&parts, read_statement (self));
  else if (hl_parser_take (self, "if"))
    read_if (self, &parts);
  else if (hl_parser_take (self, "for"))
    read_for (self, &parts);
  else if (take_among (self, "while switch"))
    {
      read_condition (self, &parts);
      add_child (&parts, read_statement (self));
    }
  else if (hl_parser_take (self, "do"))
    {
      add_child (&parts, read_statement (self));
      hl_parser_expect (self, "while");
      add_child (&parts, read_simple_statement (self));
    }
  else if (take_among (self, "return break continue goto"))
    add_child (&parts, read_simple_statement (self));
  hl_parser_leave (self);
  hl_parser_end_scope (self, scope);
  return make_node (self, HL_NODE_STATEMENT, first, first, parts.first);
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
