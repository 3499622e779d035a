/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Types, their address spaces, and C++'s conversions between them. */

#include "config.h"

#include "steps/kernel/cuda/hl-cuda-private.h"

#include <glib/gi18n-lib.h>

#define MAX_DIMENSIONS 8

static const char *const kind_names[] = { "void", "bool", "char", "uchar", "short", "ushort",
                                          "int",  "uint", "long", "ulong", "float", "double" };

/* A cooperative group of the whole block holds nothing, so a number stands in for it. */
static const char *const kind_aliases[KIND_RECORD] = {
  [KIND_CHAR] = "int8_t",
  [KIND_UCHAR] = "uint8_t u_char",
  [KIND_SHORT] = "int16_t",
  [KIND_USHORT] = "uint16_t",
  [KIND_INT] = "int32_t thread_block",
  [KIND_UINT] = "uint32_t",
  [KIND_LONG] = "int64_t ptrdiff_t ssize_t intptr_t",
  [KIND_ULONG] = "uint64_t size_t uintptr_t",
};

Space *
hl_cuda_space (Translator *self, const char *name)
{
  Space *space = hl_cuda_allocate (self, sizeof (Space));

  space->name = name;
  return space;
}

Space *
hl_cuda_space_resolve (Space *space)
{
  for (; space->same_as != NULL; space = space->same_as)
    if (space->same_as->same_as != NULL)
      space->same_as = space->same_as->same_as;
  return space;
}

static void
unite (Translator *self, const HlToken *at, Space *a, Space *b)
{
  a = hl_cuda_space_resolve (a);
  b = hl_cuda_space_resolve (b);
  if (a == b)
    return;
  if (a->name == NULL)
    a->same_as = b;
  else if (b->name == NULL)
    b->same_as = a;
  else if (strcmp (a->name, b->name) != 0)
    hl_cuda_fail (
        self, at,
        _ ("In OpenCL one pointer cannot point into both %s and %s memory; use a pointer for each"),
        a->name, b->name);
}

/* A pointer into @space (nullable: not known yet), or an array. */
Type
hl_cuda_derive (Translator *self, Kind kind, Type target, Space *space)
{
  Type *copy = hl_cuda_allocate (self, sizeof (Type));
  int count = 0;

  for (const Type *inner = &target; inner != NULL; inner = inner->target)
    count++;
  if (count > MAX_DIMENSIONS)
    hl_cuda_fail (self, self->at, _ ("This is nested too deeply"));
  *copy = count > MAX_DIMENSIONS ? TYPE (KIND_INT) : target;
  return (Type){ .kind = kind,
                 .target = copy,
                 .space = space != NULL ? space : hl_cuda_space (self, NULL) };
}

gboolean
hl_cuda_type_from_name (const char *name, Type *type)
{
  *type = (Type){ .kind = KIND_UINT, .width = 3 };
  if (strcmp (name, "dim3") == 0)
    return TRUE;
  *type = TYPE (KIND_TEXTURE);
  if (strcmp (name, "cudaTextureObject_t") == 0)
    return TRUE;
  for (Kind kind = KIND_VOID; kind <= KIND_DOUBLE; kind++)
    {
      const char *rest =
          g_str_has_prefix (name, kind_names[kind]) ? name + strlen (kind_names[kind]) : "?";

      *type = TYPE (kind);
      if (kind > KIND_BOOL && *rest >= '2' && *rest <= '4')
        type->width = *rest++ - '0';
      if (*rest == '\0'
          || (kind_aliases[kind] != NULL
              && hl_token_is_among (&(HlToken){ .text = name }, kind_aliases[kind])))
        return TRUE;
    }
  return FALSE;
}

/* It is a token of OpenCL C unless the type is a pointer or an array. */
const char *
hl_cuda_type_name (Translator *self, Type type)
{
  if (is_address (type))
    return hl_cuda_print (self, "%s[]", hl_cuda_type_name (self, *type.target));
  if (type.kind == KIND_RECORD)
    return type.record->name;
  if (type.kind == KIND_TEXTURE)
    return "image2d_t";
  return type.width > 0 ? hl_cuda_print (self, "%s%d", kind_names[type.kind], type.width)
                        : kind_names[type.kind];
}

/* Qualifiers and address spaces aside. */
gboolean
hl_cuda_type_equal (Type a, Type b)
{
  return a.kind == b.kind && a.width == b.width && a.record == b.record
         && (!is_address (a) || hl_cuda_type_equal (*a.target, *b.target));
}

/* Declares @name, which may be empty, as a @type that is stored in @space (nullable). */
Code
hl_cuda_declare (Translator *self, const HlToken *at, Type type, Space *space, Code name)
{
  Code code;

  if (type.kind == KIND_ARRAY)
    return hl_cuda_declare (self, at, *type.target, space,
                            hl_cuda_write (self, at, type.length > 0 ? "$[@]" : "$[]", name,
                                           hl_cuda_print (self, "%" G_GINT64_FORMAT, type.length)));
  if (type.kind == KIND_POINTER)
    {
      if (space != NULL)
        hl_cuda_fail (
            self, at,
            _ ("Pointers to pointers and __shared__ pointers cannot be translated; use one "
               "flat array and an index"));
      return hl_cuda_declare (
          self, at, *type.target, type.space,
          hl_cuda_write (self, at, type.target->kind == KIND_ARRAY ? "(*$)" : "*$", name));
    }
  code = hl_cuda_write (self, at, "@ $", hl_cuda_type_name (self, type), name);
  if (type.is_volatile)
    code = hl_cuda_write (self, at, "volatile $", code);
  if (type.is_const)
    code = hl_cuda_write (self, at, "const $", code);
  if (space != NULL)
    {
      code = hl_cuda_write (self, at, "global $", code);
      code.first->space = space;
    }
  return code;
}

static gint64
wrap (Kind kind, gint64 number)
{
  const int bits = kind >= KIND_CHAR && kind <= KIND_UINT ? 8 << (kind - KIND_CHAR) / 2 : 0;
  const gint64 range = (gint64) 1 << bits;

  if (bits == 0)
    return kind == KIND_BOOL ? number != 0 : number;
  number &= range - 1;
  return !is_unsigned (kind) && number >= range / 2 ? number - range : number;
}

Value
hl_cuda_number (Translator *self, const HlToken *at, Kind kind, gint64 number)
{
  const char *suffix = kind == KIND_UINT    ? "u"
                       : kind == KIND_LONG  ? "l"
                       : kind == KIND_ULONG ? "ul"
                                            : "";
  const gint64 known = wrap (kind, number);
  const gboolean is_negative = known < 0 && kind != KIND_ULONG;
  const char *digits = hl_cuda_print (
      self, "%" G_GUINT64_FORMAT "%s",
      is_negative ? ~(guint64) known + (known != G_MININT) : (guint64) known, suffix);

  return (Value){ .type = TYPE (kind),
                  .code = hl_cuda_write (self, at,
                                         known == G_MININT && is_negative ? "(-@ - 1)"
                                         : is_negative                    ? "(-@)"
                                                                          : "@",
                                         digits),
                  .is_known = TRUE,
                  .known = known };
}

Value
hl_cuda_decay (Translator *self, Value value)
{
  if (value.type.kind == KIND_ARRAY)
    value.type = hl_cuda_derive (self, KIND_POINTER, *value.type.target, value.space);
  value.type.is_const = value.type.is_volatile = FALSE;
  value.space = NULL;
  return value;
}

Code
hl_cuda_operand (Translator *self, const HlToken *at, Value value)
{
  return value.is_compound ? hl_cuda_write (self, at, "($)", value.code) : value.code;
}

static void
check_conversion (Translator *self, const HlToken *at, Value value, Type type)
{
  const Type from = value.type;

  if (type.kind == KIND_POINTER && from.kind == KIND_POINTER)
    {
      unite (self, at, type.space, from.space);
      if ((type.target->width == 3 || from.target->width == 3) && !hl_cuda_type_equal (type, from))
        hl_cuda_fail (
            self, at,
            _ ("A “%s” is four elements wide in OpenCL, so this cast would miss; declare the "
               "buffer with the type that it is used as"),
            hl_cuda_type_name (self, type.target->width == 3 ? *type.target : *from.target));
    }
  else if (!hl_cuda_type_equal (type, from) && !(is_number (type) && is_number (from))
           && type.kind != KIND_VOID
           && !(type.kind == KIND_POINTER && value.is_known && value.known == 0)
           && !(type.kind == KIND_BOOL && from.kind == KIND_POINTER))
    hl_cuda_fail (self, at, _ ("A “%s” cannot become a “%s”"), hl_cuda_type_name (self, from),
                  hl_cuda_type_name (self, type));
}

/* CUDA turns a negative real into an unsigned 0, where C leaves it open. Pictures rely on it. */
static gboolean
saturates (const Translator *self, Type from, Type to)
{
  return is_real (from) && is_number (from) && is_unsigned (to.kind)
         && self->frame->function != NULL;
}

/* Makes @value a @type for any reader, as an overloaded function needs. */
Value
hl_cuda_cast (Translator *self, const HlToken *at, Value value, Type type)
{
  Value result = { .type = type,
                   .is_known = value.is_known && is_number (type) && !is_real (type),
                   .known = wrap (type.kind, value.known) };

  value = hl_cuda_decay (self, value);
  result.type.is_const = result.type.is_volatile = FALSE;
  check_conversion (self, at, value, type);
  if (hl_cuda_type_equal (type, value.type) && type.kind != KIND_POINTER)
    return value;
  if (saturates (self, value.type, type))
    result.code = hl_cuda_write (self, at,
                                 type.kind == KIND_ULONG    ? "convert_ulong_sat ($)"
                                 : type.kind == KIND_UINT   ? "convert_uint_sat ($)"
                                 : type.kind == KIND_USHORT ? "(ushort) convert_uint_sat ($)"
                                                            : "(uchar) convert_uint_sat ($)",
                                 value.code);
  else
    result.code =
        hl_cuda_write (self, at, "($) $", hl_cuda_declare (self, at, result.type, NULL, NO_CODE),
                       hl_cuda_operand (self, at, value));
  return result;
}

/* Makes @value fit to be assigned to a @type. */
Value
hl_cuda_convert (Translator *self, const HlToken *at, Value value, Type type)
{
  if (saturates (self, value.type, type))
    return hl_cuda_cast (self, at, value, type);
  value = hl_cuda_decay (self, value);
  check_conversion (self, at, value, type);
  value.is_known &= is_number (type) && !is_real (type);
  value.known = wrap (type.kind, value.known);
  value.type = type;
  return value;
}

Code
hl_cuda_address (Translator *self, const HlToken *at, Value value)
{
  if (value.is_component)
    hl_cuda_fail (self, at,
                  _ ("A vector's component has no address in OpenCL; copy it to a variable first"));
  else if (value.space == NULL)
    hl_cuda_fail (self, at, _ ("This has no address; copy it to a variable first"));
  return hl_cuda_write (self, at, "&$", hl_cuda_operand (self, at, value));
}
