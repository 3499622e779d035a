/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds what a file declares at its top level, by brackets alone, so that any host code passes. */

#include "config.h"

#include "steps/kernel/cuda/hl-cuda-private.h"

#define ATTRIBUTES "__launch_bounds__ __align__ __attribute__ __declspec alignas noexcept throw"

static void
pair_brackets (Translator *self)
{
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (guint));
  const guint count = (guint) (self->end - self->first);

  self->partners = g_new0 (guint, count + 1);
  for (guint i = 0; i < count; i++)
    if (hl_token_is_among (&self->first[i], "( [ {"))
      {
        self->partners[i] = count - i;
        g_array_append_val (open, i);
      }
    else if (hl_token_is_among (&self->first[i], ") ] }"))
      /* A brace also closes what is open within it, so that a slip stays in its function. */
      while (open->len > 0)
        {
          const guint opening = g_array_index (open, guint, open->len - 1);
          const gboolean is_brace = *self->first[opening].text == '{';

          if (is_brace && *self->first[i].text != '}')
            break;
          self->partners[opening] = i - opening;
          g_array_set_size (open, open->len - 1);
          if (is_brace || *self->first[i].text != '}')
            break;
        }
}

static Item *
add (Translator *self, const Item *model, const HlToken *name, const char *key)
{
  Item *item = g_memdup2 (model, sizeof (Item));

  g_ptr_array_add (self->memory, item);
  item->name = name;
  item->next = g_hash_table_lookup (self->items, key);
  g_hash_table_insert (self->items, (gpointer) key, item);
  return item;
}

static const HlToken *
skip_angles (const Translator *self, const HlToken *at)
{
  int depth = 0;

  do
    {
      depth +=
          hl_token_equals (at, "<") - hl_token_equals (at, ">") - 2 * hl_token_equals (at, ">>");
      at = hl_cuda_skip (self, at);
    }
  while (depth > 0 && at < self->end && !hl_token_is_among (at, "; { }"));
  return at;
}

static void
add_enumerators (Translator *self, const Item *model, const HlToken *brace)
{
  for (const HlToken *at = brace + 1; at < hl_cuda_skip (self, brace); at = hl_cuda_skip (self, at))
    if (at->kind == HL_TOKEN_KIND_WORD && hl_token_is_among (at - 1, "{ ,"))
      add (self, model, at, at->text);
}

/* The types, variables and enumerators of a declaration that is no function. */
static void
add_names (Translator *self, Item model, const HlToken *end)
{
  gboolean is_typedef = FALSE, is_enum = FALSE, is_extern = FALSE, in_value = FALSE;
  const HlToken *tag = NULL;

  for (const HlToken *at = model.start; at < end; at = hl_cuda_skip (self, at))
    {
      is_typedef |= hl_token_is_among (at, "typedef using");
      is_enum |= hl_token_equals (at, "enum");
      is_extern |= hl_token_equals (at, "extern");
      in_value = hl_token_equals (at, "=") || (in_value && !hl_token_equals (at, ","));
      model.is_type = FALSE;
      if (in_value)
        continue;
      if (hl_token_equals (at, "{") && is_enum)
        add_enumerators (self, &model, at);
      if (at->kind == HL_TOKEN_KIND_WORD && hl_token_equals (at + 1, "<"))
        {
          model.is_on_device |= hl_token_equals (at, "texture");
          at = skip_angles (self, at + 1);
        }
      if (at->kind != HL_TOKEN_KIND_WORD || at == model.start)
        continue;
      if (hl_token_is_among (at - 1, "struct class union enum )")
          && !hl_token_is_among (at, "class struct " ATTRIBUTES))
        {
          tag = at;
          model.is_type = TRUE;
          if (hl_token_is_among (at + 1, "{ :"))
            add (self, &model, at, at->text);
        }
      else if (hl_token_is_among (at + 1, is_enum ? ", ; = [" : ", ; = [ {")
               && !hl_token_equals (at - 1, "::") && !hl_token_equals (at - 1, "namespace")
               && (tag == NULL || !hl_token_equals (at, tag->text))
               && (!is_extern || model.is_on_device))
        {
          model.is_type = is_typedef;
          add (self, &model, at, at->text);
        }
    }
}

static void
add_function (Translator *self, const Item *model)
{
  const HlToken *name = model->name;
  const gboolean is_operator = hl_token_equals (name, "operator");
  Item *item;

  if (name > self->first && hl_token_equals (name - 1, "::") && !model->is_kernel)
    return;
  item = add (self, model, name, is_operator ? name[1].text : name->text);
  if (item->is_kernel && item->body != NULL)
    g_ptr_array_add (self->kernels, item);
}

/* Returns where the next declaration starts. */
static const HlToken *
outline_one (Translator *self, const HlToken *at)
{
  Item item = { .start = at };
  gboolean has_value = FALSE;

  for (; at < self->end && !hl_token_is_among (at, "; }"); at = hl_cuda_skip (self, at))
    {
      /* What came before was a macro of a missing header. */
      if (item.parameters != NULL
          && hl_token_is_among (at, "__global__ __device__ __constant__ template typedef struct"))
        return at;
      if (hl_token_equals (at, "template") && hl_token_equals (at + 1, "<"))
        {
          item.template = at + 1;
          item.start = skip_angles (self, at + 1);
          at = item.start - 1;
          if (self->partners[at - self->first] > 0)
            return item.start;
          continue;
        }
      item.is_kernel |= hl_token_equals (at, "__global__");
      item.is_on_device |=
          hl_token_is_among (at, "__device__ __constant__ __shared__ __managed__ constexpr");
      has_value |= hl_token_equals (at, "=");
      if (item.parameters == NULL && !has_value && at->kind == HL_TOKEN_KIND_WORD
          && !hl_token_is_among (at, ATTRIBUTES))
        {
          const HlToken *after = at + 1;

          if (hl_token_equals (at, "operator") && after < self->end)
            after++;
          else if (item.template != NULL && hl_token_equals (item.template + 1, ">")
                   && hl_token_equals (after, "<"))
            item.name = at;
          if (hl_token_equals (after, "("))
            {
              item.name = at;
              item.parameters = after;
            }
        }
      if (item.parameters == NULL && item.name != NULL && hl_token_equals (at, "("))
        item.parameters = at;
      if (hl_token_equals (at, "{") && item.parameters != NULL)
        {
          item.body = at;
          add_function (self, &item);
          return hl_cuda_skip (self, at);
        }
    }
  if (item.parameters != NULL)
    add_function (self, &item);
  else
    add_names (self, item, at);
  return hl_cuda_skip (self, at);
}

void
hl_cuda_outline (Translator *self)
{
  pair_brackets (self);
  for (const HlToken *at = self->first; at < self->end;)
    if (at->kind == HL_TOKEN_KIND_PRAGMA)
      at++;
    else if (hl_token_equals (at, "extern") && at[1].kind == HL_TOKEN_KIND_QUOTED)
      at += 2 + hl_token_equals (at + 2, "{");
    else if (hl_token_equals (at, "namespace"))
      {
        while (at < self->end && !hl_token_is_among (at, "{ ;"))
          at++;
        at += at < self->end;
      }
    else
      at = outline_one (self, at);
}
