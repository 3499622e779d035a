/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-clues.h"

#include "steps/kernel/hl-names.h"

#define MAX_FILTER_WEIGHT 16

/* Which sides of the picture are factors within an expression. */
enum
{
  BY_WIDTH = 1 << 0,
  BY_HEIGHT = 1 << 1,
};

typedef struct
{
  const HlSymbol *width, *height;
  guint8 *factors; /* for each node */
  gboolean has_red_in_z;
  guint8 *is_real; /* for each node, whether its value may have a fraction */
  gboolean divides_range, takes_remainder;
  gboolean limits_to_255, scales_by_255;
} Search;

static double
get_number (const HlToken *token)
{
  return token->kind == HL_TOKEN_KIND_NUMBER ? g_ascii_strtod (token->text, NULL) : -1;
}

static gboolean
is_integer (const HlType *type)
{
  return type->kind == HL_TYPE_NUMBER && !hl_scalar_is_real (type->scalar);
}

/* Whether @node is the cast in `(float) x / width`. */
static gboolean
is_real_quotient (const HlNode *node)
{
  const gboolean is_divided =
      hl_token_equals (node->end, "/") || hl_token_equals (node->first - 1, "/");

  return is_divided && node->kind == HL_NODE_CAST && !is_integer (node->type);
}

/* Its children are known by now. */
static gboolean
may_be_real (const Search *self, const HlNode *node)
{
  const char *text = node->token->text;

  if (node->kind == HL_NODE_LITERAL)
    return strchr (text, '.') != NULL;
  if (node->symbol != NULL)
    return !is_integer (&node->symbol->type);
  if (node->kind == HL_NODE_CAST && is_integer (node->type))
    return FALSE;
  if (node->kind == HL_NODE_CALL && !hl_token_is_among (node->token, "min max clamp"))
    return !g_str_has_prefix (text, "get_") && !g_str_has_prefix (text, "convert_int");
  for (const HlNode *child = node->child; child != NULL; child = child->next)
    if (self->is_real[child->index] || is_real_quotient (child))
      return TRUE;
  return FALSE;
}

static const HlSymbol *find_receiver (const HlNode *node);

/* A variable stands for its first value. */
static guint
find_factors (const Search *self, const HlNode *node)
{
  const gboolean is_factor =
      hl_token_equals (node->first - 1, "*") || hl_token_equals (node->end, "*");
  guint factors = 0;

  if (node->kind == HL_NODE_NAME && node->symbol != NULL)
    {
      if (node->symbol->value != NULL)
        return self->factors[node->symbol->value->index];
      factors = (node->symbol == self->width ? BY_WIDTH : 0)
                | (node->symbol == self->height ? BY_HEIGHT : 0);
      return is_factor ? factors : 0;
    }
  for (const HlNode *child = node->child; child != NULL; child = child->next)
    factors |= self->factors[child->index];
  return factors;
}

/* As in `red = pixel.z`, for a pixel of bytes. */
static gboolean
takes_red_from_z (const HlNode *node)
{
  const HlNode *pixel = node->child;
  const HlSymbol *receiver;

  if (node->kind != HL_NODE_MEMBER || !hl_token_equals (node->token + 1, "z"))
    return FALSE;
  pixel = pixel->kind == HL_NODE_INDEX ? pixel->child : pixel;
  return pixel->symbol != NULL && pixel->symbol->type.scalar == HL_SCALAR_UCHAR
         && (receiver = find_receiver (node)) != NULL && receiver->name != NULL
         && hl_name_get_channel (receiver->name->text) == 0;
}

static void
visit (const HlNode *node, const HlSymbol *function, gpointer data)
{
  Search *self = data;
  const double number = node->kind == HL_NODE_LITERAL ? get_number (node->token) : -1;

  self->factors[node->index] = (guint8) find_factors (self, node);
  self->has_red_in_z |= takes_red_from_z (node);
  self->is_real[node->index] = (guint8) may_be_real (self, node);
  if (node->kind == HL_NODE_CALL && hl_token_equals (node->token, "get_global_size"))
    self->divides_range |= hl_token_equals (node->end, "/") && get_number (node->end + 1) == 3;
  else if (number == 3)
    self->takes_remainder |= hl_token_equals (node->first - 1, "%");
  else if (number >= 255 && number <= 256)
    {
      const gboolean is_factor =
          hl_token_is_among (node->first - 1, "* / *= /=") || hl_token_equals (node->end, "*");

      self->scales_by_255 |= is_factor;
      self->limits_to_255 |= !is_factor && number == 255;
    }
}

/* Whether @node is multiplied or divided by more than a small whole number. */
static gboolean
is_scaled (const HlNode *node)
{
  const HlToken *factor = hl_token_is_among (node->first - 1, "* /") ? node->first - 2
                          : hl_token_is_among (node->end, "* /")     ? node->end + 1
                                                                     : NULL;

  return factor != NULL && (get_number (factor) < 1 || get_number (factor) > MAX_FILTER_WEIGHT);
}

/* Whether @node is added, subtracted or multiplied, and not compared. */
static gboolean
is_term (const HlNode *node)
{
  return node->parent->kind == HL_NODE_OPERATION
         && hl_token_is_among (node->first - 1, "+ - * ( = += -=")
         && hl_token_is_among (node->end, "+ - * / ) ; ,");
}

/* The variable that takes the value of @node, or a sum of it and others; or NULL. */
static const HlSymbol *
find_receiver (const HlNode *node)
{
  const HlNode *parent;

  for (; (parent = node->parent) != NULL && !is_scaled (node); node = parent)
    if (parent->kind == HL_NODE_VARIABLE)
      return parent->symbol;
    else if (parent->kind == HL_NODE_ASSIGNMENT)
      return parent->child->kind == HL_NODE_NAME ? parent->child->symbol : NULL;
    else if (parent->kind != HL_NODE_GROUP && parent->kind != HL_NODE_CAST && !is_term (node))
      break;
  return NULL;
}

/* As in `pixel[2]` or `in[3 * i + 2]`. */
static gboolean
is_third_element (const HlNode *node)
{
  return node->kind == HL_NODE_INDEX && get_number (node->end - 2) == 2
         && hl_token_is_among (node->end - 3, "+ [");
}

static HlRegions
find_float_regions (const HlFlow *flow)
{
  HlRegions regions = 0;

  for (guint i = 0; i < flow->kernel->parameters->len; i++)
    if (!is_integer (&((const HlSymbol *) flow->kernel->parameters->pdata[i])->type))
      regions |= (HlRegions) 1 << i;
  return regions;
}

HlClues
hl_clues_find (const HlFlow *flow,
               HlRegions pictures,
               const HlSymbol *width,
               const HlSymbol *height)
{
  g_autofree guint8 *factors = g_malloc0 (flow->syntax->nodes->len);
  g_autofree guint8 *is_real = g_malloc0 (flow->syntax->nodes->len);
  const HlRegions floats = find_float_regions (flow);
  Search self = { width, height, factors, .is_real = is_real };
  guint read_factors = 0, written_factors = 0;
  HlClues clues = { .samples_at_fractions = !flow->is_understood };
  gboolean truncates = FALSE, writes_floats = FALSE;

  if (!flow->is_understood)
    return clues;
  hl_flow_visit (flow, visit, &self);
  for (guint i = 0; i < flow->accesses->len; i++)
    {
      const HlAccess *access = &g_array_index (flow->accesses, HlAccess, i);
      const HlNode *at = hl_node_get_child (access->node, 2);
      const HlSymbol *receiver;

      if (access->array == NULL && access->mode & HL_ACCESS_WRITE)
        written_factors |= factors[access->node->index];
      if (access->regions & pictures)
        read_factors |= factors[access->node->index];
      if (access->kind == HL_ACCESS_IMAGE)
        clues.samples_at_fractions |=
            access->mode == HL_ACCESS_READ && at != NULL && is_real[at->index];
      else if (access->mode & HL_ACCESS_WRITE)
        writes_floats |= (access->regions & floats) != 0;
      else if (access->regions & pictures && (receiver = find_receiver (access->node)) != NULL)
        {
          truncates |= access->regions & floats && is_integer (&receiver->type);
          clues.has_blue_first |=
              is_third_element (access->node) && hl_name_get_channel (receiver->name->text) == 0;
        }
    }
  clues.has_blue_first |= self.has_red_in_z && pictures != 0;
  clues.swaps_sides = read_factors == BY_WIDTH && written_factors == BY_HEIGHT;
  clues.has_three_planes = self.divides_range && !self.takes_remainder;
  clues.floats_run_to_255 = (pictures & floats) != 0 && writes_floats && !self.scales_by_255
                            && (self.limits_to_255 || truncates);
  return clues;
}
