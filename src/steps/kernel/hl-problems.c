/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/hl-problems.h"

#include "core/hl-text.h"

#define LINE(severity) "^(.*?):(\\d{1,9}):(\\d{1,9}): " severity ": (.*)$"

static void
clear_problem (gpointer data)
{
  g_free (((HlProblem *) data)->text);
}

static GArray *
parse (const char *message, const char *pattern)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GArray *problems = g_array_new (FALSE, FALSE, sizeof (HlProblem));

  g_array_set_clear_func (problems, clear_problem);
  for (g_regex_match (regex, message, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *file = g_match_info_fetch (match, 1);
      HlProblem problem = { g_intern_string (file), hl_text_fetch_int (match, 2),
                            hl_text_fetch_int (match, 3), g_match_info_fetch (match, 4) };

      g_array_append_val (problems, problem);
    }
  return problems;
}

GArray *
hl_problems_parse (const char *message)
{
  return parse (message, LINE ("error"));
}

GArray *
hl_problems_parse_warnings (const char *message)
{
  return parse (message, LINE ("warning"));
}
