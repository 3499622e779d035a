/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/source/hl-guard.h"

#include "cl/hl-program.h"

/* Nested accesses repeat their text. */
#define MAX_ADDED_BYTES (16 << 20)

/* What is written in place of one token. */
typedef struct
{
  GString *before, *after;
  gboolean is_dropped;
} Edit;

typedef struct
{
  const HlFlow *flow;
  GHashTable *edits; /* token → Edit */
  gsize added;
} Writer;

const char *
hl_guard_spell_parameter (const HlToken *token)
{
  if (hl_token_is_among (token, "size_t uintptr_t"))
    return "ulong";
  if (hl_token_is_among (token, "ptrdiff_t intptr_t"))
    return "long";
  return hl_token_equals (token, "bool") && !hl_token_equals (token + 1, "*") ? "uchar"
                                                                              : token->text;
}

static void
free_edit (gpointer data)
{
  Edit *edit = data;

  g_string_free (edit->before, TRUE);
  g_string_free (edit->after, TRUE);
  g_free (edit);
}

static Edit *
get_edit (Writer *self, const HlToken *token)
{
  Edit *edit = g_hash_table_lookup (self->edits, token);

  if (edit == NULL)
    {
      edit = g_new (Edit, 1);
      *edit = (Edit){ g_string_new (NULL), g_string_new (NULL) };
      g_hash_table_insert (self->edits, (gpointer) token, edit);
    }
  return edit;
}

/* Both take @text over. A later edit goes around an earlier one. */
static void
put_before (Writer *self, const HlToken *token, char *text)
{
  self->added += g_string_prepend (get_edit (self, token)->before, text)->len;
  g_free (text);
}

static void
put_after (Writer *self, const HlToken *token, char *text)
{
  self->added += g_string_append (get_edit (self, token)->after, text)->len;
  g_free (text);
}

/* @node as the user wrote it, for where it is not evaluated. */
static char *
spell (const HlNode *node)
{
  GString *text = g_string_new (NULL);

  for (const HlToken *token = node->first; token < node->end; token++)
    g_string_append_c (g_string_append (text, token->text), ' ');
  return g_string_free (text, FALSE);
}

static void
guard_element (Writer *self, const HlAccess *access, const char *site)
{
  const HlNode *node = access->node;
  g_autofree char *text = spell (node);
  const char *array = access->array != NULL ? access->array->name->text : NULL;

  put_before (self, node->first,
              g_strdup_printf ("(*(__typeof__ (&%s)) halation_check_%s (halation, (size_t) &(",
                               text, array != NULL ? "array" : "pointer"));
  put_after (self, node->end - 1,
             array != NULL ? g_strdup_printf ("), sizeof (%s), (size_t) %s, sizeof %s, %s))", text,
                                              array, array, site)
                           : g_strdup_printf ("), sizeof (%s), %" G_GUINT64_FORMAT "ul, %s))", text,
                                              access->regions, site));
}

/* For a function that touches @count elements at its pointer, after @offset (nullable) times as
 * many. */
static void
guard_pointer (Writer *self,
               const HlAccess *access,
               const HlNode *offset,
               int count,
               const char *site)
{
  const HlNode *pointer = access->pointer;
  g_autofree char *text = spell (pointer);

  put_before (
      self, (offset != NULL ? offset : pointer)->first,
      g_strdup_printf ("%s(__typeof__ (&*(%s))) halation_check_pointer (halation, (size_t) ((",
                       offset != NULL ? "0, " : "", text));
  if (offset != NULL)
    {
      get_edit (self, offset->end)->is_dropped = TRUE;
      put_after (self, offset->end, g_strdup_printf (") * (long) %d + (", count));
    }
  put_after (self, pointer->end - 1,
             g_strdup_printf (")), %d * sizeof *(%s), %" G_GUINT64_FORMAT "ul, %s)", count, text,
                              access->regions, site));
}

/* An image can only be passed by its name, so its region goes along under that name. */
static const char *
find_image_name (const HlNode *node)
{
  node = hl_node_unwrap (node);
  return node->kind == HL_NODE_NAME && node->symbol != NULL
                 && node->symbol->type.kind == HL_TYPE_IMAGE
             ? node->token->text
             : NULL;
}

/* A read with a sampler is the sampler's business. */
static void
guard_image (Writer *self, const HlAccess *access, const char *site)
{
  const HlNode *call = access->node;
  const char *image = find_image_name (access->pointer);

  if (image == NULL || (access->mode == HL_ACCESS_READ && hl_node_get_child (call, 2) != NULL))
    return;
  put_before (self, call->token, g_strdup (HL_GUARD_PREFIX));
  put_before (self, call->end - 1,
              g_strdup_printf (", halation, halation_region_%s, %s", image, site));
}

static void
guard_access (Writer *self, guint index)
{
  const HlAccess *access = &g_array_index (self->flow->accesses, HlAccess, index);
  const char *name = access->node->token->text;
  g_autofree char *site =
      g_strdup_printf ("%u, %d", index + 1, (access->mode & HL_ACCESS_WRITE) != 0);

  if (access->array == NULL && access->regions & HL_REGION_UNKNOWN)
    return;
  if (access->kind == HL_ACCESS_ELEMENT)
    guard_element (self, access, site);
  else if (access->kind == HL_ACCESS_ATOMIC)
    guard_pointer (self, access, NULL, 1, site);
  else if (access->kind == HL_ACCESS_VECTOR)
    guard_pointer (self, access, hl_node_get_child (access->node, access->mode == HL_ACCESS_WRITE),
                   (int) g_ascii_strtoull (name + strcspn (name, G_CSET_DIGITS), NULL, 10), site);
  else if (access->kind == HL_ACCESS_IMAGE)
    guard_image (self, access, site);
}

static char *
register_array (const HlFlow *flow, const HlSymbol *array)
{
  guint region;

  if (!g_ptr_array_find (flow->regions, array, &region))
    return g_strdup ("");
  return g_strdup_printf ("halation_add_array (halation, %u, (size_t) %s, sizeof %s);", region,
                          array->name->text, array->name->text);
}

/* Helpers get the guard and their images' regions, and arrays are announced as they come into
 * being. */
static void
pass_guard_on (const HlNode *node, const HlSymbol *function, gpointer data)
{
  Writer *self = data;

  if (node->kind == HL_NODE_VARIABLE && node->symbol->type.shape[0] == 'A')
    put_after (self, node->parent->end - 1, register_array (self->flow, node->symbol));
  if (hl_flow_find_callee (self->flow, node) == NULL)
    return;
  put_before (self, node->token, g_strdup (HL_GUARD_PREFIX "helper_"));
  put_after (self, node->token + 1, g_strdup (node->child != NULL ? "halation, " : "halation"));
  for (const HlNode *argument = node->child; argument != NULL; argument = argument->next)
    if (find_image_name (argument) != NULL)
      put_after (self, argument->end - 1,
                 g_strdup_printf (", halation_region_%s", find_image_name (argument)));
}

static void
extend_helper (Writer *self, const HlSymbol *function)
{
  const GPtrArray *parameters = function->parameters;

  for (const HlToken *token = function->first; token < function->name; token++)
    get_edit (self, token)->is_dropped =
        hl_token_is_among (token, "kernel __kernel inline extern static");
  put_before (self, function->name, g_strdup (HL_GUARD_PREFIX "helper_"));
  put_after (self, function->opening,
             g_strconcat ("HalationGuard *halation", parameters->len > 0 ? "," : "", NULL));
  if (parameters->len == 0 && hl_token_equals (function->opening + 1, "void"))
    get_edit (self, function->opening + 1)->is_dropped = TRUE;
  for (guint i = 0; i < parameters->len; i++)
    {
      const HlSymbol *parameter = parameters->pdata[i];

      if (parameter->type.kind == HL_TYPE_IMAGE && parameter->name != NULL)
        put_after (self, parameter->end - 1,
                   g_strdup_printf (", int halation_region_%s", parameter->name->text));
    }
}

static void
extend_kernel (Writer *self)
{
  const HlFlow *flow = self->flow;
  const HlSymbol *kernel = flow->kernel;
  const HlToken *closing = hl_token_find_closing (kernel->opening);
  GString *start = g_string_new ("HalationGuard halation[1];"
                                 "halation_start (halation, halation_log, halation_marks);");

  for (const HlToken *token = kernel->opening + 1; token < closing; token++)
    {
      get_edit (self, token)->is_dropped = TRUE;
      if (kernel->parameters->len > 0)
        put_after (self, token, g_strdup (hl_guard_spell_parameter (token)));
    }
  put_before (self, kernel->name, g_strdup (HL_GUARD_KERNEL_PREFIX));
  put_before (self, closing,
              g_strconcat (kernel->parameters->len > 0 ? ", " : "",
                           "global HalationLog *halation_log, global uchar *halation_marks", NULL));
  for (guint i = 0; i < flow->regions->len; i++)
    {
      const HlSymbol *region = flow->regions->pdata[i];
      const char *name = region->name->text;
      g_autofree char *array = region->is_file_scope ? register_array (flow, region) : NULL;

      if (region->type.kind == HL_TYPE_IMAGE)
        g_string_append_printf (start, "const int halation_region_%s = %u;", name, i);
      else if (region->type.shape[0] == 'P')
        g_string_append_printf (start, "halation_add_buffer (halation, %u, (size_t) %s);", i, name);
      else if (array != NULL)
        g_string_append (start, array);
    }
  put_after (self, kernel->body, g_string_free (start, FALSE));
}

static void
write_tokens (const Writer *self, GString *text, const HlToken *first, const HlToken *end)
{
  for (const HlToken *token = first; token < end; token++)
    {
      const Edit *edit = g_hash_table_lookup (self->edits, token);
      const char *gap = token->kind == HL_TOKEN_KIND_PRAGMA ? "\n" : " ";

      g_string_append_printf (text, "%s%s%s%s%s", gap, edit != NULL ? edit->before->str : "",
                              edit != NULL && edit->is_dropped ? "" : token->text,
                              edit != NULL ? edit->after->str : "", gap);
    }
}

/* What guard.cl needs to know of the regions. */
static void
write_constants (const HlFlow *flow, GString *text)
{
  HlRegions global = 0;

  g_string_append_printf (text, "#define HALATION_MAX_REGIONS %d\n#define HALATION_REGIONS %u\n",
                          HL_MAX_REGIONS, MAX (flow->regions->len, 1));
  g_string_append (text, "#define HALATION_UNITS");
  for (guint i = 0; i < flow->regions->len; i++)
    {
      const HlType *type = &((const HlSymbol *) flow->regions->pdata[i])->type;

      global |= (HlRegions) (type->space == HL_SPACE_GLOBAL) << i;
      g_string_append_printf (text, " %" G_GSIZE_FORMAT ",",
                              type->kind == HL_TYPE_NUMBER ? hl_type_get_size (type) : 1);
    }
  g_string_append_printf (text, " 1\n#define HALATION_GLOBAL %" G_GUINT64_FORMAT "ul\n", global);
}

char *
hl_guard_write (const HlFlow *flow)
{
  g_autoptr (GHashTable) edits = g_hash_table_new_full (NULL, NULL, NULL, free_edit);
  g_autofree char *checks = hl_program_get_source ("user/guard.cl");
  Writer self = { flow, edits };
  GString *text;

  if (!flow->is_understood)
    return NULL;
  extend_kernel (&self);
  for (guint i = 1; i < flow->functions->len; i++)
    extend_helper (&self, flow->functions->pdata[i]);
  hl_flow_visit (flow, pass_guard_on, &self);
  for (guint i = 0; i < flow->accesses->len && self.added <= MAX_ADDED_BYTES; i++)
    guard_access (&self, i);
  if (self.added > MAX_ADDED_BYTES)
    return NULL;

  text = g_string_new (NULL);
  write_constants (flow, text);
  g_string_append (text, checks);
  for (guint i = 1; i < flow->functions->len; i++)
    {
      const HlSymbol *helper = flow->functions->pdata[i];

      write_tokens (&self, text, helper->first, helper->body);
      g_string_append (text, ";\n");
    }
  for (guint i = 0; i < flow->functions->len; i++)
    {
      const HlSymbol *function = flow->functions->pdata[i];

      write_tokens (&self, text, function->first, function->end);
      g_string_append_c (text, '\n');
    }
  return g_string_free (text, FALSE);
}
