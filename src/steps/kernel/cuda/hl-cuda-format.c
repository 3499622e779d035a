/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Lays the translation out on the lines of the original. */

#include "config.h"

#include "steps/kernel/cuda/hl-cuda-private.h"
#include "steps/kernel/cuda/hl-cuda.h"

typedef struct
{
  GString *text;           /* nullable */
  int column;              /* the leftmost of its tokens */
  gboolean is_device_code; /* it lies within something that was translated */
  int function;            /* the column where one starts, or 0 */
} Line;

static void
add_text (Line *line, const char *text, gsize length, int column, gboolean after_space)
{
  if (line->text == NULL)
    {
      line->text = g_string_new (NULL);
      line->column = column;
    }
  else if (after_space)
    g_string_append_c (line->text, ' ');
  line->column = MIN (line->column, column);
  g_string_append_len (line->text, text, (gssize) length);
}

/* The last token of the function, type or constant that starts at @token. */
static const HlToken *
find_last (const HlToken *token, const HlToken *end)
{
  for (; token + 1 < end && !hl_token_equals (token, ";"); token++)
    if (hl_token_equals (token, "{"))
      {
        const gboolean is_function = hl_token_equals (token - 1, ")");

        token = MIN (hl_token_find_closing (token), end - 1);
        if (is_function || token + 1 == end)
          break;
      }
  return token;
}

/* A function that was written several times shows once, since its lines can hold no more. */
static void
add_tokens (const HlUnit *unit, const HlToken *end, Line *lines)
{
  for (const HlToken *token = (const HlToken *) unit->tokens->data, *last; token < end;
       token = last + 1)
    {
      const int first = token->place.line;

      last = find_last (token, end);
      if (token->place.file != end->place.file || last->place.file != end->place.file
          || MAX (first, last->place.line) > end->place.line
          || (lines[first].function == token->place.column && hl_token_equals (last, "}")))
        continue;
      if (hl_token_equals (last, "}"))
        lines[first].function = token->place.column;
      for (int number = first; number <= last->place.line; number++)
        lines[number].is_device_code = TRUE;
      for (; token <= last; token++)
        if (token->place.file == end->place.file && token->place.line <= end->place.line)
          add_text (&lines[token->place.line], token->text, strcspn (token->text, "\r\n"),
                    token->place.column, token->after_space);
    }
}

/* From the last to the first, so that the comments above a function count as part of it. */
static void
add_comments (const HlUnit *unit, const HlToken *end, Line *lines)
{
  for (guint i = unit->comments->len; i-- > 0;)
    {
      const HlToken *comment = &g_array_index (unit->comments, HlToken, i);
      g_auto (GStrv) parts = g_strsplit (comment->text, "\n", -1);
      const int first = comment->place.line, after = first + (int) g_strv_length (parts);

      if (comment->place.file != end->place.file || after > end->place.line + 1
          || !(lines[first].is_device_code
               || (comment->starts_line && lines[after].is_device_code)))
        continue;
      for (int number = first; number < after; number++)
        {
          const char *part = parts[number - first];

          add_text (&lines[number], part, strcspn (part, "\r"),
                    number == first ? comment->place.column : 1, TRUE);
          lines[number].is_device_code = TRUE;
        }
    }
}

char *
hl_cuda_format (const HlUnit *unit)
{
  const HlToken *end = &g_array_index (unit->tokens, HlToken, unit->tokens->len - 1);
  g_autofree Line *lines = g_new0 (Line, (gsize) end->place.line + 2);
  g_autoptr (GString) text = g_string_new (NULL);

  add_tokens (unit, end, lines);
  add_comments (unit, end, lines);
  for (int number = 1; number <= end->place.line; number++)
    {
      if (lines[number].text != NULL)
        {
          g_string_append_printf (text, "%*s%s", lines[number].column - 1, "",
                                  lines[number].text->str);
          g_string_free (lines[number].text, TRUE);
        }
      if (number < end->place.line)
        g_string_append_c (text, '\n');
    }
  return g_utf8_make_valid (text->str, (gssize) text->len);
}
