/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads the block size and the textures' modes from the host code, where they are plain to see. */

#include "config.h"

#include "steps/kernel/cuda/hl-cuda-private.h"

/* How far back a variable's value is followed. */
#define MAX_LINKS 4

static gboolean
is_word (const HlToken *token, const HlToken *name)
{
  return token->kind == HL_TOKEN_KIND_WORD && hl_token_equals (token, name->text);
}

/* The "=", "(" or "{" that last gave @name a value, unless its components are set one by one or it
 * may be a parameter. */
static const HlToken *
find_value (Translator *self, const HlToken *name)
{
  for (const HlToken *at = name - 1; at > self->first && hl_cuda_spend (self); at--)
    if (is_word (at, name) && !hl_token_is_among (at - 1, ". ->"))
      {
        if (hl_token_is_among (at + 1, "= ( {"))
          return at + 1;
        if (hl_token_is_among (at - 1, "dim3 int unsigned size_t uint &")
            || hl_token_is_among (at + 1, "+= -= *= /= <<= >>=")
            || (hl_token_equals (at + 1, ".") && at + 3 < name && hl_token_equals (at + 3, "=")))
          break;
      }
  return NULL;
}

/* Adds the expression at @at to @tokens with its variables replaced, and returns its end. */
static const HlToken *
expand (Translator *self, const HlToken *at, GArray *tokens, int links)
{
  const HlToken *end = at;

  while (end < self->end && !hl_token_is_among (end, ", ; ) } >>"))
    end = hl_cuda_skip (self, end);
  for (; at < end && hl_cuda_spend (self); at++)
    {
      const HlToken *value;

      at = MIN (hl_cuda_skip_qualifiers (at), end - 1);
      value = at->kind == HL_TOKEN_KIND_WORD && links > 0 ? find_value (self, at) : NULL;

      if (value == NULL || hl_token_equals (hl_cuda_skip (self, value) - 1, ")"))
        {
          g_array_append_vals (tokens, at, 1);
          continue;
        }
      g_array_append_vals (tokens, &(HlToken){ HL_TOKEN_KIND_PUNCTUATION, "(" }, 1);
      expand (self, value + 1, tokens, links - 1);

      g_array_append_vals (tokens, &(HlToken){ HL_TOKEN_KIND_PUNCTUATION, ")" }, 1);
    }
  return end;
}

static char *
read_block_size (Translator *self, const HlToken *at)
{
  g_autoptr (GString) text = g_string_new (NULL);
  const HlToken *value = at->kind == HL_TOKEN_KIND_WORD && hl_token_is_among (at + 1, ", >>")
                             ? find_value (self, at)
                             : NULL;
  gboolean is_list;

  if (value != NULL)
    at = value + hl_token_equals (value, "=");
  is_list = hl_token_equals (at, "dim3") || hl_token_equals (at, "{") || at == value;
  if (is_list)
    at = MIN (at + 1 + hl_token_equals (at, "dim3"), self->end);
  for (int i = 0; i < 3; i++)
    {
      g_autoptr (GArray) tokens = g_array_new (FALSE, FALSE, sizeof (HlToken));
      gint64 size;

      at = expand (self, at, tokens, MAX_LINKS);
      if (tokens->len == 0 || !hl_tokens_evaluate ((HlToken *) tokens->data, tokens->len, &size)
          || size < 1)
        return NULL;
      g_string_append_printf (text, "%s%" G_GINT64_FORMAT, i > 0 ? "x" : "", size);
      if (!is_list || !hl_token_equals (at++, ","))
        break;
    }
  while (g_str_has_suffix (text->str, "x1"))
    g_string_truncate (text, text->len - 2);
  return g_strdup (text->str);
}

static void
find_block_size (Translator *self, const Item *kernel, GHashTable *hints)
{
  for (const HlToken *at = self->first; at < self->end; at++)
    if (is_word (at, kernel->name))
      {
        char *size;

        if (hl_token_equals (at + 1, "<"))
          while (at + 1 < self->end && !hl_token_is_among (at, "> ;"))
            at++;
        if (!hl_token_equals (at + 1, "<<"))
          continue;
        while (at < self->end && !hl_token_is_among (at, ", ;"))
          at = hl_cuda_skip (self, at);
        size = at < self->end ? read_block_size (self, at + 1) : NULL;
        if (size != NULL)
          g_hash_table_insert (hints, g_strdup ("local-size"), size);
        return;
      }
}

typedef struct
{
  const char *address;
  gboolean is_linear, is_normalized;
} Mode;

/* Follows "….filterMode = cudaFilterModeLinear" and its like, if @at is such a member. */
static void
follow_setting (const Translator *self, const HlToken *at, Mode *mode)
{
  const HlToken *sign = hl_token_equals (at + 1, "[") ? hl_cuda_skip (self, at + 1) : at + 1;

  if (!hl_token_equals (sign, "="))
    return;
  /* Both axes may be set in one statement. */
  for (const HlToken *next = sign + 1;
       next < MIN (sign + 8, self->end) && !hl_token_equals (next, ";"); next++)
    if (hl_token_equals (next, "="))
      {
        sign = next;
        break;
      }

  if (hl_token_equals (at, "filterMode"))
    mode->is_linear = hl_token_equals (sign + 1, "cudaFilterModeLinear");
  else if (hl_token_is_among (at, "normalized normalizedCoords"))
    mode->is_normalized = hl_token_is_among (sign + 1, "true 1");
  else if (hl_token_equals (at, "addressMode") && hl_token_equals (at + 2, "0"))
    mode->address = sign[1].text;
}

static char *
describe (Mode mode)
{
  const char *address = "edge";

  if (strcmp (mode.address, "cudaAddressModeBorder") == 0)
    address = "clamp";
  else if (mode.is_normalized && strcmp (mode.address, "cudaAddressModeWrap") == 0)
    address = "repeat";
  else if (mode.is_normalized && strcmp (mode.address, "cudaAddressModeMirror") == 0)
    address = "mirror";

  return g_strconcat (mode.is_linear ? "linear " : "nearest ", address,
                      mode.is_normalized ? " normalized" : "", NULL);
}

/* A reference has its own settings. An object has those of the description when it was made: of
 * the object of the same name, or else of all objects if they agree. */
static char *
find_mode (Translator *self, const char *name, gboolean is_reference)
{
  g_autofree char *common = NULL;
  gboolean all_agree = TRUE;
  /* A description starts zeroed, which means wrapping. */
  const Mode initial = { is_reference ? "cudaAddressModeClamp" : "cudaAddressModeWrap" };
  Mode mode = initial;

  for (const HlToken *at = self->first + 2; at < self->end; at++)
    if (hl_token_equals (at - 1, ".") && (!is_reference || hl_token_equals (at - 2, name)))
      follow_setting (self, at, &mode);
    else if (!is_reference && hl_token_equals (at, "cudaTextureDesc"))
      mode = initial;
    else if (!is_reference && hl_token_equals (at, "cudaCreateTextureObject") && at + 3 < self->end)
      {
        g_autofree char *words = describe (mode);

        if (hl_token_equals (at + 3, name))
          return g_steal_pointer (&words);
        all_agree &= common == NULL || strcmp (common, words) == 0;
        if (common == NULL)
          common = g_steal_pointer (&words);
      }
  return is_reference ? describe (mode) : all_agree ? g_steal_pointer (&common) : NULL;
}

void
hl_cuda_find_hints (Translator *self, const Item *kernel, GHashTable *hints)
{
  const Node *node = self->output.first;

  find_block_size (self, kernel, hints);
  while (node != NULL && !hl_token_equals (&node->token, "kernel"))
    node = node->next;
  for (; node != NULL && !hl_token_equals (&node->token, "{"); node = node->next)
    if (hl_token_equals (&node->token, "image2d_t"))
      {
        const char *text = node->next->token.text;
        g_autofree char *name = g_strndup (text, strlen (text) - g_str_has_suffix (text, "_"));
        const Symbol *symbol = g_hash_table_lookup (self->globals, name);
        char *mode = find_mode (self, name, symbol != NULL && symbol->type.kind == KIND_TEXTURE);

        if (mode != NULL)
          g_hash_table_insert (hints, g_strconcat (name, "-mode", NULL), mode);
      }
}
