/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Reads the type of a declaration: its specifiers, structures, enumerations and declarators. */

#include "config.h"

#include "steps/kernel/cuda/hl-cuda-private.h"

#include <glib/gi18n-lib.h>

#define IGNORED                                                                                    \
  "inline __inline__ __inline __forceinline__ __noinline__ __host__ __global__ register typename " \
  "__restrict__ __restrict restrict __grid_constant__"
#define ATTRIBUTES "__launch_bounds__ __align__ __attribute__ __declspec alignas"
#define STORAGE                                                                                    \
  "const constexpr volatile typedef static extern __shared__ __constant__ __device__ __managed__"
#define INTEGER_WORDS "unsigned signed char short long int"

gboolean
hl_cuda_starts_type (Translator *self, const HlToken *token)
{
  const HlToken *name = hl_cuda_skip_qualifiers (token);
  const Symbol *symbol = g_hash_table_lookup (self->frame->symbols, name->text);
  const Item *item = g_hash_table_lookup (self->items, name->text);
  Type type;

  if (name->kind != HL_TOKEN_KIND_WORD)
    return FALSE;
  if (symbol != NULL)
    return symbol->role == ROLE_TYPE;
  if (item != NULL)
    return item->is_type;
  return hl_token_is_among (name, IGNORED " " ATTRIBUTES " " STORAGE " " INTEGER_WORDS
                                          " auto struct class union enum")
         || hl_cuda_type_from_name (name->text, &type);
}

static void
skip_attributes (Translator *self)
{
  while (hl_cuda_sees (self, IGNORED " " ATTRIBUTES))
    if (hl_token_is_among (hl_cuda_next (self), ATTRIBUTES))
      hl_cuda_seek (self, hl_cuda_skip (self, self->at));
}

static Type
read_named (Translator *self)
{
  const HlToken *name;
  const Symbol *symbol;
  Type type;

  hl_cuda_seek (self, hl_cuda_skip_qualifiers (self->at));
  name = hl_cuda_next (self);
  symbol = hl_cuda_find (self, name);
  if (symbol != NULL && symbol->role == ROLE_TYPE)
    return symbol->type;
  if (hl_cuda_type_from_name (name->text, &type))
    return type;
  hl_cuda_fail_unknown (self, name);
  return TYPE (KIND_INT);
}

static Type
read_enumerators (Translator *self, const HlToken *tag)
{
  const Type type = hl_cuda_take (self, ":") ? hl_cuda_read_type (self) : TYPE (KIND_INT);
  guint64 next = 0;

  if (tag != NULL)
    hl_cuda_define (self, tag, ROLE_TYPE, type);
  hl_cuda_expect (self, "{");
  while (hl_cuda_is_before (self, "}"))
    {
      const HlToken *name = hl_cuda_next (self);
      Symbol *symbol;

      if (hl_cuda_take (self, "="))
        next = (guint64) hl_cuda_read_constant (self, FALSE);
      symbol = hl_cuda_define (self, name, ROLE_NUMBER, type);
      symbol->known = (gint64) next++;
      if (!hl_cuda_take (self, ","))
        break;
    }
  hl_cuda_expect (self, "}");
  return type;
}

/* Methods do no harm until they are called, but a constructor runs unseen. */
static gboolean
skip_method (Translator *self, const HlToken *tag)
{
  const HlToken *at = self->at;

  for (; at < self->end && hl_cuda_spend (self) && !hl_token_is_among (at, "( ; { } =");
       at = hl_cuda_skip (self, at))
    if (hl_token_is_among (at, ATTRIBUTES))
      at++;
  if (hl_token_equals (at, "=") && hl_token_equals (at - 1, "operator"))
    hl_cuda_fail (self, at, _ ("A structure's own “=” cannot be translated; use a function"));
  if (!hl_token_equals (at, "("))
    return FALSE;
  if (tag != NULL && hl_token_equals (at - 1, tag->text))
    hl_cuda_fail (self, at,
                  _ ("The constructor of “%s” cannot be translated; use a plain struct and a "
                     "function that fills it"),
                  tag->text);
  while (at < self->end && hl_cuda_spend (self) && !hl_token_is_among (at, "; {"))
    at = hl_cuda_skip (self, at);
  hl_cuda_seek (self, hl_cuda_skip (self, at));
  return TRUE;
}

static Code
read_members (Translator *self, Record *record, const HlToken *tag)
{
  Symbol **tail = &record->members;
  Code code = NO_CODE;

  while (hl_cuda_is_before (self, "}"))
    {
      Specifiers specifiers;

      if (hl_cuda_sees (self, "public private protected : ;"))
        {
          hl_cuda_next (self);
          continue;
        }
      if (skip_method (self, tag))
        continue;
      specifiers = hl_cuda_read_specifiers (self);
      do
        {
          const Declarator member = hl_cuda_read_declarator (self, specifiers.type);
          const Type *inner = &member.type;

          if (member.name == NULL || member.is_reference || specifiers.is_static
              || specifiers.is_typedef || member.type.kind == KIND_TEXTURE
              || hl_cuda_sees (self, ": = {"))
            {
              hl_cuda_fail (self, self->at,
                            _ ("Only plain members can be translated: each with a name, and "
                               "without a value or a count of bits"));
              return code;
            }
          while (inner->kind == KIND_ARRAY)
            inner = inner->target;
          if (inner->kind == KIND_POINTER)
            inner->space->name = "global";
          record->holds_pointer |= inner->kind == KIND_POINTER
                                   || (inner->record != NULL && inner->record->holds_pointer);
          *tail = hl_cuda_allocate (self, sizeof (Symbol));
          **tail = (Symbol){ ROLE_VARIABLE, member.name,
                             hl_cuda_name_local (self, member.name->text), member.type };
          code = hl_cuda_join (
              code,
              hl_cuda_write (
                  self, member.name, " $;",
                  hl_cuda_declare (self, hl_cuda_find_start (self, member.name), member.type, NULL,
                                   hl_cuda_write (self, member.name, "@", (*tail)->name))));
          tail = &(*tail)->next;
        }
      while (hl_cuda_take (self, ","));
      hl_cuda_expect (self, ";");
    }
  return code;
}

static Type
read_record (Translator *self, const HlToken *keyword, const HlToken *tag)
{
  Record *record = hl_cuda_allocate (self, sizeof (Record));
  const Type type = { .kind = KIND_RECORD, .record = record };
  const HlToken *alias = hl_cuda_skip (self, self->at);
  const HlToken *brace;
  Code code;

  record->name = hl_cuda_name_global (
      self, tag != NULL ? tag->text
            : alias->kind == HL_TOKEN_KIND_WORD
                    && hl_token_equals (keyword - (keyword > self->first), "typedef")
                ? alias->text
                : "Unnamed");
  if (tag != NULL)
    hl_cuda_define (self, tag, ROLE_TYPE, type);
  if (hl_cuda_sees (self, ":"))
    hl_cuda_fail (self, keyword, _ ("Inheritance cannot be translated; use a plain struct"));
  code = hl_cuda_write (self, keyword, "typedef @ @",
                        hl_token_equals (keyword, "union") ? "union" : "struct", record->name);
  code = hl_cuda_join (code, hl_cuda_write (self, hl_cuda_expect (self, "{"), " {"));
  code = hl_cuda_join (code, read_members (self, record, tag));
  brace = hl_cuda_expect (self, "}");
  self->output = hl_cuda_join (
      self->output, hl_cuda_join (code, hl_cuda_write (self, brace, " } @;", record->name)));
  return type;
}

static Type
read_tagged (Translator *self)
{
  const HlToken *keyword = hl_cuda_next (self);
  const HlToken *tag = NULL;
  Type type = TYPE (KIND_INT);

  if (hl_cuda_sees (self, "class struct"))
    hl_cuda_next (self);
  skip_attributes (self);
  if (self->at->kind == HL_TOKEN_KIND_WORD)
    {
      if (!hl_token_is_among (self->at + 1, "{ :"))
        return read_named (self);
      tag = hl_cuda_next (self);
    }
  if (!hl_cuda_descend (self))
    return type;
  type = hl_token_equals (keyword, "enum") ? read_enumerators (self, tag)
                                           : read_record (self, keyword, tag);
  self->depth--;
  return type;
}

/* "texture<uchar4, 2, cudaReadModeNormalizedFloat>"; its target is what a read yields. */
static Type
read_texture (Translator *self)
{
  Type texel;

  hl_cuda_seek (self, self->at + 2);
  if (!hl_cuda_descend (self))
    return TYPE (KIND_INT);
  texel = hl_cuda_read_type (self);
  self->depth--;
  while (hl_cuda_is_before (self, ">"))
    if (hl_token_equals (hl_cuda_next (self), "cudaReadModeNormalizedFloat"))
      texel.kind = KIND_FLOAT;
  hl_cuda_expect (self, ">");
  return hl_cuda_derive (self, KIND_TEXTURE, texel, NULL);
}

static Type
qualify (Translator *self, Type type, gboolean is_const, gboolean is_volatile)
{
  if (type.kind == KIND_ARRAY)
    type.target =
        hl_cuda_derive (self, KIND_ARRAY, qualify (self, *type.target, is_const, is_volatile), NULL)
            .target;
  type.is_const |= is_const;
  type.is_volatile |= is_volatile;
  return type;
}

Specifiers
hl_cuda_read_specifiers (Translator *self)
{
  Specifiers result = { .type = TYPE (KIND_INT) };
  gboolean has_type = FALSE, is_const = FALSE, is_volatile = FALSE, has_no_sign = FALSE;

  for (skip_attributes (self); self->error == NULL; skip_attributes (self))
    if (hl_cuda_sees (self, STORAGE))
      {
        is_const |= hl_cuda_sees (self, "const constexpr");
        is_volatile |= hl_cuda_sees (self, "volatile");
        result.is_typedef |= hl_cuda_sees (self, "typedef");
        result.is_static |= hl_cuda_sees (self, "static");
        result.is_extern |= hl_cuda_sees (self, "extern");
        result.is_shared |= hl_cuda_sees (self, "__shared__");
        result.is_constant |= hl_cuda_sees (self, "__constant__");
        result.is_device |= hl_cuda_sees (self, "__device__ __managed__");
        hl_cuda_next (self);
      }
    else if (hl_cuda_sees (self, INTEGER_WORDS))
      {
        has_type = TRUE;
        has_no_sign |= hl_cuda_sees (self, "unsigned");
        if (hl_cuda_sees (self, "char short long"))
          hl_cuda_type_from_name (self->at->text, &result.type);
        hl_cuda_next (self);
      }
    else if (has_type)
      break;
    else
      {
        has_type = TRUE;
        if (hl_cuda_take (self, "auto"))
          result.is_auto = TRUE;
        else if (hl_cuda_sees (self, "struct class union enum"))
          result.type = read_tagged (self);
        else if (hl_cuda_sees (self, "texture") && hl_token_equals (self->at + 1, "<"))
          result.type = read_texture (self);
        else
          result.type = read_named (self);
      }
  if (has_no_sign && result.type.kind >= KIND_CHAR && result.type.kind <= KIND_LONG
      && !is_unsigned (result.type.kind))
    result.type.kind++;
  result.type = qualify (self, result.type, is_const, is_volatile);
  return result;
}

static Type
read_dimensions (Translator *self, Type element)
{
  gint64 length = 0;
  Type type;

  if (!hl_cuda_take (self, "[") || !hl_cuda_descend (self))
    return element;
  if (!hl_cuda_sees (self, "]") && (length = hl_cuda_read_constant (self, FALSE)) <= 0)
    hl_cuda_fail (self, self->at, _ ("An array needs at least one element"));
  hl_cuda_expect (self, "]");
  type = hl_cuda_derive (self, KIND_ARRAY, read_dimensions (self, element), NULL);
  type.length = length;
  self->depth--;
  return type;
}

Declarator
hl_cuda_read_declarator (Translator *self, Type base)
{
  Declarator result = { .type = base };
  gboolean is_bracketed, points_at_array;

  /* Each variable of a pointer's typedef has its own address space. */
  if (base.kind == KIND_POINTER)
    result.type.space = hl_cuda_space (self, NULL);
  while (hl_cuda_sees (self, "* const volatile " IGNORED))
    if (hl_token_equals (hl_cuda_next (self), "*"))
      result.type = hl_cuda_derive (self, KIND_POINTER, result.type, NULL);
  is_bracketed = hl_cuda_sees (self, "(") && hl_token_is_among (self->at + 1, "* &")
                 && hl_token_equals (hl_cuda_skip (self, self->at), "[");
  if (is_bracketed)
    hl_cuda_next (self);
  points_at_array = is_bracketed && hl_cuda_take (self, "*");
  result.is_reference = hl_cuda_take (self, "&") || hl_cuda_take (self, "&&");
  skip_attributes (self);
  if (self->at->kind == HL_TOKEN_KIND_WORD)
    result.name = hl_cuda_next (self);
  if (is_bracketed)
    hl_cuda_expect (self, ")");
  result.type = read_dimensions (self, result.type);
  if (points_at_array)
    result.type = hl_cuda_derive (self, KIND_POINTER, result.type, NULL);
  skip_attributes (self);
  return result;
}

/* A type without a name, as in a cast. */
Type
hl_cuda_read_type (Translator *self)
{
  const Declarator declarator = hl_cuda_read_declarator (self, hl_cuda_read_specifiers (self).type);

  if (declarator.is_reference || declarator.name != NULL)
    hl_cuda_fail (self, self->at, _ ("Only a plain type or a pointer can be translated here"));
  return declarator.type;
}
