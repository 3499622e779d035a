/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The built-in functions that need a term of their own. kernels/observer/builtins.cl makes the
 * others out of these. */

#include "config.h"

#include "steps/kernel/code/hl-reader.h"

#include <math.h>

typedef struct
{
  HlReader *reader;
  const HlToken *token;
  const char *suffix; /* of the name, after what the table has of it */
  HlTerm **arguments;
  int variant;
} Call;

static const struct
{
  const char *name;
  HlMaths maths;
} functions[] = {
#define ONE(name)                                                                                  \
  {                                                                                                \
#name, { name }                                                                                \
  }
#define TWO(name)                                                                                  \
  {                                                                                                \
#name, { NULL, name }                                                                          \
  }
  ONE (acos), ONE (acosh), ONE (asin),     ONE (asinh), ONE (atan),  TWO (atan2),     ONE (atanh),
  ONE (cbrt), ONE (ceil),  TWO (copysign), ONE (cos),   ONE (cosh),  ONE (erf),       ONE (erfc),
  ONE (exp),  ONE (exp2),  ONE (exp10),    ONE (expm1), ONE (fabs),  TWO (fdim),      ONE (floor),
  TWO (fmod), TWO (hypot), ONE (log),      ONE (log2),  ONE (log10), ONE (log1p),     ONE (logb),
  TWO (pow),  ONE (rint),  ONE (round),    ONE (sin),   ONE (sinh),  TWO (remainder), ONE (sqrt),
  ONE (tan),  ONE (tanh),  ONE (tgamma),   ONE (trunc),
#undef ONE
#undef TWO
};

static HlTerm *
convert_to (const Call *self, guint index, HlScalar scalar, guint width)
{
  return hl_term_convert (self->reader, self->arguments[index],
                          hl_reader_get_number (self->reader, scalar, width));
}

static HlTerm *
make_maths (const Call *self, HlMaths maths)
{
  HlTerm *a = self->arguments[0], *b = self->arguments[maths.of_two != NULL];
  const HlDataType *type;
  HlTerm *term;

  if (a->type->form != HL_FORM_NUMBER || b->type->form != HL_FORM_NUMBER)
    return hl_reader_fail (self->reader, self->token);
  type = hl_term_find_common_type (self->reader, a->type, b->type, FALSE);
  type = hl_reader_get_number (self->reader, MAX (type->scalar, HL_SCALAR_FLOAT), type->n_cells);
  term = hl_term_new (self->reader, HL_TERM_MATHS, type, self->token,
                      hl_term_convert (self->reader, a, type),
                      maths.of_two != NULL ? hl_term_convert (self->reader, b, type) : NULL, NULL);
  term->maths = maths;
  return term;
}

static HlTerm *
make_operation (const Call *self)
{
  HlTerm *term = hl_term_operate (self->reader, self->token, (HlOperator) self->variant,
                                  self->arguments[0], self->arguments[1], FALSE);

  if (self->variant != HL_OPERATOR_DISTANCE || !hl_scalar_is_signed (term->type->scalar))
    return term;
  return hl_term_convert (
      self->reader, term,
      hl_reader_get_number (self->reader, term->type->scalar + 1, term->type->n_cells));
}

static HlTerm *
make_abs (const Call *self)
{
  HlTerm *zero = hl_term_new_whole (self->reader, self->token, HL_SCALAR_CHAR, 0);

  return make_operation (&(Call){ self->reader, self->token, "",
                                  (HlTerm *[]){ self->arguments[0], zero }, HL_OPERATOR_DISTANCE });
}

static HlTerm *
make_sum (const Call *self)
{
  const HlDataType *type = self->arguments[0]->type;

  if (type->form != HL_FORM_NUMBER)
    return hl_reader_fail (self->reader, self->token);
  return hl_term_new (self->reader, HL_TERM_SUM,
                      hl_reader_get_number (self->reader, type->scalar, 1), self->token,
                      self->arguments[0], NULL);
}

/* The type that the suffix starts with, as in "uchar4_sat"; or NULL. */
static const HlDataType *
find_named_type (const Call *self)
{
  g_autofree char *name = g_strndup (self->suffix, strcspn (self->suffix, "_"));
  HlType type = { HL_TYPE_OTHER };

  if (!hl_type_from_name (&(HlToken){ HL_TOKEN_KIND_WORD, name }, &type)
      || type.kind != HL_TYPE_NUMBER)
    return NULL;
  return hl_reader_get_number (self->reader, type.scalar, type.width);
}

static HlTerm *
make_conversion (const Call *self)
{
  const HlDataType *type = find_named_type (self), *from = self->arguments[0]->type;
  HlTerm *term;

  if (type == NULL || from->form != HL_FORM_NUMBER || from->n_cells != type->n_cells)
    return hl_reader_fail (self->reader, self->token);
  term =
      hl_term_new (self->reader, HL_TERM_CONVERSION, type, self->token, self->arguments[0], NULL);
  term->conversion =
      (HlConversion){ from->scalar, type->scalar, strstr (self->suffix, "_sat") != NULL,
                      g_str_has_suffix (self->suffix, "_rte")   ? rint
                      : g_str_has_suffix (self->suffix, "_rtp") ? ceil
                      : g_str_has_suffix (self->suffix, "_rtn") ? floor
                                                                : NULL };
  return term;
}

/* The value is copied first, so that a variable does not have to move into memory for it. */
static HlTerm *
make_reinterpretation (const Call *self)
{
  const HlDataType *type = find_named_type (self);
  HlTerm *value = self->arguments[0];

  if (type == NULL || type->size != value->type->size)
    return hl_reader_fail (self->reader, self->token);
  return hl_term_get_part (
      self->reader, self->token,
      hl_term_new (self->reader, HL_TERM_BLOCK, value->type, self->token, value, NULL), 0, type);
}

/* vloadn (offset, p) and vstoren (value, offset, p). */
static HlTerm *
make_vector_access (const Call *self)
{
  HlTerm *index = self->arguments[self->variant], *pointer = self->arguments[self->variant + 1],
         *term;
  const HlDataType *element = pointer->type->element;
  guint64 width;

  if (element == NULL || element->form != HL_FORM_NUMBER
      || !g_ascii_string_to_unsigned (self->suffix, 10, 2, 16, &width, NULL))
    return hl_reader_fail (self->reader, self->token);
  term = hl_term_dereference (
      self->reader, self->token,
      hl_term_offset (self->reader, self->token, pointer, index, width * element->size,
                      hl_reader_get_number (self->reader, element->scalar, (guint) width)));
  term->is_unaligned = TRUE;
  return self->variant == 0 ? term
                            : hl_term_assign (self->reader, self->token, term, self->arguments[0]);
}

static HlTerm *
make_id (const Call *self)
{
  HlTerm *term = hl_term_new (self->reader, HL_TERM_ID,
                              hl_reader_get_number (self->reader, HL_SCALAR_ULONG, 1), self->token,
                              convert_to (self, 0, HL_SCALAR_UINT, 1), NULL);

  term->id = (HlIdKind) self->variant;
  return term;
}

static HlTerm *
make_barrier (const Call *self)
{
  return hl_term_new (self->reader, HL_TERM_BARRIER, self->reader->void_type, self->token,
                      convert_to (self, 0, HL_SCALAR_UINT, 1), NULL);
}

static HlTerm *
make_image_size (const Call *self)
{
  return hl_term_new (self->reader, HL_TERM_IMAGE_SIZE,
                      hl_reader_get_number (self->reader, HL_SCALAR_INT, 2), self->token,
                      convert_to (self, 0, HL_SCALAR_INT, 1), NULL);
}

static HlScalar
find_colour_scalar (const Call *self)
{
  if (!g_strv_contains ((const char *[]){ "f", "i", "ui", NULL }, self->suffix))
    hl_reader_fail (self->reader, self->token);
  return self->suffix[0] == 'f'   ? HL_SCALAR_FLOAT
         : self->suffix[0] == 'i' ? HL_SCALAR_INT
                                  : HL_SCALAR_UINT;
}

/* Without a sampler, it is as with one that has no mode. */
static HlTerm *
make_image_read (const Call *self)
{
  const gboolean has_sampler = self->variant;
  const HlScalar coordinate = hl_scalar_is_real (self->arguments[1 + has_sampler]->type->scalar)
                                  ? HL_SCALAR_FLOAT
                                  : HL_SCALAR_INT;

  return hl_term_new (self->reader, HL_TERM_IMAGE_READ,
                      hl_reader_get_number (self->reader, find_colour_scalar (self), 4),
                      self->token, convert_to (self, 0, HL_SCALAR_INT, 1),
                      has_sampler ? convert_to (self, 1, HL_SCALAR_INT, 1)
                                  : hl_term_new_whole (self->reader, self->token, HL_SCALAR_INT, 0),
                      convert_to (self, 1 + (guint) has_sampler, coordinate, 2), NULL);
}

static HlTerm *
make_image_write (const Call *self)
{
  return hl_term_new (self->reader, HL_TERM_IMAGE_WRITE, self->reader->void_type, self->token,
                      convert_to (self, 0, HL_SCALAR_INT, 1),
                      convert_to (self, 1, HL_SCALAR_INT, 2),
                      convert_to (self, 2, find_colour_scalar (self), 4), NULL);
}

/* @expected is NULL but for a compare-and-exchange. */
static HlTerm *
make_any_atomic (const Call *self, HlTerm *value, HlTerm *expected)
{
  const HlDataType *type = self->arguments[0]->type->element;
  HlTerm *term;

  if (type == NULL || type->form != HL_FORM_NUMBER || type->n_cells != 1
      || (hl_scalar_is_real (type->scalar) && self->variant != HL_OPERATOR_EXCHANGE))
    return hl_reader_fail (self->reader, self->token);
  term =
      hl_term_new (self->reader, HL_TERM_ATOMIC, type, self->token, self->arguments[0],
                   hl_term_convert (self->reader, value, type),
                   expected != NULL ? hl_term_convert (self->reader, expected, type) : NULL, NULL);
  term->operation = (HlOperator) self->variant;
  return term;
}

static HlTerm *
make_atomic (const Call *self)
{
  return make_any_atomic (self, self->arguments[1], NULL);
}

static HlTerm *
make_atomic_count (const Call *self)
{
  return make_any_atomic (self, hl_term_new_whole (self->reader, self->token, HL_SCALAR_INT, 1),
                          NULL);
}

static HlTerm *
make_compare_and_exchange (const Call *self)
{
  if (self->reader->function != NULL)
    self->reader->function->compares_and_exchanges = TRUE;
  return make_any_atomic (self, self->arguments[2], self->arguments[1]);
}

/* A name that ends with a star takes any suffix. */
static const struct
{
  const char *name;
  guint n_arguments;
  HlTerm *(*make) (const Call *self);
  int variant;
} builtins[] = {
  { "min", 2, make_operation, HL_OPERATOR_MIN },
  { "max", 2, make_operation, HL_OPERATOR_MAX },
  { "add_sat", 2, make_operation, HL_OPERATOR_ADD_SATURATED },
  { "sub_sat", 2, make_operation, HL_OPERATOR_SUBTRACT_SATURATED },
  { "abs_diff", 2, make_operation, HL_OPERATOR_DISTANCE },
  { "abs", 1, make_abs },
  { "halation_sum", 1, make_sum },
  { "convert_*", 1, make_conversion },
  { "as_*", 1, make_reinterpretation },
  { "vload*", 2, make_vector_access, 0 },
  { "vstore*", 3, make_vector_access, 1 },
  { "get_global_id", 1, make_id, HL_ID_GLOBAL },
  { "get_local_id", 1, make_id, HL_ID_LOCAL },
  { "get_group_id", 1, make_id, HL_ID_GROUP },
  { "get_local_size", 1, make_id, HL_ID_LOCAL_SIZE },
  { "get_global_size", 1, make_id, HL_ID_GLOBAL_SIZE },
  { "halation_dimensions", 1, make_id, HL_ID_DIMENSIONS },
  { "barrier", 1, make_barrier },
  { "get_image_dim", 1, make_image_size },
  { "read_image*", 2, make_image_read, FALSE },
  { "read_image*", 3, make_image_read, TRUE },
  { "write_image*", 3, make_image_write },
  { "atomic_add", 2, make_atomic, HL_OPERATOR_ADD },
  { "atomic_sub", 2, make_atomic, HL_OPERATOR_SUBTRACT },
  { "atomic_min", 2, make_atomic, HL_OPERATOR_MIN },
  { "atomic_max", 2, make_atomic, HL_OPERATOR_MAX },
  { "atomic_and", 2, make_atomic, HL_OPERATOR_AND },
  { "atomic_or", 2, make_atomic, HL_OPERATOR_OR },
  { "atomic_xor", 2, make_atomic, HL_OPERATOR_XOR },
  { "atomic_xchg", 2, make_atomic, HL_OPERATOR_EXCHANGE },
  { "atomic_inc", 1, make_atomic_count, HL_OPERATOR_ADD },
  { "atomic_dec", 1, make_atomic_count, HL_OPERATOR_SUBTRACT },
  { "atomic_cmpxchg", 3, make_compare_and_exchange, HL_OPERATOR_EXCHANGE },
};

/* The less exact variants are observed as the exact ones, and atom_add as atomic_add. */
static char *
get_plain_name (const char *name)
{
  if (g_str_has_prefix (name, "atom_"))
    return g_strconcat ("atomic", strchr (name, '_'), NULL);
  return g_strdup (g_str_has_prefix (name, "native_") || g_str_has_prefix (name, "half_")
                       ? strchr (name, '_') + 1
                       : name);
}

HlTerm *
hl_reader_call_builtin (HlReader *self, const HlToken *name, const GPtrArray *arguments)
{
  g_autofree char *plain = get_plain_name (name->text);
  Call call = { self, name, "", (HlTerm **) arguments->pdata };

  if (g_str_equal (plain, "printf"))
    return hl_term_new_for_list (self, HL_TERM_BLOCK, self->void_type, name, arguments);
  for (gsize i = 0; i < G_N_ELEMENTS (functions); i++)
    if (g_str_equal (plain, functions[i].name)
        && arguments->len == (functions[i].maths.of_two != NULL ? 2 : 1))
      return make_maths (&call, functions[i].maths);
  for (gsize i = 0; i < G_N_ELEMENTS (builtins); i++)
    if (arguments->len == builtins[i].n_arguments
        && g_pattern_match_simple (builtins[i].name, plain))
      {
        call.suffix = plain + strcspn (builtins[i].name, "*");
        call.variant = builtins[i].variant;
        return builtins[i].make (&call);
      }
  return hl_reader_fail (self, name);
}
