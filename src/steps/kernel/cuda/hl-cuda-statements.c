/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads statements. */

#include "config.h"

#include "steps/kernel/cuda/hl-cuda-private.h"

static Code read_statement (Translator *self);

static Code
copy_token (Translator *self, const char *text)
{
  return hl_cuda_write (self, hl_cuda_expect (self, text), " @", text);
}

/* An expression, unless @closing follows at once, and then @closing. */
static Code
read_until (Translator *self, const char *closing)
{
  const HlToken *at = self->at;
  const Code code =
      hl_cuda_is_before (self, closing) ? hl_cuda_read_expression (self).code : NO_CODE;

  return hl_cuda_join (hl_cuda_write (self, at, " $", code),
                       hl_cuda_write (self, hl_cuda_expect (self, closing), "@", closing));
}

static Code
read_condition (Translator *self)
{
  const HlToken *at = hl_cuda_expect (self, "(");

  return hl_cuda_write (self, at, " ($", read_until (self, ")"));
}

/* It is never empty, so that what follows does not take its place. */
static Code
read_body (Translator *self)
{
  const HlToken *at = self->at;
  const Code code = read_statement (self);

  return code.first != NULL ? code : hl_cuda_write (self, at, ";");
}

static gboolean
sees_declaration (Translator *self)
{
  const HlToken *name = hl_cuda_skip_qualifiers (self->at);

  return hl_cuda_sees (self, "using")
         || (hl_cuda_starts_type (self, self->at)
             && !(hl_token_equals (name + 1, "(") && !hl_token_is_among (name + 2, "* &")
                  && !g_str_has_prefix (name->text, "__")));
}

static Code
read_for (Translator *self, Code pragma)
{
  const guint count = self->frame->declared->len;
  const HlToken *at = hl_cuda_next (self);
  guint n_statements = 0;
  Code start, code;

  hl_cuda_expect (self, "(");
  start = sees_declaration (self) ? hl_cuda_read_declaration (self, &n_statements)
                                  : read_until (self, ";");
  code = hl_cuda_join (pragma,
                       hl_cuda_write (self, at, " for ($",
                                      n_statements > 1 ? hl_cuda_write (self, at, ";") : start));
  code = hl_cuda_join (code, read_until (self, ";"));
  code = hl_cuda_join (code, read_until (self, ")"));
  code = hl_cuda_join (code, read_body (self));
  hl_cuda_forget (self, count);
  return n_statements > 1 ? hl_cuda_write (self, at, " { $ $ }", start, code) : code;
}

/* A chain of "else if" does not count as nesting. */
static Code
read_if (Translator *self)
{
  Code code = NO_CODE;

  do
    {
      code = hl_cuda_join (code, copy_token (self, "if"));
      hl_cuda_take (self, "constexpr");
      code = hl_cuda_join (code, read_condition (self));
      code = hl_cuda_join (code, read_body (self));
      if (!hl_cuda_sees (self, "else"))
        return code;
      code = hl_cuda_join (code, copy_token (self, "else"));
    }
  while (hl_cuda_sees (self, "if"));
  return hl_cuda_join (code, read_body (self));
}

static Code
read_return (Translator *self)
{
  Function *function = self->frame->function;
  const HlToken *at = hl_cuda_next (self);
  Value value = NO_VALUE;

  if (function->deduces_result && !hl_cuda_sees (self, ";"))
    {
      value = hl_cuda_decay (self, hl_cuda_read_expression (self));
      function->result = value.type;
      function->deduces_result = FALSE;
    }
  else if (!hl_cuda_sees (self, ";"))
    value = hl_cuda_read_initialiser (self, &function->result, TRUE);
  hl_cuda_expect (self, ";");
  return hl_cuda_write (self, at, " return $;", value.code);
}

/* In C no declaration may follow a label. */
static Code
read_label (Translator *self)
{
  const HlToken *at = hl_cuda_next (self);
  Code code = hl_cuda_write (self, at, " @", at->text);

  if (hl_token_equals (at, "case"))
    {
      const gint64 number = hl_cuda_read_constant (self, FALSE);

      code = hl_cuda_write (
          self, at, "$ $", code,
          hl_cuda_number (self, at, number == (gint32) number ? KIND_INT : KIND_LONG, number).code);
    }
  hl_cuda_expect (self, ":");
  return hl_cuda_write (self, at,
                        sees_declaration (self) || hl_cuda_sees (self, "}") ? "$:;" : "$:", code);
}

/* Only unrolling is kept, and only where it needs no name that the translation may have changed. */
static Code
read_pragma (Translator *self)
{
  const HlToken *at = hl_cuda_next (self);
  const char *rest =
      g_str_has_prefix (at->text, "#pragma unroll") ? at->text + strlen ("#pragma unroll") : "?";

  if (hl_cuda_sees (self, "for") && strspn (rest, " 123456789") == strlen (rest))
    return read_for (self, hl_cuda_write (self, at, "@", at->text));
  return hl_cuda_sees (self, "}") ? NO_CODE : read_statement (self);
}

static Code
read_any_statement (Translator *self)
{
  const HlToken *at = self->at;
  guint n_statements;
  Code code;

  if (at->kind == HL_TOKEN_KIND_PRAGMA)
    return read_pragma (self);
  if (hl_cuda_sees (self, "{"))
    return hl_cuda_read_block (self);
  if (hl_cuda_sees (self, "if"))
    return read_if (self);
  if (hl_cuda_sees (self, "for"))
    return read_for (self, NO_CODE);
  if (hl_cuda_sees (self, "return"))
    return read_return (self);
  if (hl_cuda_sees (self, "case default")
      || (at->kind == HL_TOKEN_KIND_WORD && hl_token_equals (at + 1, ":")))
    return read_label (self);
  if (hl_cuda_sees (self, "assert static_assert") && hl_token_equals (at + 1, "("))
    {
      hl_cuda_seek (self, hl_cuda_skip (self, at + 1));
      hl_cuda_expect (self, ";");
      return NO_CODE;
    }
  if (!hl_cuda_sees (self, "while switch do break continue goto"))
    return sees_declaration (self) ? hl_cuda_read_declaration (self, &n_statements)
                                   : read_until (self, ";");
  code = copy_token (self, at->text);
  if (hl_token_is_among (at, "while switch"))
    {
      code = hl_cuda_join (code, read_condition (self));
      return hl_cuda_join (code, read_body (self));
    }
  if (hl_token_equals (at, "goto"))
    code = hl_cuda_join (code, copy_token (self, self->at->text));
  if (hl_token_equals (at, "do"))
    {
      code = hl_cuda_join (code, read_body (self));
      code = hl_cuda_join (code, copy_token (self, "while"));
      code = hl_cuda_join (code, read_condition (self));
    }
  return hl_cuda_join (code, hl_cuda_write (self, hl_cuda_expect (self, ";"), ";"));
}

static Code
read_statement (Translator *self)
{
  Code code;

  if (!hl_cuda_descend (self))
    return NO_CODE;
  code = read_any_statement (self);
  self->depth--;
  return code;
}

Code
hl_cuda_read_block (Translator *self)
{
  const guint count = self->frame->declared->len;
  Code code = copy_token (self, "{");

  self->frame->blocks++;
  while (hl_cuda_is_before (self, "}"))
    code = hl_cuda_join (code, read_statement (self));
  self->frame->blocks--;
  hl_cuda_forget (self, count);
  return hl_cuda_join (code, copy_token (self, "}"));
}
