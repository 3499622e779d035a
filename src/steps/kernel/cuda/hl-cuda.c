/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Translates one kernel of a CUDA file. */

#include "config.h"

#include "steps/kernel/cuda/hl-cuda-private.h"
#include "steps/kernel/cuda/hl-cuda.h"

static const Item *
find_kernel (const Translator *self, const char *entry_point)
{
  const Item *found = NULL;

  for (guint i = 0; i < self->kernels->len; i++)
    {
      const Item *kernel = self->kernels->pdata[i];

      if (entry_point == NULL || hl_token_equals (kernel->name, entry_point))
        return kernel;
      if (found == NULL && g_ascii_strcasecmp (kernel->name->text, entry_point) == 0)
        found = kernel;
    }
  return found;
}

static void
replace_tokens (const Translator *self)
{
  GArray *tokens = g_array_new (FALSE, FALSE, sizeof (HlToken));

  for (const Node *node = self->output.first; node != NULL; node = node->next)
    {
      HlToken token = node->token;

      /* A pointer that nothing was assigned to stays global. */
      if (node->space != NULL && hl_cuda_space_resolve (node->space)->name != NULL)
        token.text = hl_cuda_space_resolve (node->space)->name;
      g_array_append_val (tokens, token);
    }
  g_array_append_vals (tokens, self->end, 1);
  g_array_unref (self->unit->tokens);
  self->unit->tokens = tokens;
}

gboolean
hl_cuda_translate (HlUnit *unit,
                   const char *entry_point,
                   GPtrArray *kernel_names,
                   GHashTable *hints,
                   GError **error)
{
  g_autoptr (GHashTable) items = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) globals = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) functions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) kernels = g_ptr_array_new ();
  g_autoptr (GPtrArray) memory = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  const HlToken *first = (const HlToken *) unit->tokens->data;
  Translator self = {
    .unit = unit,
    .first = first,
    .at = first,
    .end = first + unit->tokens->len - 1,
    .items = items,
    .kernels = kernels,
    .globals = globals,
    .functions = functions,
    .taken = taken,
    .memory = memory,
    .lists = lists,
  };
  const Item *kernel;

  hl_cuda_outline (&self);
  g_ptr_array_add (memory, self.partners);
  for (guint i = 0; i < kernels->len; i++)
    g_ptr_array_add (kernel_names, (gpointer) ((const Item *) kernels->pdata[i])->name->text);
  kernel = find_kernel (&self, entry_point);
  if (kernel != NULL)
    hl_cuda_write_kernel (&self, kernel);
  if (self.error != NULL)
    {
      g_propagate_error (error, self.error);
      return FALSE;
    }
  if (kernel != NULL)
    hl_cuda_find_hints (&self, kernel, hints);
  /* Host code that is too long to search only goes without a hint. */
  g_clear_error (&self.error);
  replace_tokens (&self);
  return TRUE;
}
