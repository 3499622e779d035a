/* SPDX-License-Identifier: GPL-3.0-or-later */

/* CUDA's own variables and functions, and those of helper_math.h. Every argument is cast to the
 * type that C++ would choose, so that OpenCL C has one overload to take. */

#include "config.h"

#include "steps/kernel/cuda/hl-cuda-private.h"

#include <glib/gi18n-lib.h>

#define REAL_1                                                                                     \
  "acos acosh asin asinh atan atanh cbrt ceil cos cosh cospi erf erfc exp exp10 exp2 expm1 fabs "  \
  "floor lgamma log log10 log1p log2 logb rint round rsqrt sin sinh sinpi sqrt tan tanh tgamma "   \
  "trunc isnan isinf isfinite signbit"
#define REAL_2 "atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder"

/* The types are letters: the result's, then each argument's. */
static const struct
{
  const char *names, *types, *pattern;
} fixed[] = {
  { "__syncthreads", "v", BARRIER },
  { "this_thread_block", "i", "0" },
  { "sync", "vi", BARRIER },
  { "__threadfence __threadfence_block", "v",
    "mem_fence (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)" },
  { "__saturatef saturate", "ff", "fmin (fmax ($, (float) 0), (float) 1)" },
  { "__fdividef fdividef __fdiv_rn", "fff", "(($) / ($))" },
  { "__fadd_rn", "fff", "(($) + ($))" },
  { "__fsub_rn", "fff", "(($) - ($))" },
  { "__fmul_rn", "fff", "(($) * ($))" },
  { "__fmaf_rn", "ffff", "fma ($, $, $)" },
  { "__frcp_rn", "ff", "(1 / ($))" },
  { "__fsqrt_rn", "ff", "sqrt ($)" },
  { "nearbyintf", "ff", "rint ($)" },
  { "ldexpf scalbnf", "ffi", "ldexp ($, $)" },
  { "lroundf lround llroundf llround", "ld", "convert_long_sat (round ($))" },
  { "lrintf lrint llrintf llrint", "ld", "convert_long_sat_rte ($)" },
  { "__float2int_rn", "if", "convert_int_sat_rte ($)" },
  { "__float2int_rz", "if", "convert_int_sat ($)" },
  { "__float2int_rd", "if", "convert_int_sat_rtn ($)" },
  { "__float2int_ru", "if", "convert_int_sat_rtp ($)" },
  { "__float2uint_rn", "uf", "convert_uint_sat_rte ($)" },
  { "__float2uint_rz __float2uint_rd", "uf", "convert_uint_sat ($)" },
  { "__float2uint_ru", "uf", "convert_uint_sat_rtp ($)" },
  { "__double2int_rn", "id", "convert_int_sat_rte ($)" },
  { "__int2float_rn", "fi", "convert_float ($)" },
  { "__uint2float_rn", "fu", "convert_float ($)" },
  { "__float_as_int", "if", "as_int ($)" },
  { "__float_as_uint", "uf", "as_uint ($)" },
  { "__int_as_float", "fi", "as_float ($)" },
  { "__uint_as_float", "fu", "as_float ($)" },
  { "__mul24", "iii", "mul24 ($, $)" },
  { "__umul24", "uuu", "mul24 ($, $)" },
  { "__mulhi", "iii", "mul_hi ($, $)" },
  { "__umulhi", "uuu", "mul_hi ($, $)" },
  { "umin", "uuu", "min ($, $)" },
  { "umax", "uuu", "max ($, $)" },
  { "__sad", "uiiu", "(abs_diff ($, $) + ($))" },
  { "__usad", "uuuu", "(abs_diff ($, $) + ($))" },
  { "__popc", "iu", "(int) popcount ($)" },
  { "__clz", "ii", "clz ($)" },
};

static const struct
{
  const char *names;
  Kind kind;
} constants[] = {
  { "M_PI M_PI_2 M_PI_4 M_1_PI M_2_PI M_E M_SQRT2 M_SQRT1_2 M_LN2 M_LN10 M_LOG2E DBL_MAX DBL_MIN "
    "DBL_EPSILON",
    KIND_DOUBLE },
  { "FLT_MAX FLT_MIN FLT_EPSILON INFINITY NAN HUGE_VALF", KIND_FLOAT },
  { "LONG_MAX LONG_MIN", KIND_LONG },
};

static const struct
{
  const char *names;
  Kind kind;
  gint64 value;
} numbers[] = {
  { "true", KIND_BOOL, 1 },
  { "false", KIND_BOOL, 0 },
  { "NULL nullptr", KIND_INT, 0 },
  { "warpSize", KIND_INT, 32 },
  { "UCHAR_MAX UINT8_MAX", KIND_INT, G_MAXUINT8 },
  { "CHAR_MAX SCHAR_MAX INT8_MAX", KIND_INT, G_MAXINT8 },
  { "USHRT_MAX UINT16_MAX", KIND_INT, G_MAXUINT16 },
  { "SHRT_MAX INT16_MAX", KIND_INT, G_MAXINT16 },
  { "SHRT_MIN INT16_MIN", KIND_INT, G_MININT16 },
  { "INT_MAX INT32_MAX", KIND_INT, G_MAXINT32 },
  { "INT_MIN INT32_MIN", KIND_INT, G_MININT32 },
  { "UINT_MAX UINT32_MAX", KIND_UINT, G_MAXUINT32 },
};

Value
hl_cuda_read_builtin_variable (Translator *self, const HlToken *name)
{
  static const char *const indices[][2] = { { "threadIdx", "get_local_id" },
                                            { "blockIdx", "get_group_id" },
                                            { "blockDim", "get_local_size" },
                                            { "gridDim", "get_num_groups" } };

  for (gsize i = 0; i < G_N_ELEMENTS (indices); i++)
    if (hl_token_equals (name, indices[i][0]))
      {
        const char *function = indices[i][1];

        if (!hl_cuda_sees (self, ".") || !hl_token_is_among (self->at + 1, "x y z"))
          return (Value){ .type = { .kind = KIND_UINT, .width = 3 },
                          .code = hl_cuda_write (
                              self, name, "((uint3) ((uint) @ (0), (uint) @ (1), (uint) @ (2)))",
                              function, function, function) };
        hl_cuda_next (self);
        return (Value){ .type = TYPE (KIND_UINT),
                        .code = hl_cuda_write (
                            self, name, "(uint) @ (@)", function,
                            hl_cuda_print (self, "%d", *hl_cuda_next (self)->text - 'x')) };
      }
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    if (hl_token_is_among (name, numbers[i].names))
      return hl_cuda_number (self, name, numbers[i].kind, numbers[i].value);
  for (gsize i = 0; i < G_N_ELEMENTS (constants); i++)
    if (hl_token_is_among (name, constants[i].names))
      return (Value){ .type = TYPE (constants[i].kind),
                      .code = hl_cuda_write (self, name, "@", name->text) };
  hl_cuda_fail_unknown (self, name);
  return NO_VALUE;
}

static Value
fail_arguments (Translator *self, const HlToken *name)
{
  hl_cuda_fail (self, name, _ ("“%s” does not take these arguments"), name->text);
  return NO_VALUE;
}

/* With helper_math.h's forms: one number for all, a longer or shorter vector, another type's. */
Value
hl_cuda_make_vector (Translator *self, const HlToken *at, Type type, const Arguments *arguments)
{
  Code list = NO_CODE;
  int count = 0;

  for (guint i = 0; i < arguments->count; i++)
    {
      Value value = arguments->values[i];
      const Type part = { .kind = type.kind, .width = MIN (value.type.width, type.width) };

      if (value.type.width > type.width)
        value.code = hl_cuda_write (self, at, "($).@", value.code, type.width == 2 ? "xy" : "xyz");
      if (part.width == 0)
        value = hl_cuda_cast (self, at, value, part);
      else if (value.type.kind != type.kind)
        value.code = hl_cuda_write (
            self, at, "@ ($)", hl_cuda_print (self, "convert_%s", hl_cuda_type_name (self, part)),
            value.code);
      list = hl_cuda_list (self, list, value.code);
      count += MAX (part.width, 1);
    }
  if (arguments->count == 1 && count > 1 && count == type.width - 1)
    list = hl_cuda_list (
        self, list, hl_cuda_write (self, at, "(@) 0", hl_cuda_type_name (self, TYPE (type.kind))));
  else if (count != type.width && count != 1)
    return fail_arguments (self, at);
  type.is_const = FALSE;
  return (Value){ .type = type,
                  .code =
                      hl_cuda_write (self, at, "((@) ($))", hl_cuda_type_name (self, type), list) };
}

/* As hl_cuda_cast(), and a number fills a vector. */
static Code
cast_exactly (Translator *self, const HlToken *at, Value value, Type type)
{
  if (type.width > 0 && value.type.width == 0)
    return hl_cuda_make_vector (self, at, type, &(Arguments){ &value, 1, NULL }).code;
  return hl_cuda_cast (self, at, value, type).code;
}

static Value
call_fixed (Translator *self, const HlToken *name, gsize index, const Arguments *arguments)
{
  static const char letters[] = "v.....iul.fd";
  const char *types = fixed[index].types;
  Code codes[3] = { NO_CODE, NO_CODE, NO_CODE };

  if (arguments->count != strlen (types) - 1)
    return fail_arguments (self, name);
  for (guint i = 0; i < arguments->count; i++)
    codes[i] = cast_exactly (self, name, arguments->values[i],
                             TYPE ((Kind) (strchr (letters, types[i + 1]) - letters)));
  return (Value){ .type = TYPE ((Kind) (strchr (letters, *types) - letters)),
                  .code = hl_cuda_write (self, name, fixed[index].pattern, codes[0], codes[1],
                                         codes[2]) };
}

/* The first vector's type, or else the highest rank. For @needs_real a whole number is a double. */
static Type
find_common_type (const Arguments *arguments, gboolean needs_real)
{
  Kind kind = KIND_INT;

  for (guint i = 0; i < arguments->count; i++)
    {
      const Type type = arguments->values[i].type;

      if (type.width > 0)
        return (Type){ .kind = type.kind, .width = type.width };
      if (is_number (type))
        kind = hl_cuda_common_kind (kind, needs_real && !is_real (type) ? KIND_DOUBLE : type.kind);
    }
  return TYPE (kind);
}

static Value
call_with_type (Translator *self,
                const HlToken *name,
                const char *function,
                guint count,
                Type type,
                const Arguments *arguments)
{
  Code list = NO_CODE;

  if (arguments->count != count)
    return fail_arguments (self, name);
  for (guint i = 0; i < count; i++)
    list = hl_cuda_list (self, list, cast_exactly (self, name, arguments->values[i], type));
  return (Value){ .type = type, .code = hl_cuda_write (self, name, "@ ($)", function, list) };
}

static guint
count_real_arguments (const char *function)
{
  const HlToken token = { .text = function };

  return hl_token_is_among (&token, REAL_1)   ? 1
         : hl_token_is_among (&token, REAL_2) ? 2
         : hl_token_equals (&token, "fma")    ? 3
                                              : 0;
}

/* Whether CUDA has overloads of its own under this name. */
gboolean
hl_cuda_is_maths (const HlToken *name)
{
  return count_real_arguments (name->text) > 0
         || hl_token_is_among (name, "min max abs fminf fmaxf floorf fmodf");
}

/* sqrt, sqrtf and __sqrtf. */
static gboolean
call_real (Translator *self, const HlToken *name, const Arguments *arguments, Value *result)
{
  const char *function = name->text + (g_str_has_prefix (name->text, "__") ? 2 : 0);
  Type type = find_common_type (arguments, TRUE);

  if (count_real_arguments (function) == 0 && g_str_has_suffix (function, "f"))
    {
      function = hl_cuda_print (self, "%.*s", (int) strlen (function) - 1, function);
      type.kind = KIND_FLOAT;
    }
  if (count_real_arguments (function) == 0)
    return FALSE;

  *result = call_with_type (self, name, function, count_real_arguments (function), type, arguments);
  if (g_str_has_prefix (function, "is") || strcmp (function, "signbit") == 0)
    result->type = TYPE (KIND_INT);
  return TRUE;
}

static Value
call_generic (Translator *self, const HlToken *name, const Arguments *arguments)
{
  Type type = arguments->explicit != NULL && arguments->explicit->role == ROLE_TYPE
                  ? arguments->explicit->type
                  : find_common_type (arguments, FALSE);
  Value value;

  if (hl_token_is_among (name, "min max"))
    return call_with_type (self, name,
                           is_real (type) ? hl_cuda_print (self, "f%s", name->text) : name->text, 2,
                           type, arguments);
  if (hl_token_equals (name, "clamp"))
    return call_with_type (self, name, "clamp", 3, type, arguments);
  if (hl_token_is_among (name, "abs labs llabs"))
    {
      /* OpenCL's yields an unsigned number. */
      value = call_with_type (self, name, is_real (type) ? "fabs" : "abs", 1, type, arguments);
      if (!is_real (type))
        value.code = hl_cuda_write (self, name, "@ ($)",
                                    hl_cuda_print (self, "as_%s", hl_cuda_type_name (self, type)),
                                    value.code);
      return value;
    }
  type.kind = KIND_FLOAT;
  value = call_with_type (self, name, hl_token_equals (name, "lerp") ? "mix" : name->text,
                          hl_token_is_among (name, "lerp smoothstep") ? 3
                          : hl_token_is_among (name, "dot cross")     ? 2
                                                                      : 1,
                          type, arguments);
  if (hl_token_is_among (name, "dot length"))
    value.type.width = 0;
  return value;
}

static Value
call_atomic (Translator *self, const HlToken *name, const Arguments *arguments)
{
  const gsize length = strcspn (name->text, "_") - strlen ("atomic");
  g_autofree char *operation = g_ascii_strdown (name->text + strlen ("atomic"), (gssize) length);
  const HlToken word = { .text = operation };
  const char *stem = strcmp (operation, "exch") == 0  ? "xchg"
                     : strcmp (operation, "cas") == 0 ? "cmpxchg"
                                                      : operation;
  const char *prefix = "atomic_";
  Code list;
  Type type;

  if (!hl_token_is_among (&word, "add sub exch min max inc dec cas and or xor"))
    hl_cuda_fail_unknown (self, name);
  if (arguments->count != (hl_token_equals (&word, "cas") ? 3 : 2)
      || !is_address (arguments->values[0].type))
    return fail_arguments (self, name);
  hl_cuda_check_writable (self, name, hl_cuda_decay (self, arguments->values[0]).type.space);
  type = *arguments->values[0].type.target;
  type.is_volatile = FALSE;
  if (type.kind == KIND_FLOAT && hl_token_equals (&word, "add"))
    stem = "add_float";
  else if (type.kind == KIND_UINT && hl_token_is_among (&word, "inc dec"))
    stem = *operation == 'i' ? "inc_wrapping" : "dec_wrapping";
  else if (type.kind == KIND_LONG || type.kind == KIND_ULONG)
    prefix = "atom_";
  else if (type.kind != KIND_INT && type.kind != KIND_UINT
           && !(type.kind == KIND_FLOAT && hl_token_equals (&word, "exch")))
    hl_cuda_fail (self, name,
                  _ ("“%s” cannot be translated for a “%s”; use int, unsigned int or float"),
                  name->text, hl_cuda_type_name (self, type));
  list = arguments->values[0].code;
  for (guint i = 1; i < arguments->count; i++)
    list = hl_cuda_list (self, list, cast_exactly (self, name, arguments->values[i], type));
  return (Value){ .type = type,
                  .code = hl_cuda_write (self, name, "@ ($)",
                                         hl_cuda_print (self, "%s%s", prefix, stem), list) };
}

static Value
call_tex2d (Translator *self, const HlToken *name, const Arguments *arguments)
{
  const Value *texture = arguments->values;
  const Type *texel;
  Code code;

  if (arguments->count != 3 || texture->type.kind != KIND_TEXTURE)
    return fail_arguments (self, name);
  texel = arguments->explicit != NULL ? &arguments->explicit->type : texture->type.target;
  if (texel == NULL || texel->kind < KIND_CHAR || texel->kind > KIND_FLOAT || texel->width == 3)
    return fail_arguments (self, name);
  code = hl_cuda_make_vector (self, name, (Type){ .kind = KIND_FLOAT, .width = 2 },
                              &(Arguments){ arguments->values + 1, 2, NULL })
             .code;
  code = hl_cuda_write (self, name, "@ ($, @, $)",
                        texel->kind == KIND_FLOAT ? "read_imagef" : "read_imageui", texture->code,
                        hl_cuda_print (self, "%s__mode", texture->code.first->token.text), code);
  if (texel->width < 4)
    code = hl_cuda_write (self, name, "$.@", code, texel->width == 2 ? "xy" : "x");
  if (texel->kind != KIND_FLOAT && texel->kind != KIND_UINT)
    code =
        hl_cuda_write (self, name, "@ ($)",
                       hl_cuda_print (self, "convert_%s", hl_cuda_type_name (self, *texel)), code);
  return (Value){ .type = *texel, .code = code };
}

Value
hl_cuda_call_builtin (Translator *self, const HlToken *name, const Arguments *arguments)
{
  const Item *item = g_hash_table_lookup (self->items, name->text);
  Value value = NO_VALUE;
  Type type;

  for (gsize i = 0; i < G_N_ELEMENTS (fixed); i++)
    if (hl_token_is_among (name, fixed[i].names))
      return call_fixed (self, name, i, arguments);
  if (call_real (self, name, arguments, &value))
    return value;
  if (hl_token_is_among (name,
                         "min max clamp abs labs llabs lerp smoothstep dot cross length normalize"))
    return call_generic (self, name, arguments);
  if (g_str_has_prefix (name->text, "make_")
      && hl_cuda_type_from_name (name->text + strlen ("make_"), &type) && type.width > 0)
    return hl_cuda_make_vector (self, name, type, arguments);
  if (g_str_has_prefix (name->text, "atomic"))
    return call_atomic (self, name, arguments);
  if (hl_token_equals (name, "tex2D"))
    return call_tex2d (self, name, arguments);
  if (hl_token_equals (name, "__ldg") && arguments->count == 1)
    {
      value = arguments->values[0];
      value.code = hl_cuda_operand (self, name, value);
      value = hl_cuda_apply_unary (self, &(HlToken){ HL_TOKEN_KIND_PUNCTUATION, "*", name->place },
                                   value);
      value.code = hl_cuda_write (self, name, "($)", value.code);
    }
  else if (hl_token_is_among (name, "sincosf __sincosf") && arguments->count == 3)
    value.code =
        hl_cuda_write (self, name, "(void) (*($) = sincos ($, $))", arguments->values[1].code,
                       cast_exactly (self, name, arguments->values[0], TYPE (KIND_FLOAT)),
                       arguments->values[2].code);
  else if (hl_token_equals (name, "printf"))
    {
      for (guint i = 0; i < arguments->count; i++)
        value.code = hl_cuda_list (self, value.code, arguments->values[i].code);
      value.code = hl_cuda_write (self, name, "printf ($)", value.code);
    }
  else if (item != NULL && !item->is_on_device)
    hl_cuda_fail (self, name, _ ("“%s” is the host's function; mark it __device__"), name->text);
  else if (item != NULL && item->body == NULL && item->next == NULL)
    hl_cuda_fail (self, name, _ ("“%s” has no body here; copy it into this file"), name->text);
  else if (item != NULL)
    fail_arguments (self, name);
  else
    hl_cuda_fail_unknown (self, name);
  return value;
}
