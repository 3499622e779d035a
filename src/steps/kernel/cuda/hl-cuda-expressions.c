/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads expressions. */

#include "config.h"

#include "steps/kernel/cuda/hl-cuda-private.h"

#include <glib/gi18n-lib.h>

/* From the loosest binding to the tightest. */
static const char *const levels[] = { "||",    "&&",        "|",     "^",   "&",
                                      "== !=", "< > <= >=", "<< >>", "+ -", "* / %" };

#define LEVEL_OF_SUMS 8

static Value read_unary (Translator *self);
static Value read_binary (Translator *self, int lowest);

static Value
read_number (Translator *self, const HlToken *token)
{
  g_autofree char *text = g_ascii_strdown (token->text, -1);
  const gboolean is_hex = g_str_has_prefix (text, "0x"), is_binary = g_str_has_prefix (text, "0b");
  char *suffix;
  guint64 number;
  Value value;
  Kind kind;

  if (strpbrk (text, is_hex ? "p" : ".e") != NULL)
    return (Value){ .type = TYPE (g_str_has_suffix (text, "f") ? KIND_FLOAT : KIND_DOUBLE),
                    .code = hl_cuda_write (
                        self, token, "@",
                        hl_cuda_print (self, "%.*s",
                                       (int) strlen (text) - g_str_has_suffix (text, "l"), text)) };
  number = g_ascii_strtoull (is_binary ? text + 2 : text, &suffix, is_binary ? 2 : 0);
  if (strspn (suffix, "ul") != strlen (suffix))
    hl_cuda_fail (self, token, _ ("“%s” is not a number"), token->text);
  kind =
      strchr (suffix, 'l') != NULL
              || number > (*text == '0' || strchr (suffix, 'u') != NULL ? G_MAXUINT32 : G_MAXINT32)
          ? KIND_LONG
          : KIND_INT;
  if (strchr (suffix, 'u') != NULL || number > (kind == KIND_INT ? G_MAXINT32 : G_MAXINT64))
    kind++;
  value = hl_cuda_number (self, token, kind, (gint64) number);
  if (!is_binary && strstr (suffix, "ll") == NULL)
    value.code = hl_cuda_write (self, token, "@", token->text);
  return value;
}

/* From "<" to ">". */
Symbol *
hl_cuda_read_template_arguments (Translator *self)
{
  Symbol *first = NULL, **tail = &first;

  hl_cuda_expect (self, "<");
  while (hl_cuda_is_before (self, ">"))
    {
      *tail = hl_cuda_allocate (self, sizeof (Symbol));
      (*tail)->role = hl_cuda_starts_type (self, self->at) ? ROLE_TYPE : ROLE_NUMBER;
      if ((*tail)->role == ROLE_TYPE)
        (*tail)->type = hl_cuda_read_type (self);
      else
        (*tail)->known = hl_cuda_read_constant (self, TRUE);
      tail = &(*tail)->next;
      if (!hl_cuda_take (self, ","))
        break;
    }
  hl_cuda_expect (self, ">");
  return first;
}

static Value
read_call (Translator *self, const HlToken *name, gboolean is_standard)
{
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (Value));
  Arguments arguments = { .explicit = hl_cuda_sees (self, "<")
                                          ? hl_cuda_read_template_arguments (self)
                                          : NULL };
  Value value;

  hl_cuda_expect (self, "(");
  while (hl_cuda_is_before (self, ")") && values->len < MAX_ARGUMENTS)
    {
      value = hl_cuda_read_assignment (self);
      g_array_append_val (values, value);
      if (!hl_cuda_take (self, ","))
        break;
    }
  hl_cuda_expect (self, ")");
  arguments.values = (Value *) values->data;
  arguments.count = values->len;
  if (self->error != NULL)
    return NO_VALUE;
  if (!is_standard && hl_cuda_call (self, name, name->text, &arguments, &value))
    return value;
  return hl_cuda_call_builtin (self, name, &arguments);
}

static Value
read_name (Translator *self)
{
  const gboolean is_standard = hl_cuda_sees (self, "std");
  const HlToken *name = hl_cuda_skip_qualifiers (self->at);
  const Item *item = g_hash_table_lookup (self->items, name->text);
  Symbol *symbol = is_standard ? NULL : hl_cuda_find (self, name);

  hl_cuda_seek (self, name);
  hl_cuda_next (self);
  if (symbol == NULL && item != NULL && item->is_kernel)
    hl_cuda_fail (self, name, _ ("A kernel cannot launch “%s”; run it as a step of its own"),
                  name->text);
  if (symbol == NULL)
    return hl_cuda_sees (self, "(")
                   || (hl_cuda_sees (self, "<")
                       && (item != NULL || is_standard || hl_token_equals (name, "tex2D")))
               ? read_call (self, name, is_standard)
               : hl_cuda_read_builtin_variable (self, name);
  if (symbol->role == ROLE_NUMBER && is_number (symbol->type))
    return hl_cuda_number (self, name, symbol->type.kind, symbol->known);
  if (symbol->role == ROLE_ARGUMENT || symbol->role == ROLE_HOISTED)
    hl_cuda_pass (self, symbol);
  return (Value){ .type = symbol->type,
                  .code =
                      hl_cuda_write (self, name, symbol->is_indirect ? "(*@)" : "@", symbol->name),
                  .space = symbol->space,
                  .is_known = symbol->is_known,
                  .known = symbol->known };
}

static Value
read_bracketed (Translator *self)
{
  Value value;

  hl_cuda_expect (self, "(");
  value = hl_cuda_read_expression (self);
  hl_cuda_expect (self, ")");
  return value;
}

/* "float (x)" or "Pixel{ 1, 2, 3 }". */
static Value
read_construction (Translator *self)
{
  const HlToken *at = self->at;
  Type type = hl_cuda_read_specifiers (self).type;

  if (hl_cuda_sees (self, "{"))
    return hl_cuda_read_initialiser (self, &type, TRUE);
  if (hl_cuda_sees (self, "(") && hl_token_equals (self->at + 1, ")") && is_number (type))
    {
      hl_cuda_seek (self, self->at + 2);
      return hl_cuda_cast (self, at, hl_cuda_number (self, at, KIND_INT, 0), type);
    }
  return hl_cuda_cast (self, at, read_bracketed (self), type);
}

static Value
read_primary (Translator *self)
{
  const HlToken *at = self->at;
  Value value;

  if (at->kind == HL_TOKEN_KIND_NUMBER)
    return read_number (self, hl_cuda_next (self));
  if (at->kind == HL_TOKEN_KIND_QUOTED)
    {
      value = (Value){ .type = TYPE (KIND_CHAR),
                       .is_known = strlen (at->text) == 3 && *at->text == '\'',
                       .known = at->text[1] };
      while (self->at->kind == HL_TOKEN_KIND_QUOTED)
        value.code =
            hl_cuda_join (value.code, hl_cuda_write (self, at, "@", hl_cuda_next (self)->text));
      if (*at->text == '"')
        value.type =
            hl_cuda_derive (self, KIND_POINTER, value.type, hl_cuda_space (self, "constant"));
      return value;
    }
  if (hl_cuda_sees (self, "("))
    {
      value = read_bracketed (self);
      if (value.type.kind != KIND_TEXTURE)
        value.code = hl_cuda_write (self, at, "($)", value.code);
      value.is_compound = FALSE;
      return value;
    }
  if (hl_cuda_sees (self, "static_cast reinterpret_cast const_cast"))
    {
      Type type;

      hl_cuda_next (self);
      hl_cuda_expect (self, "<");
      type = hl_cuda_read_type (self);
      hl_cuda_expect (self, ">");
      value = hl_cuda_cast (self, at, read_bracketed (self), type);
    }
  else if (hl_cuda_starts_type (self, at))
    value = read_construction (self);
  else if (at->kind == HL_TOKEN_KIND_WORD || hl_cuda_sees (self, "::"))
    return read_name (self);
  else
    {
      if (hl_cuda_sees (self, "["))
        hl_cuda_fail (self, at, _ ("A lambda cannot be translated; use a __device__ function"));
      hl_cuda_fail_unknown (self, at);
      return NO_VALUE;
    }
  /* A cast of C binds less tightly than these two do. */
  if (value.is_compound || hl_cuda_sees (self, "[ . ->"))
    value.code = hl_cuda_write (self, at, "($)", value.code);
  value.is_compound = FALSE;
  return value;
}

static Value
read_member (Translator *self, const HlToken *sign, Value value)
{
  const HlToken *name = hl_cuda_next (self);
  const gboolean is_arrow = hl_token_equals (sign, "->") && is_address (value.type);
  const Type type = is_arrow ? *value.type.target : value.type;
  Value result = { .space = is_arrow ? hl_cuda_decay (self, value).type.space : value.space };
  const char *text = name->text;

  if (type.width > 0 && strlen (text) == 1 && memchr ("xyzw", *text, (gsize) type.width) != NULL)
    {
      result.type = TYPE (type.kind);
      result.is_component = TRUE;
      result.code = hl_cuda_write (self, sign, is_arrow ? "(*$).@" : "$.@", value.code, text);
      return result;
    }
  for (const Symbol *member = type.record != NULL ? type.record->members : NULL;
       member != NULL && hl_cuda_spend (self); member = member->next)
    if (hl_token_equals (member->token, text))
      {
        result.type = member->type;
        result.code = hl_cuda_write (self, sign, "$@@", value.code, sign->text, member->name);
        return result;
      }
  if (type.kind == KIND_INT && hl_token_equals (name, "sync") && hl_cuda_take (self, "("))
    {
      hl_cuda_expect (self, ")");
      return (Value){ .type = TYPE (KIND_VOID), .code = hl_cuda_write (self, name - 2, BARRIER) };
    }
  if (hl_cuda_sees (self, "("))
    hl_cuda_fail (self, name, _ ("The method “%s” cannot be translated; use a __device__ function"),
                  text);
  hl_cuda_fail (self, name, _ ("A “%s” has no member “%s”"), hl_cuda_type_name (self, type), text);
  return NO_VALUE;
}

static Value
read_subscript (Translator *self, const HlToken *bracket, Value value)
{
  const Type type = hl_cuda_decay (self, value).type;
  const Value index = hl_cuda_read_expression (self);

  hl_cuda_expect (self, "]");
  if (type.kind == KIND_POINTER)
    return (Value){ .type = *type.target,
                    .code = hl_cuda_write (self, bracket, "$[$]", value.code, index.code),
                    .space = type.space };
  hl_cuda_fail (self, bracket, _ ("A “%s” is not a pointer"), hl_cuda_type_name (self, type));
  return NO_VALUE;
}

static Value
read_postfix (Translator *self)
{
  Value value = read_primary (self);

  while (hl_cuda_sees (self, "[ . -> ++ --"))
    {
      const HlToken *sign = hl_cuda_next (self);

      if (hl_token_equals (sign, "["))
        value = read_subscript (self, sign, value);
      else if (hl_token_is_among (sign, ". ->"))
        value = read_member (self, sign, value);
      else
        value = (Value){ .type = value.type,
                         .code = hl_cuda_write (self, sign, "$@", value.code, sign->text) };
    }
  return value;
}

/* "(float) x", but not "(float (x) + 1)". */
static gboolean
sees_cast (Translator *self)
{
  const HlToken *after;

  if (!hl_cuda_sees (self, "(") || !hl_cuda_starts_type (self, self->at + 1))
    return FALSE;
  after = hl_cuda_skip_qualifiers (self->at + 1) + 1;
  return !hl_token_is_among (after, "( {")
         || (hl_token_equals (after + 1, "*") && hl_token_equals (after + 2, ")"));
}

/* The size in CUDA, where a vector of three has no fourth element. */
static Value
read_sizeof (Translator *self, const HlToken *at)
{
  static const guint8 sizes[] = { 1, 1, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8, 0, 8, 8 };
  guint64 count = 1;
  Type type;

  if (sees_cast (self))
    {
      hl_cuda_next (self);
      type = hl_cuda_read_type (self);
      hl_cuda_expect (self, ")");
    }
  else
    type = read_unary (self).type;
  for (; type.kind == KIND_ARRAY; type = *type.target)
    count *= (guint64) type.length;
  if (type.kind != KIND_RECORD)
    return hl_cuda_number (self, at, KIND_ULONG,
                           (gint64) (count * sizes[type.kind] * (guint64) MAX (type.width, 1)));
  return (Value){ .type = TYPE (KIND_ULONG),
                  .code = hl_cuda_write (self, at, "($ * sizeof (@))",
                                         hl_cuda_number (self, at, KIND_ULONG, (gint64) count).code,
                                         type.record->name) };
}

static Value
read_unary (Translator *self)
{
  const HlToken *at = self->at;
  Value value;

  if (!hl_cuda_descend (self))
    return NO_VALUE;
  if (hl_cuda_take (self, "sizeof"))
    value = read_sizeof (self, at);
  else if (hl_cuda_sees (self, "+ - ! ~ * & ++ --"))
    {
      hl_cuda_next (self);
      value = hl_cuda_apply_unary (self, at, read_unary (self));
    }
  else if (sees_cast (self))
    {
      Type type;

      hl_cuda_next (self);
      type = hl_cuda_read_type (self);
      hl_cuda_expect (self, ")");
      value = hl_cuda_sees (self, "{") ? hl_cuda_read_initialiser (self, &type, TRUE)
                                       : hl_cuda_cast (self, at, read_unary (self), type);
    }
  else
    value = read_postfix (self);
  self->depth--;
  return value;
}

static Value
read_binary (Translator *self, int lowest)
{
  Value value = read_unary (self);

  for (int level = G_N_ELEMENTS (levels) - 1; level >= lowest; level--)
    while (hl_cuda_sees (self, levels[level]))
      {
        const HlToken *sign = hl_cuda_next (self);

        value = hl_cuda_apply_binary (self, sign, value, read_binary (self, level + 1));
      }
  return value;
}

Value
hl_cuda_read_assignment (Translator *self)
{
  const HlToken *sign;
  Value value;

  if (!hl_cuda_descend (self))
    return NO_VALUE;
  value = read_binary (self, 0);
  sign = self->at;
  if (hl_cuda_take (self, "?"))
    {
      const Value yes = hl_cuda_read_expression (self);

      hl_cuda_expect (self, ":");
      value = hl_cuda_apply_choice (self, sign, value, yes, hl_cuda_read_assignment (self));
    }
  else if (hl_cuda_sees (self, "= += -= *= /= %= &= |= ^= <<= >>="))
    {
      Type type = value.type;

      hl_cuda_next (self);
      value = hl_cuda_apply_assignment (self, sign, value,
                                        hl_cuda_sees (self, "{")
                                            ? hl_cuda_read_initialiser (self, &type, TRUE)
                                            : hl_cuda_read_assignment (self));
    }
  self->depth--;
  return value;
}

Value
hl_cuda_read_expression (Translator *self)
{
  Value value = hl_cuda_read_assignment (self);

  while (hl_cuda_take (self, ","))
    {
      const Value next = hl_cuda_decay (self, hl_cuda_read_assignment (self));

      value = (Value){ .type = next.type,
                       .code = hl_cuda_list (self, value.code, next.code),
                       .is_compound = TRUE };
    }
  return value;
}

/* With @in_template, a ">" ends it. */
gint64
hl_cuda_read_constant (Translator *self, gboolean in_template)
{
  const HlToken *at = self->at;
  const Value value =
      in_template ? read_binary (self, LEVEL_OF_SUMS) : hl_cuda_read_assignment (self);

  if (!value.is_known)
    hl_cuda_fail (self, at, _ ("This must be a whole number that is made of constants alone"));
  return value.known;
}
