/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/source/hl-syntax-expressions.h"

#define ASSIGNMENTS "= += -= *= /= %= &= |= ^= <<= >>="
#define OPERATORS "+ - * / % << >> < > <= >= == != & ^ | && ||"

static HlNode *read_assignment (HlParser *self);
static HlNode *read_unary (HlParser *self);

void
hl_children_add (HlChildren *children, HlNode *child)
{
  if (child == NULL)
    return;
  *(children->last != NULL ? &children->last->next : &children->first) = child;
  children->last = child;
}

HlNode *
hl_parser_make_node (HlParser *self,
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

HlNode *
hl_parser_read_value (HlParser *self)
{
  const HlToken *first = self->at;
  HlChildren items = { 0 };

  if (!hl_parser_take (self, "{"))
    return read_assignment (self);
  hl_parser_enter (self);
  while (!self->failed && !hl_token_equals (self->at, "}"))
    {
      if (hl_token_is_among (self->at, ". ["))
        while (self->at->kind != HL_TOKEN_KIND_END && !hl_parser_take (self, "="))
          self->at++;
      hl_children_add (&items, hl_parser_read_value (self));
      if (!hl_parser_take (self, ","))
        break;
    }
  hl_parser_expect (self, "}");
  hl_parser_leave (self);
  return hl_parser_make_node (self, HL_NODE_LIST, first, first, items.first);
}

/* After an opening parenthesis, up to and with the closing one. */
static HlNode *
read_arguments (HlParser *self)
{
  HlChildren arguments = { 0 };

  if (!hl_token_equals (self->at, ")"))
    do
      hl_children_add (&arguments, read_assignment (self));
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
    return hl_parser_make_node (self, HL_NODE_GROUP, first, first, read_arguments (self));
  self->failed |= first->kind != HL_TOKEN_KIND_WORD && first->kind != HL_TOKEN_KIND_NUMBER
                  && first->kind != HL_TOKEN_KIND_QUOTED;
  if (self->failed)
    return hl_parser_make_node (self, HL_NODE_LITERAL, first, first, NULL);
  do
    self->at++;
  while (first->kind == HL_TOKEN_KIND_QUOTED && self->at->kind == HL_TOKEN_KIND_QUOTED);
  if (first->kind != HL_TOKEN_KIND_WORD)
    return hl_parser_make_node (self, HL_NODE_LITERAL, first, first, NULL);

  node = hl_parser_take (self, "(")
             ? hl_parser_make_node (self, HL_NODE_CALL, first, first, read_arguments (self))
             : hl_parser_make_node (self, HL_NODE_NAME, first, first, NULL);
  node->symbol = g_hash_table_lookup (self->visible, first->text);
  return node;
}

static HlNode *
read_suffixes (HlParser *self, HlNode *node)
{
  const int depth = self->depth;

  for (const HlToken *token = self->at; hl_parser_take_among (self, "[ . -> ++ --");
       token = self->at)
    {
      HlNodeKind kind = HL_NODE_POSTFIX;

      hl_parser_enter (self);
      if (hl_token_equals (token, "["))
        {
          kind = HL_NODE_INDEX;
          node->next = hl_parser_read_expression (self);
          hl_parser_expect (self, "]");
        }
      else if (hl_token_is_among (token, ". ->"))
        {
          kind = HL_NODE_MEMBER;
          self->failed |= self->at->kind != HL_TOKEN_KIND_WORD;
          self->at += !self->failed;
        }
      node = hl_parser_make_node (self, kind, node->first, token, node);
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
  node = hl_parser_make_node (self, HL_NODE_CAST, first, first,
                              hl_token_equals (self->at, "{") ? hl_parser_read_value (self)
                                                              : read_unary (self));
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
  return hl_parser_make_node (self, HL_NODE_LITERAL, first, first, NULL);
}

static HlNode *
read_unary (HlParser *self)
{
  const HlToken *first = self->at;
  HlNode *node;

  hl_parser_enter (self);
  if (hl_parser_take_among (self, "sizeof vec_step"))
    node = read_sizeof (self, first);
  else if (hl_parser_take_among (self, "+ - ! ~ * & ++ --"))
    node = hl_parser_make_node (self, HL_NODE_PREFIX, first, first, read_unary (self));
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
  HlChildren operands = { node, node };

  hl_parser_enter (self);
  if (hl_parser_take_among (self, ASSIGNMENTS))
    {
      node->next = read_assignment (self);
      node = hl_parser_make_node (self, HL_NODE_ASSIGNMENT, node->first, token, node);
    }
  while (hl_parser_take_among (self, OPERATORS " ?"))
    {
      if (hl_token_equals (self->at - 1, "?"))
        {
          hl_children_add (&operands, hl_parser_read_expression (self));
          hl_parser_expect (self, ":");
        }
      hl_children_add (&operands, read_unary (self));
    }
  hl_parser_leave (self);
  return operands.last == operands.first
             ? node
             : hl_parser_make_node (self, HL_NODE_OPERATION, node->first, token, node);
}

HlNode *
hl_parser_read_expression (HlParser *self)
{
  HlNode *node = read_assignment (self);
  const HlToken *token = self->at;
  HlChildren operands = { node, node };

  while (hl_parser_take (self, ","))
    hl_children_add (&operands, read_assignment (self));
  return operands.last == node
             ? node
             : hl_parser_make_node (self, HL_NODE_OPERATION, node->first, token, node);
}
