/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/code/hl-reader.h"

#define MAX_SIZE (64 << 20)

#define QUALIFIERS                                                                                 \
  "volatile restrict __restrict __restrict__ static extern inline __inline __inline__ register "   \
  "kernel __kernel private __private read_only __read_only write_only __write_only"
#define SPACES "global __global constant __constant local __local"

static HlDataType *
make_type (HlReader *self, HlDataType type)
{
  return memcpy (hl_reader_allocate (self, sizeof type), &type, sizeof type);
}

const HlDataType *
hl_reader_get_number (HlReader *self, HlScalar scalar, guint width)
{
  const gsize size = hl_scalar_get_size (scalar), room = size * (width == 3 ? 4 : width);
  HlLeaf *leaves;

  if (self->numbers[scalar][width] != NULL)
    return self->numbers[scalar][width];
  leaves = hl_reader_allocate (self, width * sizeof *leaves);
  for (guint i = 0; i < width; i++)
    leaves[i] = (HlLeaf){ i * (guint) size, scalar };
  return self->numbers[scalar][width] =
             make_type (self, (HlDataType){ HL_FORM_NUMBER, scalar, .size = room, .alignment = room,
                                            .n_cells = width, .leaves = leaves });
}

const HlDataType *
hl_reader_get_pointer (HlReader *self, const HlDataType *element)
{
  HlDataType *pointer = make_type (self, *hl_reader_get_number (self, HL_SCALAR_ULONG, 1));

  pointer->form = HL_FORM_POINTER;
  pointer->element = element;
  return pointer;
}

/* Returns FALSE once there are too many for a value. */
static gboolean
add_leaves (GArray *leaves, const HlDataType *type, gsize offset)
{
  for (guint i = 0; i < type->n_cells; i++)
    g_array_append_vals (
        leaves, &(HlLeaf){ (guint) offset + type->leaves[i].offset, type->leaves[i].scalar }, 1);
  return type->n_cells > 0 && leaves->len <= HL_MAX_CELLS;
}

static void
set_leaves (HlReader *self, HlDataType *type, const GArray *leaves)
{
  const gsize size = leaves->len * sizeof (HlLeaf);

  type->n_cells = leaves->len;
  if (size > 0)
    type->leaves = memcpy (hl_reader_allocate (self, size), leaves->data, size);
}

const HlDataType *
hl_reader_get_array (HlReader *self, const HlDataType *element, gsize length)
{
  g_autoptr (GArray) leaves = g_array_new (FALSE, FALSE, sizeof (HlLeaf));
  HlDataType *array =
      make_type (self, (HlDataType){ HL_FORM_ARRAY, element->scalar,
                                     .alignment = element->alignment, .element = element });
  gboolean fits = TRUE;

  if (element->size == 0 || length > MAX_SIZE / element->size)
    {
      hl_reader_fail (self, self->at - 1);
      return array;
    }
  array->length = length;
  array->size = length * element->size;
  for (gsize i = 0; i < length && fits; i++)
    fits = add_leaves (leaves, element, i * element->size);
  if (fits)
    set_leaves (self, array, leaves);
  return array;
}

/* What changes a layout is not followed. */
void
hl_reader_skip_attributes (HlReader *self)
{
  while (hl_reader_take (self, "__attribute__"))
    {
      const HlToken *closing = hl_token_find_closing (self->at);

      for (; self->at < closing; self->at++)
        if (hl_token_is_among (self->at, "packed __packed__ ext_vector_type vector_size"))
          hl_reader_fail (self, self->at);
      hl_reader_expect (self, ")");
    }
}

/* As a value, a union is its bytes. */
static void
lay_out (HlReader *self, HlDataType *type)
{
  g_autoptr (GArray) leaves = g_array_new (FALSE, FALSE, sizeof (HlLeaf));
  gboolean fits = TRUE;

  type->size = (type->size + type->alignment - 1) / type->alignment * type->alignment;
  for (gsize i = 0; type->is_union && i < type->size && fits; i++)
    fits = add_leaves (leaves, hl_reader_get_number (self, HL_SCALAR_UCHAR, 1), i);
  for (const HlMember *member = type->members; !type->is_union && member != NULL && fits;
       member = member->next)
    fits = add_leaves (leaves, member->type, member->offset);
  if (fits)
    set_leaves (self, type, leaves);
}

static HlMember *
read_member (HlReader *self, const HlDataType *base, HlDataType *whole)
{
  HlMember *member = hl_reader_allocate (self, sizeof *member);
  const HlToken *name;
  const HlDataType *type = hl_reader_read_declarator (self, base, &name);

  if (name == NULL || type == NULL || type == whole || type->size == 0 || whole->size > MAX_SIZE)
    {
      *member = (HlMember){ "", hl_reader_fail (self, self->at)->type };
      return member;
    }
  *member = (HlMember){
    name->text, type,
    whole->is_union ? 0 : (whole->size + type->alignment - 1) / type->alignment * type->alignment
  };
  whole->size = MAX (whole->size, member->offset + type->size);
  whole->alignment = MAX (whole->alignment, type->alignment);
  return member;
}

static void
read_members (HlReader *self, HlDataType *type)
{
  HlDataType whole = *type;
  const HlMember **last = &whole.members;

  while (self->failure == NULL && !hl_reader_take (self, "}"))
    {
      const HlHead head = hl_reader_read_head (self);

      do
        {
          HlMember *member = read_member (self, head.type, &whole);

          *last = member;
          last = &member->next;
        }
      while (hl_reader_take (self, ","));
      hl_reader_expect (self, ";");
    }
  hl_reader_skip_attributes (self);
  lay_out (self, &whole);
  if (self->failure == NULL)
    *type = whole;
}

static const HlDataType *
read_struct (HlReader *self, gboolean is_union)
{
  HlDataType *type = NULL;
  const char *tag = " ";
  const HlName *known = NULL;

  hl_reader_skip_attributes (self);
  if (self->at->kind == HL_TOKEN_KIND_WORD)
    {
      tag = g_strconcat (" ", self->at++->text, NULL);
      g_ptr_array_add (self->code->blocks, (gpointer) tag);
      known = g_hash_table_lookup (self->names, tag);
    }
  if (known != NULL && (known->type->size == 0 || !hl_token_equals (self->at, "{")))
    type = (HlDataType *) known->type;
  else
    {
      type = make_type (self, (HlDataType){ HL_FORM_STRUCT, HL_SCALAR_UCHAR, .is_union = is_union,
                                            .alignment = 1 });
      hl_reader_declare (self, tag)->type = type;
    }
  if (hl_reader_take (self, "{") && hl_reader_descend (self))
    {
      read_members (self, type);
      self->depth--;
    }
  return type;
}

static const HlDataType *
read_enum (HlReader *self)
{
  gint64 value = 0;

  self->at += self->at->kind == HL_TOKEN_KIND_WORD;
  if (hl_reader_take (self, "{"))
    {
      do
        if (self->at->kind == HL_TOKEN_KIND_WORD)
          {
            const HlToken *name = self->at++;

            if (hl_reader_take (self, "="))
              value = (gint32) hl_term_fold (self, hl_reader_read_assignment (self));
            hl_reader_declare (self, name->text)->constant =
                hl_term_new_whole (self, name, HL_SCALAR_INT, value++);
          }
      while (hl_reader_take (self, ","));
      hl_reader_expect (self, "}");
    }
  return hl_reader_get_number (self, HL_SCALAR_INT, 1);
}

/* The type that one word names, or NULL. */
static const HlDataType *
find_type (HlReader *self, const HlToken *token)
{
  const HlName *name =
      token->kind == HL_TOKEN_KIND_WORD ? g_hash_table_lookup (self->names, token->text) : NULL;
  HlType own = { HL_TYPE_OTHER };

  if (name != NULL)
    return name->type;
  if (hl_token_is_among (token, "void bool"))
    return hl_token_equals (token, "void") ? self->void_type : self->bool_type;
  if (!hl_type_from_name (token, &own) || own.kind == HL_TYPE_OTHER || own.kind == HL_TYPE_AUTO)
    return NULL;
  return own.kind == HL_TYPE_NUMBER ? hl_reader_get_number (self, own.scalar, own.width)
                                    : hl_reader_get_number (self, HL_SCALAR_INT, 1);
}

gboolean
hl_reader_starts_type (HlReader *self, const HlToken *token)
{
  return token->kind == HL_TOKEN_KIND_WORD
         && (hl_token_is_among (token, QUALIFIERS
                                " " SPACES
                                " const typedef struct union enum signed unsigned __auto_type")
             || find_type (self, token) != NULL);
}

/* Such as "unsigned short int". */
static const HlDataType *
read_integer_words (HlReader *self)
{
  HlScalar scalar = HL_SCALAR_INT;
  gboolean is_unsigned = FALSE;

  while (hl_reader_take (self, "signed unsigned char short int long const volatile"))
    {
      const HlToken *word = self->at - 1;

      is_unsigned |= hl_token_equals (word, "unsigned");
      if (hl_token_is_among (word, "char short long"))
        scalar = find_type (self, word)->scalar;
    }
  return hl_reader_get_number (self, scalar + (is_unsigned ? HL_SCALAR_UINT - HL_SCALAR_INT : 0),
                               1);
}

static gboolean
read_qualifier (HlReader *self, HlHead *head)
{
  const HlToken *token = self->at;

  if (hl_token_equals (token, "__attribute__") && self->failure == NULL)
    {
      hl_reader_skip_attributes (self);
      return TRUE;
    }
  if (!hl_reader_take (self, QUALIFIERS " " SPACES " const typedef"))
    return FALSE;
  head->is_const |= hl_token_is_among (token, "const constant __constant");
  head->is_typedef |= hl_token_equals (token, "typedef");
  if (hl_token_is_among (token, SPACES))
    head->space = strstr (token->text, "global") != NULL  ? HL_SPACE_GLOBAL
                  : strstr (token->text, "local") != NULL ? HL_SPACE_LOCAL
                                                          : HL_SPACE_CONSTANT;
  return TRUE;
}

HlHead
hl_reader_read_head (HlReader *self)
{
  HlHead head = { 0 };

  while (read_qualifier (self, &head))
    ;
  if (hl_reader_take (self, "struct union"))
    head.type = read_struct (self, hl_token_equals (self->at - 1, "union"));
  else if (hl_reader_take (self, "enum"))
    head.type = read_enum (self);
  else if (hl_token_is_among (self->at, "signed unsigned char short int long"))
    head.type = read_integer_words (self);
  else if (!hl_reader_take (self, "__auto_type"))
    head.type = find_type (self, self->at) != NULL ? find_type (self, self->at++)
                                                   : hl_reader_fail (self, self->at)->type;
  while (read_qualifier (self, &head))
    ;
  return head;
}

static const HlDataType *
read_brackets (HlReader *self, const HlDataType *element)
{
  gint64 length = 0;

  if (!hl_reader_take (self, "[") || !hl_reader_descend (self))
    return element;
  if (!hl_token_equals (self->at, "]"))
    length = hl_term_fold (self, hl_reader_read_assignment (self));
  hl_reader_expect (self, "]");
  element = read_brackets (self, element);
  self->depth--;
  return hl_reader_get_array (self, element, (gsize) length);
}

/* In `(*p)[3]`, the brackets apply first. */
static const HlDataType *
read_inner_declarator (HlReader *self, const HlDataType *type, const HlToken **name)
{
  const HlToken *opening = self->at, *end;

  self->at = hl_token_find_closing (opening);
  hl_reader_expect (self, ")");
  type = read_brackets (self, type);
  end = self->at;
  if (!hl_reader_descend (self))
    return type;
  self->at = opening + 1;
  type = hl_reader_read_declarator (self, type, name);
  self->at = end;
  self->depth--;
  return type;
}

const HlDataType *
hl_reader_read_declarator (HlReader *self, const HlDataType *type, const HlToken **name)
{
  *name = NULL;
  while (type != NULL && hl_reader_take (self, "*"))
    for (type = hl_reader_get_pointer (self, type); read_qualifier (self, &(HlHead){ 0 });)
      ;
  if (type != NULL && hl_token_equals (self->at, "(") && hl_token_equals (self->at + 1, "*"))
    return read_inner_declarator (self, type, name);
  if (self->at->kind == HL_TOKEN_KIND_WORD)
    *name = self->at++;
  if (type != NULL)
    type = read_brackets (self, type);
  hl_reader_skip_attributes (self);
  return type;
}

const HlDataType *
hl_reader_read_type (HlReader *self)
{
  const HlToken *name;
  const HlDataType *type = hl_reader_read_declarator (self, hl_reader_read_head (self).type, &name);

  return type != NULL ? type : hl_reader_fail (self, self->at)->type;
}
