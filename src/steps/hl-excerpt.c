/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The bundled sources keep to one style, so they need no parser: a definition follows an empty
 * line, and a function's name and its closing brace each begin a line. */

#include "steps/hl-excerpt.h"

#include "cl/hl-program.h"

#define FUNCTION "^([a-z]\\w*) \\((?:.*\\n)+?\\}\\n"
#define CONSTANT "^constant \\w+ (\\w+)[^;]*;\\n"

/* Adds the text of each definition in @source, under its name. */
static void
add_definitions (GHashTable *definitions, const char *source)
{
  g_autoptr (GRegex) regex =
      g_regex_new ("(?|" FUNCTION "|" CONSTANT ")", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, source, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      const char *gap, *first;
      int start, end;

      g_match_info_fetch_pos (match, 0, &start, &end);
      gap = g_strrstr_len (source, start, "\n\n");
      first = gap != NULL ? gap + 2 : source;
      g_hash_table_insert (definitions, g_match_info_fetch (match, 1),
                           g_strndup (first, (gsize) (source + end - first)));
    }
}

/* Moves the definition of @name, if there is one, to the end of @excerpt. */
static gboolean
take (GHashTable *definitions, const char *name, GString *excerpt)
{
  const char *text = g_hash_table_lookup (definitions, name);

  if (text != NULL)
    g_string_append_printf (excerpt, "%s%s", excerpt->len > 0 ? "\n" : "", text);
  return g_hash_table_remove (definitions, name);
}

/* What is appended is read in its turn. */
static void
take_what_is_used (GHashTable *definitions, GString *excerpt)
{
  for (gsize at = 0, length; at < excerpt->len; at += MAX (length, 1))
    {
      const char *text = excerpt->str + at;
      g_autofree char *word = NULL;

      length = g_str_has_prefix (text, "/*")
                   ? (gsize) (strstr (text, "*/") - text)
                   : strspn (text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
      word = g_strndup (text, length);
      take (definitions, word, excerpt);
    }
}

char *
hl_excerpt_new (const char *file, const char *name, int *n_lines)
{
  g_autoptr (GHashTable) definitions =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GString) excerpt = g_string_new (NULL);
  g_autofree char *prelude = hl_program_get_prelude (file);
  g_autofree char *source = hl_program_get_source (file);

  add_definitions (definitions, prelude != NULL ? prelude : "");
  add_definitions (definitions, source != NULL ? source : "");
  if (!take (definitions, name, excerpt))
    return NULL;

  *n_lines = 0;
  for (const char *at = excerpt->str; *at != '\0'; at++)
    *n_lines += *at == '\n';
  take_what_is_used (definitions, excerpt);
  return g_string_free (g_steal_pointer (&excerpt), FALSE);
}
