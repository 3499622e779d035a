/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/source/hl-usage.h"

#define MIN_TILE_LENGTH 64
#define MAX_TILE_LENGTH 1536

typedef struct
{
  HlUsage *usage;
  const HlFlow *flow;
  GHashTable *named;           /* the symbols that the code uses */
  gboolean may_have_returned;  /* from the kernel, before the node in hand */
  gboolean calls_after_return; /* the kernel calls a helper after that */
} Search;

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

static gboolean
is_within_if (const HlNode *node)
{
  while (node != NULL && !(node->kind == HL_NODE_STATEMENT && hl_token_equals (node->token, "if")))
    node = node->parent;
  return node != NULL;
}

/* The kernel's nodes come first, in their order. A barrier with a label is one that the translation
 * of CUDA has led the early returns to. */
static void
note_flow_to_barriers (Search *self, const HlNode *node, const HlSymbol *function)
{
  HlUsage *usage = self->usage;
  const gboolean in_kernel = function == self->flow->kernel;

  if (node->kind == HL_NODE_STATEMENT)
    self->may_have_returned |= in_kernel && hl_token_is_among (node->token, "return goto");
  if (in_kernel && hl_flow_find_callee (self->flow, node) != NULL)
    self->calls_after_return |= self->may_have_returned;
  if (node->kind != HL_NODE_CALL || !hl_token_is_among (node->token, "barrier work_group_barrier"))
    return;
  usage->has_barrier = TRUE;
  if (usage->barrier_within_if == NULL && is_within_if (node))
    usage->barrier_within_if = node;
  if (usage->barrier_after_return == NULL && !hl_token_equals (node->first - 1, ":")
      && (in_kernel ? self->may_have_returned : self->calls_after_return))
    usage->barrier_after_return = node;
}

static void
note_call (HlUsage *self, const HlNode *call)
{
  /* In the order of HlQuestions. */
  static const char *const questions[] = { "get_global_id", "get_local_id", "get_group_id",
                                           "get_local_size", "get_global_size get_num_groups" };
  const HlNode *axis = call->child;
  gint64 number;

  self->prints |= hl_token_equals (call->token, "printf");
  self->unpacks_bytes |= hl_token_is_among (call->token, "as_uchar4 as_char4");
  for (guint i = 0; i < G_N_ELEMENTS (questions); i++)
    if (hl_token_is_among (call->token, questions[i]))
      {
        self->questions |= 1U << i;
        self->row_questions |= axis != NULL && hl_token_equals (axis->token, "1") ? 1U << i : 0;
        self->depth_questions |= axis != NULL && hl_token_equals (axis->token, "2") ? 1U << i : 0;
      }
  if (axis == NULL || !hl_token_is_among (call->token, "get_global_id get_local_id get_group_id"))
    return;
  if (!hl_tokens_evaluate (axis->first, (gsize) (axis->end - axis->first), &number))
    number = 1;
  self->dimensions = MAX (self->dimensions, (guint) CLAMP (number, 0, 2) + 1);
}

/* As in `pixel >> 8` or `pixel & 0xff00`. */
static gboolean
picks_byte (const HlNode *literal)
{
  const char *text = literal->token->text;

  if (hl_token_is_among (literal->first - 1, "<< >> >>= <<="))
    return hl_token_is_among (literal->token, "8 16 24 8u 16u 24u");
  return g_ascii_strncasecmp (text, "0xff", 4) == 0 || g_ascii_strncasecmp (text, "0x00", 4) == 0;
}

/* A short or an odd array is more likely a filter, and a long one a histogram. 0 × 0 for those. */
static HlSize
find_tile (const HlType *type)
{
  const gint64 rows = type->lengths[0], columns = type->lengths[1];

  if (columns > 0)
    return MIN (rows, columns) >= 4 && (rows % 2 == 0 || columns % 2 == 0 || rows > 16)
                   && MAX (rows, columns) <= MAX_TILE_LENGTH
               ? (HlSize){ (int) columns, (int) rows }
               : (HlSize){ 0 };
  return rows >= MIN_TILE_LENGTH && rows <= MAX_TILE_LENGTH && rows % 2 == 0
             ? (HlSize){ (int) rows }
             : (HlSize){ 0 };
}

static void
note_node (const HlNode *node, const HlSymbol *function, gpointer data)
{
  HlUsage *self = ((Search *) data)->usage;
  const HlType *type = node->kind == HL_NODE_VARIABLE ? &node->symbol->type : node->type;

  note_flow_to_barriers (data, node, function);
  if (node->kind == HL_NODE_NAME)
    g_hash_table_add (((Search *) data)->named, (gpointer) node->symbol);
  else if (node->kind == HL_NODE_CALL)
    note_call (self, node);
  else if (node->kind == HL_NODE_LITERAL)
    {
      self->counts_bytes |= hl_token_equals (node->token, "sizeof");
      self->unpacks_bytes |= picks_byte (node);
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
      if (self->tile.width == 0)
        self->tile = find_tile (type);
    }
}

void
hl_usage_find (HlUsage *self, const HlFlow *flow)
{
  const GPtrArray *parameters = flow->kernel->parameters;
  g_autoptr (GHashTable) named = g_hash_table_new (NULL, NULL);

  *self = (HlUsage){ 0 };
  hl_flow_visit (flow, note_node, &(Search){ self, flow, named });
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
      usage->is_ignored =
          flow->is_understood && !g_hash_table_contains (named, parameters->pdata[p]);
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
