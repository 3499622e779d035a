/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/code/hl-reader.h"

#define MAX_DEPTH 200

gpointer
hl_reader_allocate (HlReader *self, gsize size)
{
  gpointer block = g_malloc0 (size);

  g_ptr_array_add (self->code->blocks, block);
  return block;
}

HlTerm *
hl_reader_fail (HlReader *self, const HlToken *token)
{
  if (self->failure == NULL)
    self->failure = token;
  return hl_term_new_whole (self, token, HL_SCALAR_INT, 0);
}

gboolean
hl_reader_take (HlReader *self, const char *words)
{
  if (self->failure != NULL || self->at->kind == HL_TOKEN_KIND_END
      || !hl_token_is_among (self->at, words))
    return FALSE;
  self->at++;
  return TRUE;
}

void
hl_reader_expect (HlReader *self, const char *words)
{
  if (!hl_reader_take (self, words))
    hl_reader_fail (self, self->at);
}

gboolean
hl_reader_descend (HlReader *self)
{
  if (self->depth == MAX_DEPTH)
    hl_reader_fail (self, self->at);
  self->depth += self->failure == NULL;
  return self->failure == NULL;
}

HlName *
hl_reader_declare (HlReader *self, const char *text)
{
  HlName *name = hl_reader_allocate (self, sizeof *name);

  *name = (HlName){ text, .hidden = g_hash_table_lookup (self->names, text) };
  g_hash_table_insert (self->names, (gpointer) text, name);
  g_ptr_array_add (self->in_scope, name);
  return name;
}

void
hl_reader_end_scope (HlReader *self, guint n_names)
{
  while (self->in_scope->len > n_names)
    {
      const HlName *name = g_ptr_array_steal_index (self->in_scope, self->in_scope->len - 1);

      g_hash_table_insert (self->names, (gpointer) name->text, name->hidden);
    }
}

HlVariable *
hl_reader_add_variable (HlReader *self, const HlToken *name, const HlDataType *type, HlSpace space)
{
  HlVariable *variable = hl_reader_allocate (self, sizeof *variable);

  *variable =
      (HlVariable){ self->code->variables->len, name, type, space,
                    .is_in_memory = space != HL_SPACE_PRIVATE || type->form >= HL_FORM_ARRAY };
  g_ptr_array_add (self->code->variables, variable);
  return variable;
}
