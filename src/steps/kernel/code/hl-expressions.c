/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/code/hl-reader.h"

/* Those that bind more tightly come later. */
enum
{
  RANK_OR = 1,
  RANK_AND,
};

static const struct
{
  const char *text, *assigning;
  guint rank;
  HlOperator operation;
} operators[] = {
  { "||", "", RANK_OR, HL_OPERATOR_OR },
  { "&&", "", RANK_AND, HL_OPERATOR_AND },
  { "|", "|=", 3, HL_OPERATOR_OR },
  { "^", "^=", 4, HL_OPERATOR_XOR },
  { "&", "&=", 5, HL_OPERATOR_AND },
  { "==", "", 6, HL_OPERATOR_EQUAL },
  { "!=", "", 6, HL_OPERATOR_UNEQUAL },
  { "<", "", 7, HL_OPERATOR_LESS },
  { ">", "", 7, HL_OPERATOR_GREATER },
  { "<=", "", 7, HL_OPERATOR_AT_MOST },
  { ">=", "", 7, HL_OPERATOR_AT_LEAST },
  { "<<", "<<=", 8, HL_OPERATOR_SHIFT_LEFT },
  { ">>", ">>=", 8, HL_OPERATOR_SHIFT_RIGHT },
  { "+", "+=", 9, HL_OPERATOR_ADD },
  { "-", "-=", 9, HL_OPERATOR_SUBTRACT },
  { "*", "*=", 10, HL_OPERATOR_MULTIPLY },
  { "/", "/=", 10, HL_OPERATOR_DIVIDE },
  { "%", "%=", 10, HL_OPERATOR_REMAINDER },
};

static HlTerm *read_unary (HlReader *self);

static HlTerm *
make_int (HlReader *self, const HlToken *token, int value)
{
  return hl_term_new_whole (self, token, HL_SCALAR_INT, value);
}

static HlTerm *
read_real (HlReader *self, const HlToken *token)
{
  char *suffix;
  const double value = g_ascii_strtod (token->text, &suffix);
  const gboolean is_float = g_ascii_tolower (*suffix) == 'f';
  HlTerm *term = hl_term_new_whole (self, token, is_float ? HL_SCALAR_FLOAT : HL_SCALAR_DOUBLE, 0);

  term->constant.real = is_float ? (double) (float) value : value;
  return is_float || *suffix == '\0' ? term : hl_reader_fail (self, token);
}

static HlTerm *
read_number (HlReader *self, const HlToken *token)
{
  const gboolean is_hexadecimal = g_ascii_strncasecmp (token->text, "0x", 2) == 0;
  const gboolean is_binary = g_ascii_strncasecmp (token->text, "0b", 2) == 0;
  char *suffix;
  const guint64 value =
      g_ascii_strtoull (token->text + (is_binary ? 2 : 0), &suffix, is_binary ? 2 : 0);
  const gboolean is_unsigned = strpbrk (suffix, "uU") != NULL;

  if (strpbrk (token->text, is_hexadecimal ? "pP" : ".eE") != NULL)
    return read_real (self, token);
  if (strpbrk (suffix, "lL") == NULL && value <= G_MAXINT32)
    return hl_term_new_whole (self, token, is_unsigned ? HL_SCALAR_UINT : HL_SCALAR_INT,
                              (gint64) value);
  if (strpbrk (suffix, "lL") == NULL && value <= G_MAXUINT32
      && (is_unsigned || token->text[0] == '0'))
    return hl_term_new_whole (self, token, HL_SCALAR_UINT, (gint64) value);
  return hl_term_new_whole (self, token,
                            is_unsigned || value > G_MAXINT64 ? HL_SCALAR_ULONG : HL_SCALAR_LONG,
                            (gint64) value);
}

/* Strings are only for printf, which prints nothing here. */
static HlTerm *
read_quoted (HlReader *self, const HlToken *token)
{
  while (self->at->kind == HL_TOKEN_KIND_QUOTED)
    self->at++;
  if (token->text[0] == '"')
    return make_int (self, token, 0);
  return strlen (token->text) == 3 ? make_int (self, token, token->text[1])
                                   : hl_reader_fail (self, token);
}

/* After an opening parenthesis, up to and with the closing one. */
static GPtrArray *
read_arguments (HlReader *self)
{
  GPtrArray *arguments = g_ptr_array_new ();

  if (!hl_token_equals (self->at, ")"))
    do
      g_ptr_array_add (arguments, hl_term_decay (self, hl_reader_read_assignment (self)));
    while (hl_reader_take (self, ","));
  hl_reader_expect (self, ")");
  return arguments;
}

/* Overloads that differ only in an address space do the same. */
static gboolean
takes_exactly (const HlFunction *function, const GPtrArray *arguments)
{
  gboolean same = function->n_parameters == arguments->len;

  for (guint i = 0; same && i < arguments->len; i++)
    {
      const HlDataType *wanted = function->parameters[i]->type,
                       *given = ((HlTerm *) arguments->pdata[i])->type;

      same = wanted == given
             || (wanted->form == HL_FORM_POINTER && wanted->element == given->element)
             || (wanted->form == HL_FORM_NUMBER && function->overload != NULL
                 && function->overload->n_parameters == arguments->len
                 && wanted == function->overload->parameters[i]->type);
    }
  return same;
}

static HlTerm *
read_call (HlReader *self, const HlToken *token, HlFunction *function)
{
  g_autoptr (GPtrArray) arguments = read_arguments (self);
  const gboolean is_overloaded = function != NULL && function->overload != NULL;
  HlTerm *call;

  if (function == NULL)
    return hl_reader_call_builtin (self, token, arguments);
  while (is_overloaded && function != NULL && !takes_exactly (function, arguments))
    function = function->overload;
  if (function == NULL || function->n_parameters != arguments->len)
    return hl_reader_fail (self, token);
  for (guint i = 0; i < arguments->len; i++)
    arguments->pdata[i] =
        hl_term_convert (self, arguments->pdata[i], function->parameters[i]->type);
  if (!function->is_called)
    g_ptr_array_add (self->called, function);
  function->is_called = TRUE;
  call = hl_term_new_for_list (self, HL_TERM_CALL, function->result->type, token, arguments);
  call->function = function;
  return call;
}

static HlTerm *
read_primary (HlReader *self)
{
  const HlToken *token = self->at;
  const HlName *name;
  HlTerm *inner;

  if (hl_reader_take (self, "("))
    {
      inner = hl_token_equals (self->at, "{") ? hl_reader_read_block (self, TRUE)
                                              : hl_reader_read_expression (self);
      hl_reader_expect (self, ")");
      return inner;
    }
  if (token->kind != HL_TOKEN_KIND_WORD && token->kind != HL_TOKEN_KIND_NUMBER
      && token->kind != HL_TOKEN_KIND_QUOTED)
    return hl_reader_fail (self, token);
  self->at++;
  if (token->kind != HL_TOKEN_KIND_WORD)
    return token->kind == HL_TOKEN_KIND_NUMBER ? read_number (self, token)
                                               : read_quoted (self, token);
  name = g_hash_table_lookup (self->names, token->text);
  if (hl_reader_take (self, "("))
    return read_call (self, token, name != NULL ? name->function : NULL);
  if (name != NULL && name->variable != NULL)
    return hl_term_new_variable (self, HL_TERM_VARIABLE, token, name->variable);
  return name != NULL && name->constant != NULL ? name->constant : hl_reader_fail (self, token);
}

/* The components that @text names, of a vector of @width. Returns how many, or 0. */
static guint
read_picks (const char *text, guint width, guint8 picks[16])
{
  const gboolean is_numbered = g_ascii_tolower (text[0]) == 's';
  const guint half = (width + 1) / 2;
  guint count = 0;

  if (g_strv_contains ((const char *[]){ "lo", "hi", "even", "odd", NULL }, text))
    for (; count < half; count++)
      picks[count] = (guint8) (text[0] == 'l'   ? count
                               : text[0] == 'h' ? half + count
                                                : 2 * count + (text[0] == 'o'));
  else
    for (const char *letter = text + is_numbered; *letter != '\0' && count < 16; letter++)
      {
        const char *letters = is_numbered                        ? "0123456789abcdef"
                              : strchr ("xyzw", *letter) != NULL ? "xyzw"
                                                                 : "rgba";

        picks[count++] =
            (guint8) strcspn (letters, (const char[]){ g_ascii_tolower (*letter), '\0' });
      }
  for (guint i = 0; i < count; i++)
    if (picks[i] >= width)
      return 0;
  return count;
}

static HlTerm *
swizzle (HlReader *self, const HlToken *token, HlTerm *vector)
{
  guint8 picks[16];
  const guint count = read_picks (token->text, vector->type->n_cells, picks);
  const gboolean is_nested = vector->kind == HL_TERM_SWIZZLE;
  HlTerm *term;

  if (count == 0)
    return hl_reader_fail (self, token);
  term =
      hl_term_new (self, HL_TERM_SWIZZLE, hl_reader_get_number (self, vector->type->scalar, count),
                   vector->token, is_nested ? vector->operands[0] : vector, NULL);
  for (guint i = 0; i < count; i++)
    term->picks[i] = is_nested ? vector->picks[picks[i]] : picks[i];
  return term;
}

static HlTerm *
read_member (HlReader *self, HlTerm *whole)
{
  const HlToken *token = self->at;

  if (token->kind != HL_TOKEN_KIND_WORD)
    return hl_reader_fail (self, token);
  self->at++;
  if (whole->type->form == HL_FORM_NUMBER)
    return swizzle (self, token, whole);
  for (const HlMember *member = whole->type->members; member != NULL; member = member->next)
    if (hl_token_equals (token, member->name))
      return hl_term_get_part (self, whole->token, whole, member->offset, member->type);
  return hl_reader_fail (self, token);
}

static HlTerm *
read_index (HlReader *self, HlTerm *whole)
{
  const HlDataType *type = whole->type;
  const gboolean is_pointer = type->form == HL_FORM_POINTER,
                 is_vector = type->form == HL_FORM_NUMBER;
  const HlDataType *element =
      is_vector ? hl_reader_get_number (self, type->scalar, 1) : type->element;
  HlTerm *index = hl_reader_read_expression (self), *address;

  hl_reader_expect (self, "]");
  if (element == NULL)
    return hl_reader_fail (self, whole->token);
  address =
      hl_term_offset (self, whole->token, is_pointer ? whole : hl_term_get_address (self, whole),
                      index, element->size, element);
  address->limit = is_vector ? type->n_cells : type->length;
  return hl_term_dereference (self, whole->token, address);
}

static HlTerm *
modify (HlReader *self, const HlToken *token, HlOperator operation, HlTerm *target, HlTerm *operand)
{
  HlTerm *old = hl_term_new (self, HL_TERM_OLD_VALUE, target->type, token, NULL);
  HlTerm *term = hl_term_assign (self, token, target,
                                 hl_term_operate (self, token, operation, old, operand, TRUE));

  term->is_compound = TRUE;
  return term;
}

static HlTerm *
count_by_one (HlReader *self, const HlToken *token, HlTerm *target)
{
  return modify (self, token,
                 hl_token_equals (token, "++") ? HL_OPERATOR_ADD : HL_OPERATOR_SUBTRACT, target,
                 make_int (self, token, 1));
}

static HlTerm *
read_suffixes (HlReader *self, HlTerm *term)
{
  for (const HlToken *token = self->at; hl_reader_take (self, "[ . -> ++ --"); token = self->at)
    if (hl_token_equals (token, "["))
      term = read_index (self, term);
    else if (hl_token_is_among (token, ". ->"))
      term = read_member (self, hl_token_equals (token, ".")
                                    ? term
                                    : hl_term_dereference (self, term->token, term));
    else
      {
        term = count_by_one (self, token, term);
        term->yields_old = TRUE;
      }
  return term;
}

static HlTerm *
read_vector (HlReader *self, const HlToken *token, const HlDataType *type)
{
  g_autoptr (GPtrArray) parts = read_arguments (self);
  guint count = 0;

  if (parts->len == 1)
    return hl_term_convert (self, parts->pdata[0], type);
  for (guint i = 0; i < parts->len; i++)
    {
      HlTerm *part = parts->pdata[i];

      if (part->type->form != HL_FORM_NUMBER)
        return hl_reader_fail (self, token);
      parts->pdata[i] = hl_term_convert (
          self, part, hl_reader_get_number (self, type->scalar, part->type->n_cells));
      count += part->type->n_cells;
    }
  return count == type->n_cells ? hl_term_new_for_list (self, HL_TERM_VECTOR, type, token, parts)
                                : hl_reader_fail (self, token);
}

/* `(Pixel) { … }` is a variable without a name. */
static HlTerm *
read_compound_literal (HlReader *self, const HlToken *token, const HlDataType *type)
{
  HlVariable *variable = hl_reader_add_variable (self, token, type, HL_SPACE_PRIVATE);
  HlTerm *declaration = hl_reader_read_first_value (self, variable);
  HlTerm *address =
      hl_term_get_address (self, hl_term_new_variable (self, HL_TERM_VARIABLE, token, variable));

  return hl_term_dereference (
      self, token,
      hl_term_new (self, HL_TERM_BLOCK, address->type, token, declaration, address, NULL));
}

static HlTerm *
read_cast (HlReader *self, const HlToken *token)
{
  const HlDataType *type = hl_reader_read_type (self);

  hl_reader_expect (self, ")");
  if (hl_token_equals (self->at, "{"))
    return read_suffixes (self, read_compound_literal (self, token, type));
  if (type->form == HL_FORM_NUMBER && type->n_cells > 1 && hl_token_equals (self->at, "(")
      && !hl_reader_starts_type (self, self->at + 1) && hl_reader_take (self, "("))
    return read_suffixes (self, read_vector (self, token, type));
  return hl_term_convert (self, read_unary (self), type);
}

static HlTerm *
read_sizeof (HlReader *self, const HlToken *token)
{
  const gboolean is_type = hl_token_equals (self->at, "(")
                           && hl_reader_starts_type (self, self->at + 1)
                           && hl_reader_take (self, "(");
  const HlDataType *type = is_type ? hl_reader_read_type (self) : read_unary (self)->type;

  if (is_type)
    hl_reader_expect (self, ")");
  return hl_term_new_whole (self, token, HL_SCALAR_ULONG, (gint64) type->size);
}

/* The address just past an array may be taken. */
static HlTerm *
take_address (HlReader *self, HlTerm *term)
{
  HlTerm *address = hl_term_get_address (self, term);

  if (address->kind == HL_TERM_OFFSET)
    address->limit = 0;
  return address;
}

static HlTerm *
apply_prefix (HlReader *self, const HlToken *token, HlTerm *operand)
{
  if (hl_token_is_among (token, "++ --"))
    return count_by_one (self, token, operand);
  if (hl_token_is_among (token, "* &"))
    return hl_token_equals (token, "*") ? hl_term_dereference (self, token, operand)
                                        : take_address (self, operand);
  if (hl_token_equals (token, "!"))
    return hl_term_operate (self, token, HL_OPERATOR_EQUAL, operand, make_int (self, token, 0),
                            TRUE);
  return hl_term_operate (
      self, token, hl_token_equals (token, "~") ? HL_OPERATOR_XOR : HL_OPERATOR_MULTIPLY, operand,
      make_int (self, token, hl_token_equals (token, "+") ? 1 : -1), TRUE);
}

static HlTerm *
read_unary (HlReader *self)
{
  const HlToken *token = self->at;
  HlTerm *term;

  if (!hl_reader_descend (self))
    return hl_reader_fail (self, token);
  if (hl_reader_take (self, "sizeof"))
    term = read_sizeof (self, token);
  else if (hl_reader_take (self, "+ - ! ~ * & ++ --"))
    term = apply_prefix (self, token, read_unary (self));
  else if (hl_token_equals (token, "(") && hl_reader_starts_type (self, token + 1)
           && hl_reader_take (self, "("))
    term = read_cast (self, token);
  else
    term = read_suffixes (self, read_primary (self));
  self->depth--;
  return term;
}

static HlTerm *
join_truths (HlReader *self, const HlToken *token, HlOperator operation, HlTerm *a, HlTerm *b)
{
  HlTerm *zero = make_int (self, token, 0);

  b = hl_term_operate (self, token, HL_OPERATOR_UNEQUAL, b, zero, TRUE);
  if (b->type->n_cells > 1 || (a->type->form == HL_FORM_NUMBER && a->type->n_cells > 1))
    return hl_term_operate (self, token, operation,
                            hl_term_operate (self, token, HL_OPERATOR_UNEQUAL, a, zero, TRUE), b,
                            TRUE);
  return operation == HL_OPERATOR_AND
             ? hl_term_choose (self, token, a, b, zero)
             : hl_term_choose (self, token, a, make_int (self, token, 1), b);
}

static HlTerm *
read_operations (HlReader *self, guint min_rank)
{
  HlTerm *term = read_unary (self);

  for (gsize i = 0; i < G_N_ELEMENTS (operators);)
    if (operators[i].rank >= min_rank && hl_reader_take (self, operators[i].text))
      {
        const HlToken *token = self->at - 1;
        HlTerm *right = read_operations (self, operators[i].rank + 1);

        term = operators[i].rank <= RANK_AND
                   ? join_truths (self, token, operators[i].operation, term, right)
                   : hl_term_operate (self, token, operators[i].operation, term, right, TRUE);
        i = 0;
      }
    else
      i++;
  return term;
}

static HlTerm *
finish_assignment (HlReader *self, HlTerm *term)
{
  const HlToken *token = self->at;
  HlTerm *yes;

  if (hl_reader_take (self, "?"))
    {
      yes = hl_reader_read_expression (self);
      hl_reader_expect (self, ":");
      return hl_term_choose (self, token, term, yes, hl_reader_read_assignment (self));
    }
  if (hl_reader_take (self, "="))
    return hl_term_assign (self, token, term, hl_reader_read_assignment (self));
  for (gsize i = 0; i < G_N_ELEMENTS (operators); i++)
    if (operators[i].assigning[0] != '\0' && hl_reader_take (self, operators[i].assigning))
      return modify (self, token, operators[i].operation, term, hl_reader_read_assignment (self));
  return term;
}

HlTerm *
hl_reader_read_assignment (HlReader *self)
{
  HlTerm *term;

  if (!hl_reader_descend (self))
    return hl_reader_fail (self, self->at);
  term = finish_assignment (self, read_operations (self, RANK_OR));
  self->depth--;
  return term;
}

HlTerm *
hl_reader_read_expression (HlReader *self)
{
  HlTerm *term = hl_reader_read_assignment (self);

  while (hl_reader_take (self, ","))
    {
      HlTerm *next = hl_term_decay (self, hl_reader_read_assignment (self));

      term = hl_term_new (self, HL_TERM_BLOCK, next->type, next->token, term, next, NULL);
    }
  return term;
}
