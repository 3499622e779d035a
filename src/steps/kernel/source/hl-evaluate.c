/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/source/hl-token.h"

#define MAX_DEPTH 64

typedef struct
{
  const HlToken *at, *end;
  int depth;
  gboolean failed;
} Reader;

/* From the loosest binding to the tightest. */
static const char *const operators[] = { "||",    "&&",        "|",     "^",   "&",
                                         "== !=", "< > <= >=", "<< >>", "+ -", "* / %" };

static gint64 read_choice (Reader *self);

static gboolean
take (Reader *self, const char *text)
{
  if (self->at == self->end || !hl_token_equals (self->at, text))
    return FALSE;
  self->at++;
  return TRUE;
}

gint64
hl_token_apply (const HlToken *self, gint64 a, gint64 b)
{
  const char *symbol = self->text;
  const gboolean twice = symbol[1] == symbol[0], or_equal = symbol[1] == '=';

  switch (symbol[0])
    {
    case '|':
      return twice ? a || b : a | b;
    case '&':
      return twice ? a && b : a & b;
    case '^':
      return a ^ b;
    case '=':
      return a == b;
    case '!':
      return a != b;
    case '<':
      return twice ? (gint64) ((guint64) a << (b & 63)) : a < b || (or_equal && a == b);
    case '>':
      return twice ? a >> (b & 63) : a > b || (or_equal && a == b);
    case '+':
      return (gint64) ((guint64) a + (guint64) b);
    case '-':
      return (gint64) ((guint64) a - (guint64) b);
    case '*':
      return (gint64) ((guint64) a * (guint64) b);
    case '/':
      return b == 0 ? 0 : b == -1 ? (gint64) (0 - (guint64) a) : a / b;
    default:
      return b == 0 || b == -1 ? 0 : a % b;
    }
}

static gint64
read_literal (Reader *self)
{
  const HlToken *token = self->at++;
  char *rest;
  const guint64 value = g_ascii_strtoull (token->text, &rest, 0);

  if (token->text[0] == '\'')
    return token->text[1];
  self->failed |= token->kind != HL_TOKEN_KIND_NUMBER || rest[strspn (rest, "uUlL")] != '\0';
  return (gint64) value;
}

static gint64
read_operand (Reader *self)
{
  gint64 value = 0;

  self->failed |= self->at == self->end || self->depth == MAX_DEPTH;
  if (self->failed)
    return 0;
  self->depth++;
  if (take (self, "("))
    {
      value = read_choice (self);
      self->failed |= !take (self, ")");
    }
  else if (take (self, "!"))
    value = !read_operand (self);
  else if (take (self, "~"))
    value = ~read_operand (self);
  else if (take (self, "-"))
    value = (gint64) (0 - (guint64) read_operand (self));
  else
    value = take (self, "+") ? read_operand (self) : read_literal (self);
  self->depth--;
  return value;
}

static gint64
read_binary (Reader *self, gsize precedence)
{
  gint64 value;

  if (precedence == G_N_ELEMENTS (operators))
    return read_operand (self);
  value = read_binary (self, precedence + 1);
  while (!self->failed && self->at < self->end
         && hl_token_is_among (self->at, operators[precedence]))
    {
      const HlToken *sign = self->at++;

      value = hl_token_apply (sign, value, read_binary (self, precedence + 1));
    }
  return value;
}

static gint64
read_choice (Reader *self)
{
  const gint64 condition = read_binary (self, 0);
  gint64 if_true, if_false;

  if (self->failed || !take (self, "?"))
    return condition;
  self->failed |= ++self->depth >= MAX_DEPTH;
  if_true = read_choice (self);
  self->failed |= !take (self, ":");
  if_false = read_choice (self);
  self->depth--;
  return condition ? if_true : if_false;
}

gboolean
hl_tokens_evaluate (const HlToken *tokens, gsize count, gint64 *value)
{
  Reader self = { tokens, tokens + count };

  *value = read_choice (&self);
  return !self.failed && self.at == self.end;
}
