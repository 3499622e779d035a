/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "core/hl-text.h"

#include <math.h>
#include <string.h>

gboolean
hl_text_parse_number (const char *text, double *value)
{
  g_autofree char *signed_text =
      g_str_has_prefix (text, "−") ? g_strconcat ("-", text + strlen ("−"), NULL) : g_strdup (text);
  const char *pointed = g_strdelimit (signed_text, ",", '.');
  char *end = NULL;

  /* strtod() would also take hexadecimal, "nan" and leading space. */
  if (pointed[strspn (pointed, "0123456789+-.eE")] != '\0')
    return FALSE;
  *value = g_ascii_strtod (pointed, &end);
  return end != pointed && *end == '\0' && isfinite (*value);
}

char *
hl_text_format_number (double value)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (text, sizeof text, formats[i], value + 0.0), NULL)
        == value)
      break;
  return g_strdup (text);
}

static const char *
usual_spelling (const char *name)
{
  return g_ascii_strcasecmp (name, "gray") == 0 ? "grey" : name;
}

gboolean
hl_text_same_name (const char *a, const char *b)
{
  return g_ascii_strcasecmp (usual_spelling (a), usual_spelling (b)) == 0;
}

/* Levenshtein's distance, one row at a time. */
static gsize
edit_distance (const char *a, const char *b)
{
  gsize length = strlen (b);
  g_autofree gsize *row = g_new (gsize, length + 1);

  for (gsize j = 0; j <= length; j++)
    row[j] = j;
  for (; *a != '\0'; a++)
    {
      gsize diagonal = row[0]++;

      for (gsize j = 1; j <= length; j++)
        {
          gsize replaced = diagonal + (g_ascii_tolower (*a) != g_ascii_tolower (b[j - 1]));
          gsize shifted = MIN (row[j], row[j - 1]) + 1;

          diagonal = row[j];
          row[j] = MIN (replaced, shifted);
        }
    }
  return row[length];
}

const char *
hl_text_nearest (const char *typed, const char *const *words)
{
  const char *nearest = NULL;
  gsize least = G_MAXSIZE;

  for (; *words != NULL; words++)
    {
      /* An abbreviation is nearer to its word than its length suggests. */
      gboolean begins = g_ascii_strncasecmp (typed, *words, strlen (typed)) == 0;
      gsize distance = begins ? 0 : edit_distance (typed, *words);

      if (distance < least)
        {
          least = distance;
          nearest = *words;
        }
    }
  return nearest;
}

char *
hl_text_shell_word (const char *word)
{
  static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=.,/:@";

  return word[0] != '\0' && word[strspn (word, plain)] == '\0' ? g_strdup (word)
                                                               : g_shell_quote (word);
}

char *
hl_text_format_valid (const char *format, va_list arguments)
{
  g_autofree char *text = g_strdup_vprintf (format, arguments);

  return g_utf8_make_valid (text, -1);
}

const char *
hl_text_skip_mark (const char *text)
{
  return strncmp (text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

int
hl_text_fetch_int (const GMatchInfo *match, int group)
{
  g_autofree char *digits = g_match_info_fetch (match, group);

  return (int) g_ascii_strtoll (digits, NULL, 10);
}

void
hl_text_append_cell (GString *csv, const char *text)
{
  g_autoptr (GString) cell = g_string_new (text);

  /* A spreadsheet would run it as a formula. */
  if (text[0] != '\0' && strchr ("=+-@\t\r", text[0]) != NULL)
    g_string_prepend_c (cell, '\'');
  g_string_replace (cell, "\"", "\"\"", 0);
  g_string_append_printf (csv, "\"%s\",", cell->str);
}
