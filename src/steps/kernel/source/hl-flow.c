/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/source/hl-flow.h"

/* Each round follows pointers through at least one more assignment or call. */
#define MAX_ROUNDS 32

/* What is known of an expression or a variable. */
typedef struct
{
  const char *shape; /* as in HlType; NULL if it is neither a pointer nor an array */
  HlRegions regions;
} Value;

typedef struct
{
  HlFlow *flow;
  Value *nodes, *symbols; /* by their indices */
  gboolean changed;
} Tracer;

const HlSymbol *
hl_flow_find_callee (const HlFlow *self, const HlNode *call)
{
  return call->kind == HL_NODE_CALL ? g_hash_table_lookup (self->definitions, call->token->text)
                                    : NULL;
}

void
hl_flow_visit (const HlFlow *self, HlNodeFunc visit, gpointer data)
{
  for (guint f = 0; f < self->functions->len; f++)
    {
      const HlSymbol *function = self->functions->pdata[f];

      for (guint i = function->first_node; i < function->end_node; i++)
        visit (self->syntax->nodes->pdata[i], function, data);
    }
}

static void
find_functions (HlFlow *self)
{
  g_autoptr (GHashTable) all = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) overloaded = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->syntax->symbols->len; i++)
    {
      HlSymbol *symbol = self->syntax->symbols->pdata[i];

      if (symbol->body != NULL && !g_hash_table_insert (all, (gpointer) symbol->name->text, symbol))
        g_hash_table_add (overloaded, (gpointer) symbol->name->text);
    }
  g_ptr_array_add (self->functions, (gpointer) self->kernel);
  for (guint f = 0; f < self->functions->len; f++)
    {
      const HlSymbol *function = self->functions->pdata[f];

      self->is_understood &=
          function->is_understood && !g_hash_table_contains (overloaded, function->name->text);
      for (guint i = function->first_node; i < function->end_node; i++)
        {
          const HlNode *node = self->syntax->nodes->pdata[i];
          gpointer callee =
              node->kind == HL_NODE_CALL ? g_hash_table_lookup (all, node->token->text) : NULL;

          if (callee != NULL && callee != self->kernel
              && g_hash_table_insert (self->definitions, (gpointer) node->token->text, callee))
            g_ptr_array_add (self->functions, callee);
        }
    }
}

static const char *
get_shape (const HlType *type)
{
  return type->shape[0] != '\0' ? type->shape : NULL;
}

static gboolean
is_dereference (const HlNode *node)
{
  return node->kind == HL_NODE_INDEX
         || (node->kind == HL_NODE_PREFIX && hl_token_equals (node->token, "*"))
         || (node->kind == HL_NODE_MEMBER && hl_token_equals (node->token, "->"));
}

/* The outermost parentheses around @node, or itself. */
static const HlNode *
wrap (const HlNode *node)
{
  while (node->parent != NULL && node->parent->kind == HL_NODE_GROUP && node->parent->child == node
         && node->next == NULL)
    node = node->parent;
  return node;
}

/* The array that a chain of brackets indexes by name, or NULL. */
static const HlSymbol *
find_named_array (const HlNode *node)
{
  gsize n_brackets = 0;

  for (; node->kind == HL_NODE_INDEX; node = hl_node_unwrap (node->child))
    n_brackets++;
  return node->kind == HL_NODE_NAME && node->symbol != NULL && n_brackets > 0
                 && strspn (node->symbol->type.shape, "A") == n_brackets
             ? node->symbol
             : NULL;
}

/* Whether @name, an array's, is used for more than indexing it down to one element. */
static gboolean
decays (const HlNode *name)
{
  const HlNode *node = wrap (name);

  for (gsize i = strspn (name->symbol->type.shape, "A"); i > 0; i--, node = wrap (node->parent))
    if (node->parent == NULL || node->parent->kind != HL_NODE_INDEX || node->parent->child != node)
      return TRUE;
  return node->parent != NULL && node->parent->kind == HL_NODE_PREFIX
         && hl_token_equals (node->parent->token, "&");
}

static void
add_array_region (const HlNode *node, const HlSymbol *function, gpointer data)
{
  const Tracer *self = data;
  GPtrArray *regions = self->flow->regions;
  const HlSymbol *array = node->kind == HL_NODE_NAME ? node->symbol : NULL;

  if (array == NULL || array->type.shape[0] != 'A' || self->symbols[array->index].regions != 0
      || !decays (node))
    return;
  /* An array of pointers stands for what they point to. */
  if (strchr (array->type.shape, 'P') != NULL || regions->len == HL_MAX_REGIONS)
    self->symbols[array->index].regions = HL_REGION_UNKNOWN;
  else
    {
      self->symbols[array->index].regions = (HlRegions) 1 << regions->len;
      g_ptr_array_add (regions, (gpointer) array);
    }
}

/* Whether pointers or images are what @symbol holds. */
static gboolean
holds_pointers (const Tracer *self, const HlSymbol *symbol)
{
  return strchr (symbol->type.shape, 'P') != NULL || symbol->type.kind == HL_TYPE_IMAGE
         || (symbol->type.kind == HL_TYPE_AUTO && self->symbols[symbol->index].shape != NULL);
}

static void
assign (Tracer *self, const HlSymbol *symbol, const HlNode *source)
{
  Value *value = &self->symbols[symbol->index];
  const Value given = self->nodes[source->index];

  if (symbol->type.kind == HL_TYPE_AUTO && value->shape == NULL && given.shape != NULL)
    {
      value->shape = given.shape[1] == 'A' ? "PA" : "P";
      self->changed = TRUE;
    }
  if (holds_pointers (self, symbol) && (given.regions & ~value->regions) != 0)
    {
      value->regions |= given.regions;
      self->changed = TRUE;
    }
}

/* The variable that an assignment to @target changes: `p`, or `rows[i]`. NULL for anything else. */
static const HlSymbol *
find_target (const HlNode *target)
{
  target = hl_node_unwrap (target);
  return target->kind == HL_NODE_NAME ? target->symbol : find_named_array (target);
}

static Value
get_address (const Tracer *self, const HlNode *operand)
{
  while ((operand = hl_node_unwrap (operand))->kind == HL_NODE_MEMBER && !is_dereference (operand))
    operand = operand->child;
  if (is_dereference (operand) && self->nodes[operand->child->index].shape != NULL)
    return (Value){ "P", self->nodes[operand->child->index].regions };
  return (Value){ "P", HL_REGION_UNKNOWN };
}

static Value
get_value (const Tracer *self, const HlNode *node)
{
  const Value first = node->child != NULL ? self->nodes[node->child->index] : (Value){ 0 };
  const HlSymbol *callee = hl_flow_find_callee (self->flow, node);
  Value value = { 0 };

  if (node->kind == HL_NODE_NAME || callee != NULL)
    return node->symbol != NULL ? self->symbols[(callee != NULL ? callee : node->symbol)->index]
                                : value;
  if (node->kind == HL_NODE_MEMBER || node->kind == HL_NODE_CALL)
    return value;
  if (is_dereference (node))
    return first.shape != NULL && first.shape[1] != '\0' ? (Value){ first.shape + 1, first.regions }
                                                         : value;
  if (node->kind == HL_NODE_PREFIX && hl_token_is_among (node->token, "& !"))
    return hl_token_equals (node->token, "&") ? get_address (self, node->child) : value;
  if (node->kind == HL_NODE_CAST && get_shape (node->type) != NULL)
    return (Value){ node->type->shape, first.shape != NULL ? first.regions : HL_REGION_UNKNOWN };
  if (node->kind == HL_NODE_CAST || node->kind > HL_NODE_CAST)
    return value;
  for (const HlNode *child = node->child; child != NULL; child = child->next)
    {
      value.shape = value.shape != NULL ? value.shape : self->nodes[child->index].shape;
      value.regions |= self->nodes[child->index].regions;
    }
  return value;
}

static void
trace (const HlNode *node, const HlSymbol *function, gpointer data)
{
  Tracer *self = data;
  const HlSymbol *callee = hl_flow_find_callee (self->flow, node);
  const HlNode *child = node->child;

  self->nodes[node->index] = get_value (self, node);
  if (child == NULL)
    return;
  if (node->kind == HL_NODE_VARIABLE)
    assign (self, node->symbol, child);
  else if (node->kind == HL_NODE_STATEMENT && hl_token_equals (node->token, "return"))
    assign (self, function, child);
  else if (node->kind == HL_NODE_ASSIGNMENT && find_target (child) != NULL)
    assign (self, find_target (child), child->next);
  for (guint i = 0; callee != NULL && child != NULL && i < callee->parameters->len;
       i++, child = child->next)
    assign (self, callee->parameters->pdata[i], child);
}

/* What is done with the element that @node names; 0 if only its address is taken. */
static HlAccessMode
find_mode (const Tracer *self, const HlNode *node)
{
  const HlNode *parent;

  /* A part of the element: `.x`, or a bracket after a vector or a struct's array. */
  while ((parent = (node = wrap (node))->parent) != NULL && parent->child == node
         && ((parent->kind == HL_NODE_MEMBER && !is_dereference (parent))
             || (parent->kind == HL_NODE_INDEX && self->nodes[node->index].shape == NULL)))
    node = parent;
  if (parent == NULL || parent->child != node)
    return HL_ACCESS_READ;
  if (parent->kind == HL_NODE_ASSIGNMENT)
    return HL_ACCESS_WRITE | (hl_token_equals (parent->token, "=") ? 0 : HL_ACCESS_READ);
  if (parent->kind != HL_NODE_PREFIX && parent->kind != HL_NODE_POSTFIX)
    return HL_ACCESS_READ;
  if (hl_token_is_among (parent->token, "++ --"))
    return HL_ACCESS_READ | HL_ACCESS_WRITE;
  return hl_token_equals (parent->token, "&") ? 0 : HL_ACCESS_READ;
}

static void
add_access (const Tracer *self,
            HlAccessKind kind,
            HlAccessMode mode,
            const HlNode *node,
            const HlNode *pointer)
{
  HlAccess access = { kind, mode, node, pointer };

  if (pointer == NULL || mode == 0)
    return;
  access.regions = self->nodes[pointer->index].regions;
  access.array = kind == HL_ACCESS_ELEMENT ? find_named_array (node) : NULL;
  if (access.regions != 0 || access.array != NULL)
    g_array_append_val (self->flow->accesses, access);
}

static void
add_builtin_access (const Tracer *self, const HlNode *call)
{
  const HlAccessMode both = HL_ACCESS_READ | HL_ACCESS_WRITE;
  const char *name = call->token->text;
  const gboolean loads = g_str_has_prefix (name, "vload"),
                 stores = g_str_has_prefix (name, "vstore");

  if (g_str_has_prefix (name, "read_image") || g_str_has_prefix (name, "write_image"))
    add_access (self, HL_ACCESS_IMAGE, *name == 'r' ? HL_ACCESS_READ : HL_ACCESS_WRITE, call,
                call->child);
  else if (g_str_has_prefix (name, "atomic_") || g_str_has_prefix (name, "atom_"))
    add_access (self, HL_ACCESS_ATOMIC, both, call, call->child);
  else if ((loads || stores) && strstr (name, "half") == NULL)
    add_access (self, HL_ACCESS_VECTOR, loads ? HL_ACCESS_READ : HL_ACCESS_WRITE, call,
                hl_node_get_child (call, loads ? 1 : 2));
  else if (!g_str_has_prefix (name, "get_image") && !g_str_equal (name, "printf"))
    for (const HlNode *argument = call->child; argument != NULL; argument = argument->next)
      add_access (self, HL_ACCESS_UNSEEN,
                  loads || g_str_equal (name, "prefetch")
                          || (g_str_has_prefix (name, "async_") && argument != call->child)
                      ? HL_ACCESS_READ
                      : HL_ACCESS_WRITE,
                  call, argument);
}

/* Whether the pointer that @node yields is put into a struct, or made a number. */
static gboolean
escapes (const Tracer *self, const HlNode *node)
{
  const HlNode *parent = node->parent;
  const HlSymbol *target;

  if (parent == NULL || self->nodes[node->index].shape == NULL)
    return FALSE;
  if (parent->kind == HL_NODE_CAST)
    return get_shape (parent->type) == NULL;
  if (parent->kind == HL_NODE_VARIABLE)
    return node->kind == HL_NODE_LIST && !holds_pointers (self, parent->symbol);
  if (parent->kind != HL_NODE_ASSIGNMENT || parent->child == node)
    return FALSE;
  target = find_target (parent->child);
  return target == NULL && hl_token_equals (parent->token, "=");
}

static void
find_accesses (const HlNode *node, const HlSymbol *function, gpointer data)
{
  const Tracer *self = data;
  const char *shape = self->nodes[node->index].shape;

  if (node->kind == HL_NODE_CALL && hl_flow_find_callee (self->flow, node) == NULL)
    add_builtin_access (self, node);
  else if (is_dereference (node) && self->nodes[node->child->index].shape != NULL
           && (shape == NULL || find_named_array (node) != NULL))
    add_access (self, HL_ACCESS_ELEMENT, find_mode (self, node), node, node->child);
  if (escapes (self, node))
    add_access (self, HL_ACCESS_UNSEEN, HL_ACCESS_READ | HL_ACCESS_WRITE, node, node);
}

HlFlow *
hl_flow_new (const HlSyntax *syntax, const HlSymbol *kernel)
{
  HlFlow *flow = g_new (HlFlow, 1);
  g_autofree Value *nodes = g_new0 (Value, syntax->nodes->len);
  g_autofree Value *symbols = g_new0 (Value, syntax->symbols->len);
  Tracer self = { flow, nodes, symbols, TRUE };

  *flow = (HlFlow){
    .syntax = syntax,
    .kernel = kernel,
    .functions = g_ptr_array_new (),
    .definitions = g_hash_table_new (g_str_hash, g_str_equal),
    .regions = g_ptr_array_copy (kernel->parameters, NULL, NULL),
    .accesses = g_array_new (FALSE, FALSE, sizeof (HlAccess)),
    .is_understood = TRUE,
  };
  find_functions (flow);
  for (guint i = 0; i < syntax->symbols->len; i++)
    symbols[i].shape = get_shape (&((const HlSymbol *) syntax->symbols->pdata[i])->type);
  for (guint i = 0; i < kernel->parameters->len; i++)
    {
      const HlSymbol *parameter = kernel->parameters->pdata[i];

      if (holds_pointers (&self, parameter))
        symbols[parameter->index].regions = (HlRegions) 1 << i;
    }
  hl_flow_visit (flow, add_array_region, &self);

  for (int round = 0; round < MAX_ROUNDS && self.changed; round++)
    {
      self.changed = FALSE;
      hl_flow_visit (flow, trace, &self);
    }
  flow->is_understood &= !self.changed;
  hl_flow_visit (flow, find_accesses, &self);
  return flow;
}

void
hl_flow_free (HlFlow *self)
{
  g_ptr_array_unref (self->functions);
  g_hash_table_unref (self->definitions);
  g_ptr_array_unref (self->regions);
  g_array_unref (self->accesses);
  g_free (self);
}
