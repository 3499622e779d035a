/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/source/hl-usage.h"

static gboolean
is_zero (const HlNode *node)
{
  return node != NULL && node->token->kind == HL_TOKEN_KIND_NUMBER && node->kind == HL_NODE_LITERAL
         && g_ascii_strtod (node->token->text, NULL) == 0;
}

static gboolean
touches_only_red (const HlAccess *access)
{
  const HlNode *parent = access->node->parent, *colour = hl_node_get_child (access->node, 2);

  if (access->mode == HL_ACCESS_READ)
    return parent != NULL && parent->kind == HL_NODE_MEMBER
           && hl_token_is_among (parent->token + 1, "x s0 r");
  return colour != NULL && colour->kind == HL_NODE_CAST
         && is_zero (hl_node_get_child (colour->child, 1))
         && is_zero (hl_node_get_child (colour->child, 2))
         && is_zero (hl_node_get_child (colour->child, 3));
}

/* As in `a[i] = b[j]`. */
static gboolean
is_mere_copy (const HlAccess *access)
{
  const HlNode *node = access->node, *parent = node->parent;

  if (access->kind != HL_ACCESS_ELEMENT || parent == NULL)
    return FALSE;
  if (parent->kind != HL_NODE_ASSIGNMENT || !hl_token_equals (parent->token, "="))
    return FALSE;
  return parent->child->kind == HL_NODE_INDEX && parent->child->next->kind == HL_NODE_INDEX;
}

static void
note_access (HlArgumentUsage *usage, const HlAccess *access)
{
  const char *function = access->node->token->text;

  usage->mode |= access->mode;
  usage->is_unseen |= access->mode & HL_ACCESS_WRITE
                      && (access->kind == HL_ACCESS_UNSEEN || access->regions & HL_REGION_UNKNOWN);
  usage->is_copied &= is_mere_copy (access);
  if (access->kind != HL_ACCESS_IMAGE)
    return;
  usage->uses_only_red &= touches_only_red (access);
  usage->texel = g_str_has_suffix (function, "ui")  ? HL_SCALAR_UINT
                 : g_str_has_suffix (function, "i") ? HL_SCALAR_INT
                                                    : HL_SCALAR_FLOAT;
}

static void
note_call (HlUsage *self, const HlNode *call)
{
  const HlNode *axis = call->child;
  gint64 number;

  self->prints |= hl_token_equals (call->token, "printf");
  self->unpacks_bytes |= hl_token_is_among (call->token, "as_uchar4 as_char4");
  self->asks_range_size |= hl_token_is_among (call->token, "get_global_size get_num_groups");
  if (axis == NULL || !hl_token_is_among (call->token, "get_global_id get_local_id get_group_id"))
    return;
  if (!hl_tokens_evaluate (axis->first, (gsize) (axis->end - axis->first), &number))
    number = 1;
  self->dimensions = MAX (self->dimensions, (guint) CLAMP (number, 0, 2) + 1);
}

static void
note_node (const HlNode *node, const HlSymbol *function, gpointer data)
{
  HlUsage *self = data;
  const HlType *type = node->kind == HL_NODE_VARIABLE ? &node->symbol->type : node->type;

  if (node->kind == HL_NODE_CALL)
    note_call (self, node);
  else if (node->kind == HL_NODE_LITERAL)
    {
      self->counts_bytes |= hl_token_equals (node->token, "sizeof");
      self->unpacks_bytes |= hl_token_is_among (node->first - 1, "<< >> >>= <<=")
                                 ? hl_token_is_among (node->token, "8 16 24 8u 16u 24u")
                                 : g_ascii_strncasecmp (node->token->text, "0xff", 4) == 0
                                       || g_ascii_strncasecmp (node->token->text, "0x00", 4) == 0;
    }
  else if (node->kind == HL_NODE_CAST && type->shape[0] == 'P' && type->kind == HL_TYPE_NUMBER)
    {
      self->counts_bytes |= hl_type_get_size (type) == 1;
      self->unpacks_bytes |= hl_scalar_get_size (type->scalar) == 1;
    }
  else if (node->kind == HL_NODE_VARIABLE && type->space == HL_SPACE_LOCAL
           && strchr (type->shape, 'P') == NULL)
    {
      self->has_local_memory = TRUE;
      self->local_bytes += (double) hl_type_get_size (type) * (double) MAX (type->lengths[0], 1)
                           * (double) MAX (type->lengths[1], 1);
      if (self->tile_side == 0 && type->lengths[0] == type->lengths[1])
        self->tile_side = type->lengths[0];
    }
}

void
hl_usage_find (HlUsage *self, const HlFlow *flow)
{
  const GPtrArray *parameters = flow->kernel->parameters;

  *self = (HlUsage){ 0 };
  hl_flow_visit (flow, note_node, self);
  for (guint p = 0; p < parameters->len; p++)
    {
      const HlType *type = &((const HlSymbol *) parameters->pdata[p])->type;
      HlArgumentUsage *usage = &self->arguments[p];

      *usage =
          (HlArgumentUsage){ .is_copied = TRUE, .uses_only_red = TRUE, .texel = HL_SCALAR_FLOAT };
      for (guint i = 0; i < flow->accesses->len; i++)
        {
          const HlAccess *access = &g_array_index (flow->accesses, HlAccess, i);

          if (access->array == NULL && access->regions >> p & 1)
            note_access (usage, access);
        }
      usage->uses_only_red &= usage->mode != 0;
      usage->is_unseen |= !flow->is_understood;
      self->has_local_memory |= type->space == HL_SPACE_LOCAL;

      /* The declaration has the last word, and the only one where the code has said nothing. */
      if (type->kind == HL_TYPE_IMAGE)
        usage->mode = type->is_write_only ? HL_ACCESS_WRITE : HL_ACCESS_READ;
      else if (type->is_const || type->space == HL_SPACE_CONSTANT)
        usage->mode = HL_ACCESS_READ;
      else if (!flow->is_understood)
        usage->mode = HL_ACCESS_READ | HL_ACCESS_WRITE;
    }
  if (!flow->is_understood)
    self->dimensions = MAX (self->dimensions, 2);
}
