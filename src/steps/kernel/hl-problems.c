/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-problems.h"

#include "core/hl-text.h"

#include <glib/gi18n-lib.h>

static void
append_problem (GString *message, const char *path, int line, int column, const char *text)
{
  g_autofree char *name = g_filename_display_basename (path);

  if (message->len > 0)
    g_string_append_c (message, '\n');
  /* Not translated: compilers do not either, and editors look for it. */
  g_string_append_printf (message, "%s:%d:%d: error: %s", name, line, column, text);
}

gboolean
hl_problems_fail (GError **error, const char *path, int line, int column, const char *format, ...)
{
  g_autoptr (GString) message = g_string_new (NULL);
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = hl_text_format_valid (format, arguments);
  va_end (arguments);
  append_problem (message, path, line, column, text);
  return hl_fail (error, HL_ERROR_KERNEL, "%s", message->str);
}

static void
clear_problem (gpointer data)
{
  g_free (((HlProblem *) data)->text);
}

/* @pattern captures a line, a column and a text. */
static GArray *
find_problems (const char *pattern, const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GArray *problems = g_array_new (FALSE, FALSE, sizeof (HlProblem));

  g_array_set_clear_func (problems, clear_problem);
  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      HlProblem problem = { hl_text_fetch_int (match, 1), hl_text_fetch_int (match, 2),
                            g_match_info_fetch (match, 3) };

      g_array_append_val (problems, problem);
    }
  return problems;
}

static gboolean
renumber (const GMatchInfo *match, GString *result, gpointer skipped)
{
  g_string_append_printf (
      result, HL_PROBLEM_FILE ":%d:", MAX (hl_text_fetch_int (match, 1) - *(int *) skipped, 1));
  return FALSE;
}

char *
hl_problems_renumber (const char *log, const char *preamble)
{
  g_autoptr (GRegex) place = g_regex_new ("^<kernel>:(\\d{1,9}):", G_REGEX_MULTILINE, 0, NULL);
  int skipped = 0;

  for (; *preamble != '\0'; preamble++)
    skipped += *preamble == '\n';
  return g_regex_replace_eval (place, log, -1, 0, 0, renumber, &skipped, NULL);
}

char *
hl_problems_from_log (const char *log, const char *path)
{
  /* PoCL puts "error:" before the place, and the spelling of a macro after it. Clang's own form,
   * which the other vendors keep, puts "error:" after the place. */
  static const char pattern[] = "^(?=.*error: ).*?" HL_PROBLEM_FILE ":(\\d{1,9}):(\\d{1,9})"
                                "(?: <Spelling=.*?>)?: (?!warning: |note: )(?:(?:fatal )?error: )?"
                                "(.*)$";
  g_autofree char *valid = g_utf8_make_valid (log, -1);
  g_autoptr (GArray) problems = find_problems (pattern, valid);
  GString *message = g_string_new (NULL);

  for (guint i = 0; i < problems->len; i++)
    {
      const HlProblem *problem = &g_array_index (problems, HlProblem, i);

      append_problem (message, path, problem->line, problem->column, problem->text);
    }
  if (problems->len == 0)
    {
      g_autofree char *name = g_filename_display_basename (path);

      /* Translators: a file's name, then what the compiler said. */
      g_string_printf (message, _ ("“%s” did not build: %s"), name, g_strstrip (valid));
    }
  return g_string_free (message, FALSE);
}

GArray *
hl_problems_parse (const char *message)
{
  return find_problems ("^.*?:(\\d{1,9}):(\\d{1,9}): error: (.*)$", message);
}
