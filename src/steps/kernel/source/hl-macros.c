/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/source/hl-macros.h"

#include <glib/gi18n-lib.h>

/* A few macros can yield more text than any memory holds. Both count all the work on one file. */
#define MAX_TOKENS 2000000
#define MAX_BYTES (16 << 20)
#define MAX_DEPTH 64
#define MAX_PARAMETERS 127

typedef struct
{
  const char *name;
  GPtrArray *parameters; /* their names; NULL for a macro without parentheses */
  gboolean is_variadic, is_expanding, was_used;
  GArray *body;
} Macro;

struct _HlMacros
{
  GStringChunk *strings;
  GHashTable *by_name;
  GPtrArray *used;
  gsize n_tokens, n_bytes;
  int depth;
};

/* The tokens still to be read, the next one last. An end token that bears a macro's name marks
 * where that macro's expansion stops. */
typedef GArray Pending;

static GArray *
tokens_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (HlToken));
}

static void
macro_free (gpointer data)
{
  Macro *self = data;

  g_clear_pointer (&self->parameters, g_ptr_array_unref);
  g_array_unref (self->body);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Macro, macro_free)

HlMacros *
hl_macros_new (GStringChunk *strings)
{
  HlMacros *self = g_new (HlMacros, 1);

  *self = (HlMacros){ strings, g_hash_table_new_full (g_str_hash, g_str_equal, NULL, macro_free),
                      g_ptr_array_new () };
  return self;
}

void
hl_macros_free (HlMacros *self)
{
  g_hash_table_unref (self->by_name);
  g_ptr_array_unref (self->used);
  g_free (self);
}

gboolean
hl_macros_define (HlMacros *self, const HlToken *tokens, gsize count, GError **error)
{
  g_autoptr (Macro) macro = g_new0 (Macro, 1);
  gsize at = 1;

  *macro = (Macro){ tokens->text, .body = tokens_new () };
  if (count > 1 && hl_token_equals (&tokens[1], "(") && !tokens[1].after_space)
    {
      macro->parameters = g_ptr_array_new ();
      for (at = 2; at < count && !hl_token_equals (&tokens[at], ")"); at++)
        {
          macro->is_variadic = hl_token_equals (&tokens[at], "...");
          if (tokens[at].kind == HL_TOKEN_KIND_WORD)
            g_ptr_array_add (macro->parameters, (gpointer) tokens[at].text);
          else if (macro->is_variadic && tokens[at - 1].kind != HL_TOKEN_KIND_WORD)
            g_ptr_array_add (macro->parameters, (gpointer) "__VA_ARGS__");
        }
      if (at++ == count || macro->parameters->len > MAX_PARAMETERS)
        return hl_place_fail (error, tokens[1].place, _ ("This parenthesis is never closed"));
    }
  g_array_append_vals (macro->body, tokens + at, (guint) (count - at));
  g_hash_table_replace (self->by_name, (gpointer) tokens->text, g_steal_pointer (&macro));
  return TRUE;
}

void
hl_macros_undefine (HlMacros *self, const char *name)
{
  g_hash_table_remove (self->by_name, name);
}

gboolean
hl_macros_has (const HlMacros *self, const char *name)
{
  return g_hash_table_contains (self->by_name, name);
}

const GPtrArray *
hl_macros_get_used (const HlMacros *self)
{
  return self->used;
}

static gboolean
spend (HlMacros *self, gsize n_tokens, gsize n_bytes, HlPlace place, GError **error)
{
  self->n_tokens += n_tokens;
  self->n_bytes += n_bytes;
  return (self->n_tokens <= MAX_TOKENS && self->n_bytes <= MAX_BYTES && self->depth <= MAX_DEPTH)
         || hl_place_fail (error, place, _ ("The code is too long, or its macros expand too far"));
}

/* NULL when none is left. It stays in place. */
static const HlToken *
peek (HlMacros *self, Pending *pending)
{
  for (; pending->len > 0; g_array_set_size (pending, pending->len - 1))
    {
      const HlToken *next = &g_array_index (pending, HlToken, pending->len - 1);

      if (next->kind != HL_TOKEN_KIND_END)
        return next;
      ((Macro *) g_hash_table_lookup (self->by_name, next->text))->is_expanding = FALSE;
    }
  return NULL;
}

static gboolean
pop (HlMacros *self, Pending *pending, HlToken *token)
{
  const HlToken *next = peek (self, pending);

  if (next == NULL)
    return FALSE;
  *token = *next;
  g_array_set_size (pending, pending->len - 1);
  return TRUE;
}

static void
push (Pending *pending, const HlToken *tokens, gsize count)
{
  while (count > 0)
    g_array_append_vals (pending, &tokens[--count], 1);
}

/* Reads from the opening parenthesis on. Each argument is an array of tokens. */
static GPtrArray *
read_arguments (HlMacros *self, Pending *pending, const Macro *macro, HlPlace place, GError **error)
{
  g_autoptr (GPtrArray) arguments = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  const guint wanted = macro->parameters->len;
  HlToken token;
  int depth = 0;

  while (pop (self, pending, &token))
    {
      depth += hl_token_equals (&token, "(") - hl_token_equals (&token, ")");
      if (depth == 0)
        break;
      if (arguments->len == 0
          || (depth == 1 && hl_token_equals (&token, ",")
              && !(macro->is_variadic && arguments->len == wanted)))
        g_ptr_array_add (arguments, tokens_new ());
      else
        g_array_append_val (arguments->pdata[arguments->len - 1], token);
    }
  if (macro->is_variadic && arguments->len + 1 == wanted)
    g_ptr_array_add (arguments, tokens_new ());
  if (depth > 0)
    hl_place_fail (error, place, _ ("This parenthesis is never closed"));
  else if (arguments->len != MAX (wanted, 1))
    hl_place_fail (error, place, _ ("The macro “%s” has the wrong number of arguments"),
                   macro->name);
  else
    return g_steal_pointer (&arguments);
  return NULL;
}

static const GArray *
find_argument (const Macro *macro, const GPtrArray *arguments, const HlToken *token)
{
  guint index;

  return arguments != NULL
                 && g_ptr_array_find_with_equal_func (macro->parameters, token->text, g_str_equal,
                                                      &index)
             ? arguments->pdata[index]
             : NULL;
}

static gboolean
append_quoted (HlMacros *self,
               GArray *output,
               const GArray *argument,
               HlPlace place,
               GError **error)
{
  g_autoptr (GString) text = g_string_new ("\"");

  for (guint i = 0; i < argument->len; i++)
    {
      const HlToken *token = &g_array_index (argument, HlToken, i);
      g_autofree char *escaped = g_strescape (token->text, NULL);

      g_string_append_printf (text, "%s%s", i > 0 && token->after_space ? " " : "", escaped);
    }
  g_string_append_c (text, '"');
  g_array_append_vals (
      output,
      &(HlToken){ HL_TOKEN_KIND_QUOTED, g_string_chunk_insert (self->strings, text->str), place },
      1);
  return spend (self, 1, text->len, place, error);
}

/* Joins the token at @index to the one before it. */
static gboolean
paste (HlMacros *self, GArray *output, guint index, GError **error)
{
  HlToken *left = &g_array_index (output, HlToken, index - 1);
  g_autofree char *text = g_strconcat (left->text, left[1].text, NULL);

  /* `, ## __VA_ARGS__` is only there to drop the comma if nothing follows. */
  if (hl_token_equals (left, ","))
    return TRUE;
  left->text = g_string_chunk_insert (self->strings, text);
  left->is_spent = FALSE;
  g_array_remove_index (output, index);
  return spend (self, output->len - index, strlen (text), left->place, error);
}

/* The body of @macro, with its @arguments (nullable) in their places. */
static gboolean
substitute (HlMacros *self,
            const Macro *macro,
            const GPtrArray *arguments,
            HlPlace place,
            GArray *output,
            GError **error)
{
  const HlToken *body = (const HlToken *) macro->body->data;
  gboolean left_is_empty = TRUE;

  for (guint i = 0; i < macro->body->len; i++)
    {
      const gboolean has_next = i + 1 < macro->body->len;
      const gboolean pasted = i > 0 && hl_token_equals (&body[i - 1], "##");
      const GArray *argument = find_argument (macro, arguments, &body[i]);
      const GArray *quoted = has_next && hl_token_equals (&body[i], "#")
                                 ? find_argument (macro, arguments, &body[i + 1])
                                 : NULL;
      const guint start = output->len;
      HlToken token = body[i];
      gboolean ok = TRUE;

      token.place = place;
      if (hl_token_equals (&token, "##"))
        continue;
      if (quoted != NULL)
        {
          ok = append_quoted (self, output, quoted, place, error);
          i++;
        }
      else if (argument == NULL)
        g_array_append_val (output, token);
      else if (pasted || (has_next && hl_token_equals (&body[i + 1], "##")))
        g_array_append_vals (output, argument->data, argument->len);
      else
        ok =
            hl_macros_expand (self, (const HlToken *) argument->data, argument->len, output, error);

      if (!ok || !spend (self, 1 + output->len - start, strlen (token.text), place, error))
        return FALSE;
      if (output->len > start)
        g_array_index (output, HlToken, start).after_space = token.after_space;
      if (pasted && !left_is_empty && output->len > start)
        ok = paste (self, output, start, error);
      else if (pasted && !left_is_empty && i >= 2 && hl_token_equals (&body[i - 2], ","))
        g_array_set_size (output, start - 1);
      if (!ok)
        return FALSE;
      left_is_empty = output->len == 0 || (output->len == start && (!pasted || left_is_empty));
    }
  return TRUE;
}

static gboolean
invoke (HlMacros *self, Pending *pending, Macro *macro, const HlToken *name, GError **error)
{
  g_autoptr (GPtrArray) arguments = NULL;
  g_autoptr (GArray) body = tokens_new ();

  if (macro->parameters != NULL
      && (arguments = read_arguments (self, pending, macro, name->place, error)) == NULL)
    return FALSE;
  if (!substitute (self, macro, arguments, name->place, body, error))
    return FALSE;
  if (macro->parameters == NULL && !macro->was_used)
    g_ptr_array_add (self->used, (gpointer) macro->name);
  macro->was_used = macro->is_expanding = TRUE;
  if (body->len > 0)
    g_array_index (body, HlToken, 0).after_space = name->after_space;
  push (pending, &(HlToken){ HL_TOKEN_KIND_END, macro->name }, 1);
  push (pending, (const HlToken *) body->data, body->len);
  return spend (self, 1, 0, name->place, error);
}

gboolean
hl_macros_expand (HlMacros *self,
                  const HlToken *tokens,
                  gsize count,
                  GArray *output,
                  GError **error)
{
  g_autoptr (GArray) pending = tokens_new ();
  HlToken token;

  if (count == 0)
    return TRUE;
  self->depth++;
  push (pending, tokens, count);
  while (pop (self, pending, &token))
    {
      Macro *macro = token.is_spent ? NULL : g_hash_table_lookup (self->by_name, token.text);
      const HlToken *next;

      if (!spend (self, 1, strlen (token.text), token.place, error))
        return FALSE;
      token.is_spent |= macro != NULL && macro->is_expanding;
      if (macro == NULL || token.is_spent
          || (macro->parameters != NULL
              && ((next = peek (self, pending)) == NULL || !hl_token_equals (next, "("))))
        g_array_append_val (output, token);
      else if (!invoke (self, pending, macro, &token, error))
        return FALSE;
    }
  self->depth--;
  return TRUE;
}
