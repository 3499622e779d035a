/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Making the output's tokens. */

#include "config.h"

#include "steps/kernel/cuda/hl-cuda-private.h"

#include <glib/gi18n-lib.h>

#define MAX_NAME_LENGTH 1024

/* Zeroed, and freed with the translator. */
gpointer
hl_cuda_allocate (Translator *self, gsize size)
{
  gpointer memory = g_malloc0 (size);

  hl_cuda_spend (self);
  g_ptr_array_add (self->memory, memory);
  return memory;
}

const char *
hl_cuda_print (Translator *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (strlen (text) > MAX_NAME_LENGTH)
    hl_cuda_fail (self, self->at, _ ("A name here is too long"));
  return g_string_chunk_insert_const (self->unit->strings, text);
}

Code
hl_cuda_join (Code first, Code second)
{
  if (first.first == NULL || second.first == NULL)
    return first.first != NULL ? first : second;
  first.last->next = second.first;
  return (Code){ first.first, second.last };
}

static gboolean
is_in_word (char c)
{
  return g_ascii_isalnum (c) || c == '_' || (guchar) c >= 0x80;
}

static Code
make_token (Translator *self, HlPlace place, const char *text)
{
  Node *node = hl_cuda_allocate (self, sizeof (Node));

  node->token = (HlToken){ HL_TOKEN_KIND_PUNCTUATION, text, place };
  if (g_ascii_isdigit (text[*text == '.']))
    node->token.kind = HL_TOKEN_KIND_NUMBER;
  else if (is_in_word (*text))
    node->token.kind = HL_TOKEN_KIND_WORD;
  else if (*text == '"' || *text == '\'')
    node->token.kind = HL_TOKEN_KIND_QUOTED;
  else if (*text == '#')
    node->token.kind = HL_TOKEN_KIND_PRAGMA;
  return (Code){ node, node };
}

/* The tokens of @pattern, standing at @at. In it "$" takes a Code, "@" the text of one token, and
 * every other sign is a token by itself. */
Code
hl_cuda_write (Translator *self, const HlToken *at, const char *pattern, ...)
{
  HlPlace place = at->place;
  Code code = NO_CODE;
  va_list arguments;

  va_start (arguments, pattern);
  for (const char *from = pattern, *to; *from != '\0'; from = to)
    {
      Code part = NO_CODE;

      for (to = from + 1; is_in_word (*from) && is_in_word (*to);)
        to++;
      if (*from == '$')
        part = va_arg (arguments, Code);
      else if (*from == '@')
        part = make_token (self, place, va_arg (arguments, const char *));
      else if (*from != ' ')
        part = make_token (self, place, hl_cuda_print (self, "%.*s", (int) (to - from), from));
      if (part.first == NULL)
        continue;
      if (from > pattern)
        part.first->token.after_space = from[-1] == ' ';
      /* What closes an operand of several lines stands on the last of them. */
      if (part.last->token.place.file == place.file && part.last->token.place.line > place.line)
        place = part.last->token.place;
      code = hl_cuda_join (code, part);
    }
  va_end (arguments);
  return code;
}

/* Adds @element after a comma. */
Code
hl_cuda_list (Translator *self, Code list, Code element)
{
  if (list.first == NULL || element.first == NULL)
    return hl_cuda_join (list, element);
  element.first->token.after_space = TRUE;
  return hl_cuda_join (hl_cuda_join (list, make_token (self, list.last->token.place, ",")),
                       element);
}
