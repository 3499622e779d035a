/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/source/hl-token.h"

#include "core/hl-text.h"

#define NO_BREAK_SPACE "\xc2\xa0"

gboolean
hl_token_is_among (const HlToken *self, const char *words)
{
  const gsize length = strlen (self->text);

  for (const char *at = words; length > 0 && (at = strstr (at, self->text)) != NULL; at += length)
    if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
      return TRUE;
  return FALSE;
}

const HlToken *
hl_token_find_closing (const HlToken *opening)
{
  const HlToken *token = opening;

  for (int depth = 0; token->kind != HL_TOKEN_KIND_END; token++)
    if (token->kind == HL_TOKEN_KIND_PUNCTUATION)
      {
        depth +=
            (strchr ("([{", token->text[0]) != NULL) - (strchr (")]}", token->text[0]) != NULL);
        if (depth <= 0)
          break;
      }
  return token;
}

gboolean
hl_place_fail (GError **error, HlPlace place, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = hl_text_format_valid (format, arguments);
  va_end (arguments);
  /* Not translated: compilers do not either, and editors look for it. */
  return hl_fail (error, HL_ERROR_KERNEL, "%s:%d:%d: error: %s", place.file, place.line,
                  place.column, text);
}

static gsize
line_end_length (const char *at)
{
  return at[0] == '\r' ? (at[1] == '\n' ? 2 : 1) : at[0] == '\n';
}

/* A backslash and a line end, which join two lines. */
static gsize
joint_length (const char *at)
{
  const gsize blanks = *at == '\\' ? strspn (at + 1, " \t") : 0;
  const gsize end = *at == '\\' ? line_end_length (at + 1 + blanks) : 0;

  return end > 0 ? 1 + blanks + end : 0;
}

/* A lone 0xa0 is Latin-1's no-break space, and 0x1a is how DOS ended a file. */
static gsize
space_length (const char *at)
{
  if (strncmp (at, NO_BREAK_SPACE, 2) == 0)
    return 2;
  return *at != '\0' && strchr (" \t\f\v\xa0\x1a", *at) != NULL ? 1 : joint_length (at);
}

/* Goes on to @stop or the end of the line, whichever comes first and is not escaped. */
static const char *
skip_to (const char *at, char stop)
{
  while (*at != '\0' && line_end_length (at) == 0 && *at != stop)
    if (joint_length (at) > 0)
      at += joint_length (at);
    else
      at += at[0] == '\\' && at[1] != '\0' && stop != '\n' ? 2 : 1;
  return at;
}

static gboolean
continues_word (const char *at)
{
  return g_ascii_isalnum (*at) || *at == '_' || ((guchar) *at >= 0x80 && space_length (at) == 0);
}

static const char *
skip_number (const char *at)
{
  while (g_ascii_isalnum (*at) || *at == '_' || *at == '.'
         || (*at == '\'' && g_ascii_isxdigit (at[1]))
         || ((*at == '+' || *at == '-') && strchr ("eEpP", at[-1]) != NULL))
    at++;
  return at;
}

static const char *
skip_punctuation (const char *at)
{
  static const char *const long_ones[] = {
    "<<=", ">>=", "...", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++",
    "--",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", "->", "##", "::"
  };

  for (gsize i = 0; i < G_N_ELEMENTS (long_ones); i++)
    if (at[0] == long_ones[i][0] && strncmp (at, long_ones[i], strlen (long_ones[i])) == 0)
      return at + strlen (long_ones[i]);
  return at + 1;
}

/* C++'s R"mark(…)mark", which may hold anything. */
static const char *
skip_raw_string (const char *at)
{
  const char *mark = at + 2;
  gsize length = 0;

  while (length < 16 && strchr ("( \n\"", mark[length]) == NULL)
    length++;
  for (at = mark + length; *at != '\0'; at++)
    if (*at == ')' && strncmp (at + 1, mark, length) == 0 && at[1 + length] == '"')
      return at + length + 2;
  return at;
}

static const char *
scan (const char *at, HlTokenKind *kind)
{
  const char *end = at;

  *kind = HL_TOKEN_KIND_COMMENT;
  if (at[0] == '/' && at[1] == '/')
    return skip_to (at, '\n');
  if (at[0] == '/' && at[1] == '*')
    {
      for (end = at + 2; *end != '\0' && (end[0] != '*' || end[1] != '/');)
        end++;
      return *end != '\0' ? end + 2 : end;
    }
  *kind = HL_TOKEN_KIND_NUMBER;
  if (g_ascii_isdigit (at[at[0] == '.']))
    return skip_number (at);
  *kind = HL_TOKEN_KIND_QUOTED;
  if (at[0] == 'R' && at[1] == '"')
    return skip_raw_string (at);
  *kind = HL_TOKEN_KIND_WORD;
  while (continues_word (end))
    end++;
  if (end != at)
    return end;
  *kind = HL_TOKEN_KIND_PUNCTUATION;
  if (*at != '"' && *at != '\'')
    return skip_punctuation (at);
  *kind = HL_TOKEN_KIND_QUOTED;
  end = skip_to (at + 1, *at);
  return *end == *at ? end + 1 : end;
}

static void
advance (HlPlace *place, const char *at, const char *end)
{
  for (; at < end; at++)
    if (line_end_length (at) == 1)
      *place = (HlPlace){ place->file, place->line + 1, 1 };
    else
      place->column++;
}

GArray *
hl_tokenise (const char *text, const char *file, GStringChunk *strings)
{
  GArray *tokens = g_array_new (FALSE, FALSE, sizeof (HlToken));
  HlToken token = { .place = { g_intern_string (file), 1, 1 }, .starts_line = TRUE };
  const char *at = hl_text_skip_mark (text);

  while (*at != '\0')
    {
      const char *end = at + line_end_length (at) + space_length (at);

      token.starts_line |= line_end_length (at) > 0;
      token.after_space |= end != at;
      if (end == at)
        {
          end = scan (at, &token.kind);
          token.text = g_string_chunk_insert_len (strings, at, end - at);
          g_array_append_val (tokens, token);
          token.after_space = token.kind == HL_TOKEN_KIND_COMMENT;
          token.starts_line &= token.kind == HL_TOKEN_KIND_COMMENT;
        }
      advance (&token.place, at, end);
      at = end;
    }
  token = (HlToken){ HL_TOKEN_KIND_END, "", token.place, .starts_line = TRUE };
  return g_array_append_val (tokens, token);
}
