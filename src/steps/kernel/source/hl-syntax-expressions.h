/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/source/hl-syntax-types.h"

/* Nodes that will be the children of one that is still being read. */
typedef struct
{
  HlNode *first, *last;
} HlChildren;

/* A NULL @child is left out. */
void hl_children_add (HlChildren *children, HlNode *child);

/* The node ends at the token at hand. */
HlNode *hl_parser_make_node (HlParser *self,
                             HlNodeKind kind,
                             const HlToken *first,
                             const HlToken *token,
                             HlNode *child);

HlNode *hl_parser_read_expression (HlParser *self);

/* An expression, or a list in braces whose items may be named, as in `.x = 1` and `[2] = 1`. */
HlNode *hl_parser_read_value (HlParser *self);
