/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/source/hl-type.h"

typedef enum
{
  HL_NODE_NAME,
  HL_NODE_LITERAL,
  HL_NODE_GROUP,  /* parentheses around its children, which commas part */
  HL_NODE_LIST,   /* the same in braces */
  HL_NODE_CALL,   /* `token` names the function; the children are the arguments */
  HL_NODE_INDEX,  /* the array, then the index */
  HL_NODE_MEMBER, /* `token` is the dot or the arrow */
  HL_NODE_PREFIX, /* `token` is the operator, as it is for the next two */
  HL_NODE_POSTFIX,
  HL_NODE_ASSIGNMENT,
  HL_NODE_OPERATION, /* operands with any other operators between them, ?: and commas too */
  HL_NODE_CAST,
  HL_NODE_VARIABLE,    /* its child, if any, is the first value */
  HL_NODE_DECLARATION, /* of variables */
  HL_NODE_STATEMENT,   /* any other; `token` is its first */
} HlNodeKind;

typedef struct _HlNode HlNode;
typedef struct _HlSymbol HlSymbol;

/* An expression or a statement. What sizeof is applied to has no nodes. */
struct _HlNode
{
  HlNodeKind kind;
  guint index;                /* among the nodes of the whole file */
  const HlToken *first, *end; /* `end` is the token after it */
  const HlToken *token;
  HlNode *parent, *child, *next;
  const HlSymbol *symbol; /* that a name, a call or a variable stands for; NULL for OpenCL's own */
  const HlType *type;     /* of a cast */
};

typedef enum
{
  HL_SYMBOL_VARIABLE,
  HL_SYMBOL_FUNCTION,
  HL_SYMBOL_TYPE,
} HlSymbolKind;

struct _HlSymbol
{
  HlSymbolKind kind;
  guint index; /* among the symbols of the whole file */
  const HlToken *name;
  HlType type;                /* or the one that a function returns */
  const HlToken *first, *end; /* of its declaration; a function's includes the body */
  const HlNode *value;        /* a variable's first, or NULL */
  gboolean is_file_scope;

  /* Of a function */
  GPtrArray *parameters;  /* of HlSymbol */
  const HlToken *opening; /* the parenthesis before them */
  const HlToken *body;    /* its brace, or NULL if the function is only declared */
  guint first_node, end_node;
  gboolean is_kernel;
  gboolean is_understood;  /* its body was read; if not, the compiler will say why */
  gint64 required_size[3]; /* from reqd_work_group_size, or all 0 */
};

/* The structure of preprocessed OpenCL C. Reading never fails: what cannot be understood is passed
 * over, since a compiler explains mistakes better. */
typedef struct
{
  GPtrArray *nodes;   /* each after its children */
  GPtrArray *symbols; /* a function once for each time that it is declared or defined */
  GPtrArray *types;
  const HlToken *broken_kernel; /* where the head of a kernel first makes no sense, or NULL */
  gboolean is_too_deep;
} HlSyntax;

static inline const HlNode *
hl_node_get_child (const HlNode *self, guint index)
{
  const HlNode *child = self->child;

  while (child != NULL && index-- > 0)
    child = child->next;
  return child;
}

/* What is inside any parentheses around one expression. */
static inline const HlNode *
hl_node_unwrap (const HlNode *self)
{
  while (self->kind == HL_NODE_GROUP && self->child != NULL && self->child->next == NULL)
    self = self->child;
  return self;
}
