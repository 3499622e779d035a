/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/examine/hl-slips.h"

#include "steps/kernel/hl-problems.h"

#include <glib/gi18n-lib.h>

#define MAX_WARNINGS 32

#define OPENCL_2_FUNCTIONS                                                                         \
  "^(work_group_|sub_group_|get_sub_group_|atomic_fetch_|atomic_compare_)"                         \
  "|^atomic_(load|store|init|exchange)"                                                            \
  "|^(get_(global|local)_linear_id|get_enqueued_local_size|ctz|to_(global|local|private))$"

typedef struct
{
  const HlUserFile *file;
  GRegex *opencl_2;
  GPtrArray *warnings;
} Finder;

/* Takes @message. A line gets one warning, so this returns NULL for any further one. */
static HlFinding *
warn (const Finder *self, HlPlace place, char *message)
{
  gboolean is_new = self->warnings->len < MAX_WARNINGS;
  HlFinding *finding;

  for (guint i = 0; i < self->warnings->len && is_new; i++)
    {
      finding = self->warnings->pdata[i];
      is_new = finding->place.line != place.line || finding->place.file != place.file;
    }
  if (!is_new)
    {
      g_free (message);
      return NULL;
    }
  finding = hl_finding_new (HL_FINDING_WARNING, place);
  finding->message = message;
  g_ptr_array_add (self->warnings, finding);
  return finding;
}

static gboolean
has_effect (const HlNode *node)
{
  if (node->kind == HL_NODE_ASSIGNMENT || node->kind == HL_NODE_POSTFIX
      || hl_token_is_among (node->token, "++ -- printf")
      || (node->kind == HL_NODE_CALL
          && (node->symbol != NULL || !g_str_has_prefix (node->token->text, "get_"))))
    return TRUE;
  for (const HlNode *child = node->child; child != NULL; child = child->next)
    if (has_effect (child))
      return TRUE;
  return FALSE;
}

/* `(x, y)` without a vector type before it. */
static gboolean
is_lost_vector (const HlNode *node)
{
  const HlNode *parent = node->parent;

  return node->kind == HL_NODE_GROUP && hl_node_get_child (node, 1) != NULL
         && !has_effect (node->child)
         && !(parent != NULL && parent->kind == HL_NODE_CAST
              && (parent->type->width > 1 || parent->type->kind != HL_TYPE_NUMBER))
         && !hl_token_is_among (node->end, ". [");
}

/* In a second pair of parentheses, it is meant. */
static gboolean
is_assignment_as_condition (const HlNode *node)
{
  return node->kind == HL_NODE_ASSIGNMENT && hl_token_equals (node->token, "=")
         && hl_token_equals (node->first - 1, "(")
         && hl_token_is_among (node->first - 2, "if while") && hl_token_equals (node->end, ")");
}

static void
check_node (const HlNode *node, const HlSymbol *function, gpointer data)
{
  const Finder *self = data;

  if (is_lost_vector (node))
    warn (self, node->first->place,
          g_strdup (self->file->unit->language == HL_LANGUAGE_CUDA
                        ? _ ("Parentheses with commas give only their last value. For a vector, "
                             "use make_int2 (x, y) or its like.")
                        : _ ("Parentheses with commas give only their last value. For a vector, "
                             "put its type in front, as in (int2) (x, y).")));
  else if (is_assignment_as_condition (node))
    warn (self, node->token->place, g_strdup (_ ("This condition assigns. To compare, write ==.")));
  else if (node->kind == HL_NODE_CALL && node->symbol == NULL
           && g_regex_match (self->opencl_2, node->token->text, 0, NULL))
    warn (self, node->token->place,
          g_strdup_printf (_ ("“%s” is part of OpenCL C 2. This device takes it, but many build "
                              "only OpenCL C 1.2."),
                           node->token->text));
}

static void
check_parameters (const Finder *self)
{
  const GPtrArray *parameters = self->file->kernel->parameters;

  for (guint i = 0; i < parameters->len && self->file->unit->language == HL_LANGUAGE_OPENCL; i++)
    {
      const HlType *type = &((const HlSymbol *) parameters->pdata[i])->type;

      if (type->shape[0] == '\0' && type->name != NULL
          && hl_token_is_among (type->name, "bool size_t ptrdiff_t intptr_t uintptr_t"))
        warn (self, type->name->place,
              g_strdup_printf (_ ("OpenCL allows no “%s” among a kernel’s arguments, though "
                                  "Halation lets it pass. Use int or uint."),
                               type->name->text));
    }
}

/* The compiler has seen the file's other kernels too. */
static gboolean
is_in_other_function (const HlUserFile *file, HlPlace place)
{
  for (guint i = 0; i < file->syntax->symbols->len; i++)
    {
      const HlSymbol *symbol = file->syntax->symbols->pdata[i];

      if (symbol->body != NULL && symbol->name->place.file == place.file
          && place.line >= symbol->name->place.line && place.line <= symbol->end[-1].place.line)
        return !g_ptr_array_find (file->flow->functions, symbol, NULL);
    }
  return FALSE;
}

static void
add_problems (const Finder *self, const char *log)
{
  g_autoptr (GArray) problems = hl_problems_parse_warnings (log);

  for (guint i = 0; i < problems->len && self->warnings->len < MAX_WARNINGS; i++)
    {
      const HlProblem *problem = &g_array_index (problems, HlProblem, i);
      const HlPlace place = { problem->file, problem->line, problem->column };
      HlFinding *finding =
          is_in_other_function (self->file, place)
              ? NULL
              : warn (self, place, g_strdup_printf (_ ("The compiler says: %s"), problem->text));

      if (finding != NULL)
        finding->is_hint = TRUE;
    }
}

void
hl_slips_find (const HlUserFile *file, const char *problems, GPtrArray *findings)
{
  g_autoptr (GRegex) opencl_2 = g_regex_new (OPENCL_2_FUNCTIONS, G_REGEX_RAW, 0, NULL);
  Finder self = { file, opencl_2, g_ptr_array_new () };

  check_parameters (&self);
  hl_flow_visit (file->flow, check_node, &self);
  if (problems != NULL)
    add_problems (&self, problems);
  g_ptr_array_extend_and_steal (findings, self.warnings);
}
