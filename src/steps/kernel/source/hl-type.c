/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/source/hl-type.h"

#include <float.h>
#include <math.h>

/* The largest doubles that a cast to 64 bits takes. */
#define MAX_LONG 0x1.fffffffffffffp62
#define MAX_ULONG 0x1.fffffffffffffp63

#define SCALARS(X)                                                                                 \
  X (CHAR, "char", gint8, G_MININT8, G_MAXINT8)                                                    \
  X (UCHAR, "uchar", guint8, 0, G_MAXUINT8)                                                        \
  X (SHORT, "short", gint16, G_MININT16, G_MAXINT16)                                               \
  X (USHORT, "ushort", guint16, 0, G_MAXUINT16)                                                    \
  X (INT, "int", gint32, G_MININT32, G_MAXINT32)                                                   \
  X (UINT, "uint", guint32, 0, G_MAXUINT32)                                                        \
  X (LONG, "long", gint64, -MAX_LONG, MAX_LONG)                                                    \
  X (ULONG, "ulong", guint64, 0, MAX_ULONG)                                                        \
  X (FLOAT, "float", float, -FLT_MAX, FLT_MAX)                                                     \
  X (DOUBLE, "double", double, -DBL_MAX, DBL_MAX)

static const struct
{
  const char *name;
  gsize size;
  double min, max;
} scalars[] = {
#define X(id, name, c_type, min, max) [HL_SCALAR_##id] = { name, sizeof (c_type), min, max },
  SCALARS (X)
#undef X
};

gsize
hl_scalar_get_size (HlScalar self)
{
  return scalars[self].size;
}

const char *
hl_scalar_get_name (HlScalar self)
{
  return scalars[self].name;
}

gboolean
hl_scalar_holds (HlScalar self, double value)
{
  return value >= scalars[self].min && value <= scalars[self].max
         && (hl_scalar_is_real (self) || value == floor (value));
}

double
hl_scalar_load (HlScalar self, const void *array, gsize index)
{
  switch (self)
    {
#define X(id, name, c_type, min, max)                                                              \
  case HL_SCALAR_##id:                                                                             \
    return (double) ((const c_type *) array)[index];
      SCALARS (X)
#undef X
    }
  g_assert_not_reached ();
}

void
hl_scalar_store (HlScalar self, void *array, gsize index, double value)
{
  switch (self)
    {
#define X(id, name, c_type, min, max)                                                              \
  case HL_SCALAR_##id:                                                                             \
    ((c_type *) array)[index] = (c_type) value;                                                    \
    break;
      SCALARS (X)
#undef X
    }
}

/* The width that @suffix gives a scalar's name, or 0. */
static guint
read_width (const char *suffix)
{
  static const char *const widths[] = {
    [1] = "", [2] = "2", [3] = "3", [4] = "4", [8] = "8", [16] = "16"
  };

  for (guint width = 1; width < G_N_ELEMENTS (widths); width++)
    if (g_strcmp0 (suffix, widths[width]) == 0)
      return width;
  return 0;
}

static gboolean
set_number (HlType *type, HlScalar scalar, guint width)
{
  type->kind = HL_TYPE_NUMBER;
  type->scalar = scalar;
  type->width = width;
  type->stride = width == 3 ? 4 : width;
  return TRUE;
}

gboolean
hl_type_from_name (const HlToken *token, HlType *type)
{
  const char *text = token->text;
  guint width;

  for (HlScalar scalar = 0; scalar < G_N_ELEMENTS (scalars); scalar++)
    if (g_str_has_prefix (text, scalars[scalar].name)
        && (width = read_width (text + strlen (scalars[scalar].name))) > 0)
      return set_number (type, scalar, width);
  if (hl_token_is_among (token, "size_t uintptr_t"))
    return set_number (type, HL_SCALAR_ULONG, 1);
  if (hl_token_is_among (token, "ptrdiff_t intptr_t"))
    return set_number (type, HL_SCALAR_LONG, 1);
  if (hl_token_equals (token, "bool"))
    return set_number (type, HL_SCALAR_UCHAR, 1);

  if (hl_token_equals (token, "image2d_t"))
    type->kind = HL_TYPE_IMAGE;
  else if (hl_token_equals (token, "sampler_t"))
    type->kind = HL_TYPE_SAMPLER;
  else if (hl_token_equals (token, "__auto_type"))
    type->kind = HL_TYPE_AUTO;
  else
    return (g_str_has_prefix (text, "half") && read_width (text + strlen ("half")) > 0)
           || hl_token_is_among (token, "void event_t image1d_t image1d_array_t image1d_buffer_t "
                                        "image2d_array_t image3d_t cl_mem_fence_flags");
  return TRUE;
}
