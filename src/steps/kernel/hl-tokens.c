/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "steps/kernel/hl-tokens.h"

#include "core/hl-text.h"

#include <string.h>

#define BLANKS " \t\r\f\v"
#define WORD_BYTES G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"

/* The length of a backslash and line break that join two lines at @at, or 0. */
static gsize
joint_length (const char *at)
{
  if (strncmp (at, "\\\n", 2) == 0)
    return 2;
  return strncmp (at, "\\\r\n", 3) == 0 ? 3 : 0;
}

/* Goes on to @stop or the end of the line, whichever comes first and is not escaped. */
static const char *
skip_to (const char *at, char stop)
{
  while (*at != '\0' && *at != '\n' && *at != stop)
    if (joint_length (at) > 0)
      at += joint_length (at);
    else
      at += at[0] == '\\' && at[1] != '\0' && stop != '\n' ? 2 : 1;
  return at;
}

static const char *
scan_token (const char *at, HlTokenKind *kind)
{
  const char *end;

  *kind = HL_TOKEN_COMMENT;
  if (strncmp (at, "//", 2) == 0)
    return skip_to (at, '\n');
  if (strncmp (at, "/*", 2) == 0)
    {
      end = strstr (at + 2, "*/");
      return end != NULL ? end + 2 : at + strlen (at);
    }

  *kind = HL_TOKEN_WORD;
  end = at + strspn (at, WORD_BYTES);
  if (end != at)
    return end;

  *kind = HL_TOKEN_OTHER;
  if (*at != '"' && *at != '\'')
    return at + 1;
  end = skip_to (at + 1, *at);
  return *end == *at ? end + 1 : end;
}

static gboolean
take_word (const char **at, const char *word)
{
  const char *start = *at + strspn (*at, BLANKS);
  gsize length = strspn (start, WORD_BYTES);

  if (length != strlen (word) || strncmp (start, word, length) != 0)
    return FALSE;
  *at = start + length;
  return TRUE;
}

/* How many conditionals deep within an `#if 0` the text is after the directive at @at. */
static int
follow_directive (const char *at, int hidden)
{
  if (hidden == 0)
    {
      if (!take_word (&at, "if") || !take_word (&at, "0"))
        return 0;
      return at[strspn (at, BLANKS)] != '|';
    }
  if (take_word (&at, "if") || take_word (&at, "ifdef") || take_word (&at, "ifndef"))
    return hidden + 1;
  if (take_word (&at, "endif"))
    return hidden - 1;
  return hidden == 1 && (take_word (&at, "else") || take_word (&at, "elif")) ? 0 : hidden;
}

GArray *
hl_tokens_split (const char *text)
{
  GArray *tokens = g_array_new (FALSE, FALSE, sizeof (HlToken));
  HlToken token = { .start = hl_text_skip_mark (text), .line = 1, .column = 1 };
  gboolean in_directive = FALSE;
  int hidden = 0;

  while (*token.start != '\0')
    {
      const char *end = token.start + joint_length (token.start);

      if (end == token.start)
        {
          end = scan_token (token.start, &token.kind);
          token.length = (gsize) (end - token.start);
          if (*token.start == '\n')
            in_directive = FALSE;
          else if (*token.start == '#' && !in_directive)
            {
              in_directive = TRUE;
              hidden = follow_directive (end, hidden);
            }
          else if (!in_directive && hidden == 0 && strchr (BLANKS, *token.start) == NULL)
            g_array_append_val (tokens, token);
        }
      for (; token.start < end; token.start++)
        {
          token.line += *token.start == '\n';
          token.column = *token.start == '\n' ? 1 : token.column + 1;
        }
    }
  token.kind = HL_TOKEN_END;
  token.length = 0;
  return g_array_append_val (tokens, token);
}

gboolean
hl_token_is (const HlToken *self, const char *text)
{
  return self->length == strlen (text) && strncmp (self->start, text, self->length) == 0;
}
