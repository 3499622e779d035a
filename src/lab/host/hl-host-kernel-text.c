/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "lab/host/hl-host-kernel-text.h"

#include "core/hl-text.h"
#include "steps/kernel/source/hl-guard.h"

#define INDENT 4

/* Where the lines of the listing that are the user's begin. */
static guint
find_own_lines (const HlListing *listing, const char **text)
{
  guint line = 0;

  for (*text = listing->text->str; g_array_index (listing->places, HlPlace, line).file == NULL;
       line++)
    *text = strchr (*text, '\n') + 1;
  return line;
}

char *
hl_host_kernel_text_get_support (const HlUserFile *file)
{
  const char *own;

  find_own_lines (file->plain, &own);
  return g_strdup_printf ("/* Halation puts this before a kernel. */\n\n%.*s",
                          (int) (own - file->plain->text->str), file->plain->text->str);
}

/* Whether a compiler makes the same of the file as Halation has. */
static gboolean
stands_alone (const HlUserFile *file, const char *text)
{
  g_autoptr (GStringChunk) strings = g_string_chunk_new (4096);
  g_autoptr (GArray) tokens = NULL;

  if (file->unit->language != HL_LANGUAGE_OPENCL || file->overridden->len > 0
      || !g_utf8_validate (text, -1, NULL) || hl_text_skip_mark (text) != text
      || strstr (text, "\xc2\xa0") != NULL)
    return FALSE;
  for (guint i = 0; i < file->syntax->symbols->len; i++)
    {
      const HlSymbol *symbol = file->syntax->symbols->pdata[i];

      for (const HlToken *token = symbol->opening; symbol->is_kernel && token < symbol->body;
           token++)
        if (!hl_token_equals (token, hl_guard_spell_parameter (token)))
          return FALSE;
    }
  tokens = hl_tokenise (text, file->name, strings);
  for (const HlToken *token = (const HlToken *) tokens->data; token->kind != HL_TOKEN_KIND_END;
       token++)
    if (token->starts_line && hl_token_equals (token, "#")
        && !hl_token_is_among (token + 1, "define undef pragma"))
      return FALSE;
  return TRUE;
}

typedef struct
{
  GString *text;
  GHashTable *comments; /* the file and the line on which one ends → its HlToken */
  const char *last;     /* the token before */
  HlPlace last_place;
  int braces, parentheses; /* that are open */
} Printer;

static char *
name_line (const char *file, int line)
{
  return g_strdup_printf ("%d %s", line, file);
}

static void
index_comments (Printer *self, const GArray *comments)
{
  for (guint i = 0; i < comments->len; i++)
    {
      const HlToken *comment = &g_array_index (comments, HlToken, i);
      int line = comment->place.line;

      for (const char *at = comment->text; *at != '\0'; at++)
        line += *at == '\n';
      if (comment->starts_line && strchr (comment->text, '\\') == NULL)
        g_hash_table_insert (self->comments, name_line (comment->place.file, line),
                             (gpointer) comment);
    }
}

/* Those that stood right above @place; each only once. */
static void
print_comments (Printer *self, HlPlace place)
{
  g_autoptr (GSList) above = NULL;

  for (;;)
    {
      g_autofree char *key = name_line (place.file, place.line - 1);
      const HlToken *comment = g_hash_table_lookup (self->comments, key);

      if (!g_hash_table_remove (self->comments, key))
        break;
      above = g_slist_prepend (above, (gpointer) comment);
      place = comment->place;
    }
  for (const GSList *link = above; link != NULL; link = link->next)
    {
      g_autofree char *valid = g_utf8_make_valid (((const HlToken *) link->data)->text, -1);

      g_string_append_printf (self->text, "%*s%s\n", INDENT * self->braces, "", valid);
    }
}

static gboolean
is_among (const char *token, const char *words)
{
  return hl_token_is_among (&(HlToken){ .text = token }, words);
}

static gboolean
is_name (const char *token)
{
  return g_ascii_isalpha (*token) || *token == '_';
}

/* A space is left out only where two tokens cannot run into one. */
static gboolean
needs_space (const Printer *self, const char *token, HlPlace place)
{
  const char *last = self->last;
  const gboolean touched = place.column == self->last_place.column + (int) strlen (last);

  if (is_among (last, "( [") || is_among (token, ") [ ] , ;"))
    return FALSE;
  if (is_among (token, "("))
    return !touched && (!is_name (last) || is_among (last, "if for while switch return"));
  if (is_among (token, ". -> ++ --") && (is_name (last) || is_among (last, ") ]")))
    return FALSE;
  if (is_among (last, ". ->"))
    return !is_name (token);
  return !touched || !is_among (last, ") * & - ! ~ ++ --")
         || !(is_name (token) || g_ascii_isdigit (*token));
}

static void
print_token (Printer *self, const char *token, HlPlace place)
{
  const gboolean moved = place.file != self->last_place.file || place.line != self->last_place.line;
  const gboolean is_pragma = *token == '#' || *self->last == '#';
  const gboolean ended = self->parentheses == 0 && is_among (self->last, "; { }");

  self->braces -= is_among (token, "}") && self->braces > 0;
  if (is_pragma || (moved && !is_among (token, ") ] , ;"))
      || (self->parentheses == 0 && is_among (self->last, ";")))
    {
      g_string_append (self->text,
                       ended && (self->braces == 0 || place.line > self->last_place.line + 1)
                               && !is_among (token, "}")
                           ? "\n\n"
                           : "\n");
      print_comments (self, place);
      g_string_append_printf (
          self->text, "%*s",
          INDENT * (self->braces + !(ended || is_pragma || is_among (token, "{ }"))), "");
    }
  else if (needs_space (self, token, place))
    g_string_append_c (self->text, ' ');

  g_string_append (self->text, token);
  self->braces += is_among (token, "{");
  self->parentheses += is_among (token, "(") - is_among (token, ")");
  self->last = token;
  self->last_place = place;
}

static char *
lay_out (const HlUserFile *file)
{
  const char *own;
  const guint first = find_own_lines (file->plain, &own);
  g_auto (GStrv) tokens = g_strsplit (own, "\n", -1);
  g_autoptr (GHashTable) comments = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Printer printer = { .comments = comments, .last = ";" };

  printer.text = g_string_new (
      file->unit->language == HL_LANGUAGE_CUDA
          ? "/* Your CUDA kernel, as Halation translated it to OpenCL C. */"
          : "/* Your kernel as the compiler got it, with its headers and macros filled in. */");
  index_comments (&printer, file->unit->comments);
  for (guint i = 0; tokens[i] != NULL; i++)
    if (*tokens[i] != '\0')
      print_token (&printer, tokens[i], g_array_index (file->plain->places, HlPlace, first + i));
  return g_string_free (g_string_append_c (printer.text, '\n'), FALSE);
}

char *
hl_host_kernel_text_get (const HlUserFile *file, const char *text)
{
  return stands_alone (file, text) ? g_strdup (text) : lay_out (file);
}
