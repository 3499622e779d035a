/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/source/hl-syntax-types.h"

#define MAX_STRUCT_WIDTH 16

#define IGNORED_QUALIFIERS                                                                         \
  "volatile restrict __restrict __restrict__ static extern inline __inline __inline__ register "   \
  "read_only __read_only read_write __read_write private __private"
#define OTHER_SPECIFIERS                                                                           \
  "const typedef kernel __kernel global __global local __local constant __constant write_only "    \
  "__write_only signed unsigned struct union enum __attribute__ __typeof__"

gboolean
hl_parser_take (HlParser *self, const char *text)
{
  if (self->failed || !hl_token_equals (self->at, text))
    return FALSE;
  self->at++;
  return TRUE;
}

gboolean
hl_parser_take_among (HlParser *self, const char *words)
{
  return hl_token_is_among (self->at, words) && hl_parser_take (self, self->at->text);
}

void
hl_parser_expect (HlParser *self, const char *text)
{
  self->failed = !hl_parser_take (self, text);
}

void
hl_parser_skip_brackets (HlParser *self)
{
  self->failed |= !hl_token_is_among (self->at, "( [ {");
  if (self->failed)
    return;
  self->at = hl_token_find_closing (self->at);
  self->failed = self->at->kind == HL_TOKEN_KIND_END;
  self->at += !self->failed;
}

void
hl_parser_enter (HlParser *self)
{
  if (++self->depth > HL_PARSER_MAX_DEPTH)
    self->failed = self->syntax->is_too_deep = TRUE;
}

void
hl_parser_leave (HlParser *self)
{
  self->depth--;
}

HlSymbol *
hl_parser_declare (HlParser *self, HlSymbolKind kind, const HlToken *name, HlType type)
{
  HlSymbol *symbol = g_new (HlSymbol, 1);

  *symbol = (HlSymbol){ kind, self->syntax->symbols->len, name, type };
  g_ptr_array_add (self->syntax->symbols, symbol);
  if (name != NULL)
    {
      g_array_append_vals (
          self->hidden, &(HlHidden){ name->text, g_hash_table_lookup (self->visible, name->text) },
          1);
      g_hash_table_insert (self->visible, (gpointer) name->text, symbol);
    }
  return symbol;
}

void
hl_parser_end_scope (HlParser *self, guint mark)
{
  for (guint i = self->hidden->len; i-- > mark;)
    {
      const HlHidden *hidden = &g_array_index (self->hidden, HlHidden, i);

      g_hash_table_insert (self->visible, (gpointer) hidden->name, hidden->symbol);
    }
  g_array_set_size (self->hidden, mark);
}

static const HlSymbol *
find_typedef (const HlParser *self, const HlToken *token)
{
  const HlSymbol *symbol = g_hash_table_lookup (self->visible, token->text);

  return symbol != NULL && symbol->kind == HL_SYMBOL_TYPE ? symbol : NULL;
}

gboolean
hl_parser_starts_type (const HlParser *self, const HlToken *token)
{
  return token->kind == HL_TOKEN_KIND_WORD
         && (find_typedef (self, token) != NULL
             || (g_hash_table_lookup (self->visible, token->text) == NULL
                 && hl_type_from_name (token, &(HlType){ 0 }))
             || hl_token_is_among (token, IGNORED_QUALIFIERS " " OTHER_SPECIFIERS));
}

static void
read_required_size (const HlToken *opening, gint64 size[3])
{
  const HlToken *closing = hl_token_find_closing (opening), *start = opening + 1;
  int axis = 0;

  for (const HlToken *token = start; token <= closing && axis < 3; token++)
    if (token == closing || hl_token_equals (token, ","))
      {
        if (!hl_tokens_evaluate (start, (gsize) (token - start), &size[axis]))
          size[axis] = 1;
        start = token + 1;
        axis++;
      }
}

void
hl_parser_read_attributes (HlParser *self, HlSpecifiers *specifiers)
{
  while (hl_parser_take (self, "__attribute__"))
    {
      const HlToken *token = self->at;

      for (hl_parser_skip_brackets (self); !self->failed && token < self->at; token++)
        if (hl_token_equals (token, "reqd_work_group_size"))
          {
            read_required_size (token + 1, specifiers->required_size);
            break;
          }
    }
}

/* A struct of equal scalars lies in memory as an array of them does, so it counts as a number. */
static HlType
read_members (HlParser *self)
{
  HlType sum = { HL_TYPE_NUMBER };

  hl_parser_enter (self);
  while (!self->failed && !hl_parser_take (self, "}"))
    {
      const HlType base = hl_parser_read_specifiers (self).type;

      do
        {
          HlType member = base;
          gint64 count;

          hl_parser_read_declarator (self, &member);
          count = g_str_equal (member.shape, "A") ? member.lengths[0] : member.shape[0] == '\0';
          if (member.kind != HL_TYPE_NUMBER || member.width != 1 || count < 1
              || count > MAX_STRUCT_WIDTH - (gint64) sum.width
              || (sum.width > 0 && member.scalar != sum.scalar))
            sum.kind = HL_TYPE_OTHER;
          else
            sum.stride = sum.width += (guint) count;
          sum.scalar = member.scalar;
        }
      while (hl_parser_take (self, ","));
      hl_parser_expect (self, ";");
    }
  hl_parser_leave (self);
  return sum.width > 0 ? sum : (HlType){ HL_TYPE_OTHER };
}

/* After "struct", "union" or "enum". */
static HlType
read_tagged (HlParser *self, const HlToken *keyword)
{
  const HlToken *tag;
  const HlType *known;
  HlType type = { HL_TYPE_OTHER };

  hl_parser_read_attributes (self, &(HlSpecifiers){ 0 });
  tag = self->at->kind == HL_TOKEN_KIND_WORD ? self->at++ : NULL;
  if (hl_token_equals (keyword, "struct") && hl_parser_take (self, "{"))
    {
      type = read_members (self);
      if (tag != NULL)
        g_hash_table_insert (self->structs, (gpointer) tag->text, g_memdup2 (&type, sizeof type));
    }
  else if (hl_token_equals (self->at, "{"))
    hl_parser_skip_brackets (self);
  else if (tag != NULL && (known = g_hash_table_lookup (self->structs, tag->text)) != NULL)
    type = *known;
  if (hl_token_equals (keyword, "enum"))
    type = (HlType){ HL_TYPE_NUMBER, HL_SCALAR_INT, 1, 1 };
  type.name = tag != NULL ? tag : keyword;
  return type;
}

/* `typedef struct X X;` may come before the struct itself. */
static HlType
resolve_typedef (const HlParser *self, const HlSymbol *symbol)
{
  HlType type = symbol->type;
  const HlType *known = type.kind == HL_TYPE_OTHER && type.name != NULL
                            ? g_hash_table_lookup (self->structs, type.name->text)
                            : NULL;

  if (known != NULL)
    {
      type.kind = known->kind;
      type.scalar = known->scalar;
      type.width = type.stride = known->width;
    }
  return type;
}

/* Returns whether the token at hand was one. */
static gboolean
read_qualifier (HlParser *self, HlSpecifiers *specifiers, HlType *qualifiers)
{
  const HlToken *token = self->at;

  if (hl_token_is_among (token, "global __global"))
    qualifiers->space = HL_SPACE_GLOBAL;
  else if (hl_token_is_among (token, "constant __constant"))
    qualifiers->space = HL_SPACE_CONSTANT;
  else if (hl_token_is_among (token, "local __local"))
    qualifiers->space = HL_SPACE_LOCAL;
  else if (hl_token_is_among (token, "write_only __write_only"))
    qualifiers->is_write_only = TRUE;
  else if (hl_token_equals (token, "const"))
    qualifiers->is_const = TRUE;
  else if (hl_token_is_among (token, "kernel __kernel"))
    specifiers->is_kernel = TRUE;
  else if (hl_token_equals (token, "typedef"))
    specifiers->is_typedef = TRUE;
  else if (!hl_token_is_among (token, IGNORED_QUALIFIERS))
    return FALSE;
  self->at++;
  return TRUE;
}

/* Reads a word of the type's name into @type, which may have its first words already. An unknown
 * word counts where a name or a star follows it. */
static gboolean
read_type_word (HlParser *self, HlType *type, gboolean *is_unsigned)
{
  const HlToken *token = self->at;
  const gboolean is_first = type->name == NULL;

  if (token->kind != HL_TOKEN_KIND_WORD)
    return FALSE;
  self->at++;
  if (hl_token_is_among (token, "signed unsigned"))
    {
      *is_unsigned = hl_token_equals (token, "unsigned");
      if (is_first)
        *type = (HlType){ HL_TYPE_NUMBER, HL_SCALAR_INT, 1, 1, .name = token };
    }
  else if (!is_first && hl_token_is_among (token, "char short long double"))
    hl_type_from_name (token, type);
  else if (is_first && hl_token_is_among (token, "struct union enum"))
    *type = read_tagged (self, token);
  else if (is_first && find_typedef (self, token) != NULL)
    *type = resolve_typedef (self, find_typedef (self, token));
  else if (is_first && hl_token_equals (token, "__typeof__"))
    hl_parser_skip_brackets (self);
  else if (is_first ? !hl_type_from_name (token, type) && self->at->kind != HL_TOKEN_KIND_WORD
                          && !hl_token_equals (self->at, "*")
                    : !hl_token_equals (token, "int"))
    {
      self->at--;
      return FALSE;
    }
  if (type->name == NULL)
    type->name = token;
  return TRUE;
}

HlSpecifiers
hl_parser_read_specifiers (HlParser *self)
{
  HlSpecifiers specifiers = { 0 };
  HlType *type = &specifiers.type, qualifiers = { 0 };
  gboolean is_unsigned = FALSE;

  do
    hl_parser_read_attributes (self, &specifiers);
  while (!self->failed
         && (read_qualifier (self, &specifiers, &qualifiers)
             || read_type_word (self, type, &is_unsigned)));

  self->failed |= type->name == NULL;
  /* Each unsigned scalar follows its signed one. */
  if (is_unsigned && !hl_scalar_is_real (type->scalar))
    type->scalar |= 1;
  type->space = MAX (type->space, qualifiers.space);
  type->is_const |= qualifiers.is_const;
  type->is_write_only |= qualifiers.is_write_only;
  return specifiers;
}

static void
read_stars (HlParser *self, GString *shape)
{
  while (hl_parser_take (self, "*"))
    {
      g_string_append_c (shape, 'P');
      while (hl_token_is_among (self->at, "const " IGNORED_QUALIFIERS))
        self->at++;
    }
}

static void
read_brackets (HlParser *self, GString *shape, HlType *type)
{
  for (gsize i = 0; !self->failed && hl_token_equals (self->at, "["); i++)
    {
      const HlToken *start = self->at + 1;

      hl_parser_skip_brackets (self);
      g_string_append_c (shape, 'A');
      if (!self->failed && i < G_N_ELEMENTS (type->lengths)
          && !hl_tokens_evaluate (start, (gsize) (self->at - 1 - start), &type->lengths[i]))
        type->lengths[i] = 0;
    }
}

const HlToken *
hl_parser_read_declarator (HlParser *self, HlType *type)
{
  g_autoptr (GString) stars = g_string_new (NULL);
  g_autoptr (GString) shape = g_string_new (NULL);
  const HlToken *name = NULL;
  gboolean is_nested;

  read_stars (self, stars);
  hl_parser_read_attributes (self, &(HlSpecifiers){ 0 });
  is_nested = hl_token_equals (self->at, "(") && hl_token_equals (self->at + 1, "*");
  if (is_nested && hl_parser_take (self, "("))
    read_stars (self, shape);
  if (!self->failed && self->at->kind == HL_TOKEN_KIND_WORD)
    name = self->at++;
  if (is_nested)
    hl_parser_expect (self, ")");
  read_brackets (self, shape, type);
  hl_parser_read_attributes (self, &(HlSpecifiers){ 0 });

  g_string_append_printf (shape, "%s%s", stars->str, type->shape);
  self->failed |= shape->len > HL_MAX_INDIRECTIONS;
  g_strlcpy (type->shape, shape->str, sizeof type->shape);
  return name;
}
