/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "config.h"

#include "steps/kernel/code/hl-arithmetic.h"

#include <math.h>

/* The values of a whole type. Those of a ulong are kept in a gint64 bit for bit. */
typedef struct
{
  guint64 mask, sign;
  guint bits;
} Range;

static Range
get_range (HlScalar scalar)
{
  const guint bits = 8 * (guint) hl_scalar_get_size (scalar);

  return (Range){ G_MAXUINT64 >> (64 - bits), (guint64) hl_scalar_is_signed (scalar) << (bits - 1),
                  bits };
}

static inline gint64
wrap (Range range, guint64 value)
{
  return (gint64) (((value & range.mask) ^ range.sign) - range.sign);
}

static inline guint64
get_highest (Range range)
{
  return range.mask - range.sign;
}

static inline gboolean
is_less (Range range, guint64 x, guint64 y)
{
  return range.sign != 0 ? (gint64) x < (gint64) y : x < y;
}

static guint64
divide (Range range, guint64 x, guint64 y)
{
  if (y == 0)
    return 0;
  if (range.sign == 0)
    return x / y;
  return y == G_MAXUINT64 ? -x : (guint64) ((gint64) x / (gint64) y);
}

static guint64
add_saturated (Range range, guint64 x, guint64 y)
{
  const guint64 sum = (guint64) wrap (range, x + y);

  if (is_less (range, y, 0))
    return is_less (range, x, sum) ? -range.sign : sum;
  return is_less (range, sum, x) ? get_highest (range) : sum;
}

static guint64
subtract_saturated (Range range, guint64 x, guint64 y)
{
  const guint64 difference = (guint64) wrap (range, x - y);

  if (is_less (range, y, 0))
    return is_less (range, difference, x) ? get_highest (range) : difference;
  return is_less (range, x, difference) ? -range.sign : difference;
}

/* A case of a switch, with the loop inside it. */
#define EACH(name, Type, from, to, result)                                                         \
  case HL_OPERATOR_##name:                                                                         \
    for (gsize i = 0; i < count; i++)                                                              \
      {                                                                                            \
        G_GNUC_UNUSED const Type x = (Type) hl_cell_row_get (a, i).from;                           \
        const Type y = (Type) hl_cell_row_get (b, i).from;                                         \
                                                                                                   \
        results[i].to = (result);                                                                  \
      }                                                                                            \
    break

static void
operate_on_wholes (HlOperator operation,
                   Range range,
                   HlCellRow a,
                   HlCellRow b,
                   HlCell *results,
                   gsize count)
{
#define WHOLE(name, result) EACH (name, guint64, whole, whole, wrap (range, (guint64) (result)))
  switch (operation)
    {
      WHOLE (ADD, x + y);
      WHOLE (SUBTRACT, x - y);
      WHOLE (MULTIPLY, x * y);
      WHOLE (DIVIDE, divide (range, x, y));
      WHOLE (MIN, is_less (range, y, x) ? y : x);
      WHOLE (MAX, is_less (range, x, y) ? y : x);
      WHOLE (EXCHANGE, y);
      WHOLE (LESS, is_less (range, x, y));
      WHOLE (GREATER, is_less (range, y, x));
      WHOLE (AT_MOST, !is_less (range, y, x));
      WHOLE (AT_LEAST, !is_less (range, x, y));
      WHOLE (EQUAL, x == y);
      WHOLE (UNEQUAL, x != y);
      WHOLE (REMAINDER, y != 0 ? x - divide (range, x, y) * y : 0);
      WHOLE (AND, x & y);
      WHOLE (OR, x | y);
      WHOLE (XOR, x ^ y);
      WHOLE (SHIFT_LEFT, x << (y & (range.bits - 1)));
      WHOLE (SHIFT_RIGHT,
             is_less (range, x, 0) ? ~(~x >> (y & (range.bits - 1))) : x >> (y & (range.bits - 1)));
      WHOLE (ADD_SATURATED, add_saturated (range, x, y));
      WHOLE (SUBTRACT_SATURATED, subtract_saturated (range, x, y));
      WHOLE (DISTANCE, is_less (range, x, y) ? y - x : x - y);
    }
#undef WHOLE
}

/* A double has enough digits that rounding its result gives a float's, exactly. */
static inline double
narrow (gboolean is_float, double value)
{
  return is_float ? (double) (float) value : value;
}

static void
operate_on_reals (HlOperator operation,
                  gboolean is_float,
                  HlCellRow a,
                  HlCellRow b,
                  HlCell *results,
                  gsize count)
{
#define REAL(name, result) EACH (name, double, real, real, narrow (is_float, (result)))
#define TRUTH(name, result) EACH (name, double, real, whole, result)
  switch (operation)
    {
      REAL (ADD, x + y);
      REAL (SUBTRACT, x - y);
      REAL (MULTIPLY, x * y);
      REAL (DIVIDE, x / y);
      REAL (MIN, y < x || isnan (x) ? y : x);
      REAL (MAX, x < y || isnan (x) ? y : x);
      REAL (EXCHANGE, y);
      TRUTH (LESS, x < y);
      TRUTH (GREATER, x > y);
      TRUTH (AT_MOST, x <= y);
      TRUTH (AT_LEAST, x >= y);
      TRUTH (EQUAL, x == y);
      TRUTH (UNEQUAL, x != y);
    default:
      g_assert_not_reached ();
    }
#undef REAL
#undef TRUTH
}

void
hl_operate (HlOperator operation,
            HlScalar scalar,
            HlCellRow a,
            HlCellRow b,
            HlCell *results,
            gsize count)
{
  if (hl_scalar_is_real (scalar))
    operate_on_reals (operation, scalar == HL_SCALAR_FLOAT, a, b, results, count);
  else
    operate_on_wholes (operation, get_range (scalar), a, b, results, count);
}

static gboolean
convert_reals_to_wholes (const HlConversion *conversion,
                         const HlCell *cells,
                         HlCell *results,
                         gsize count)
{
  const Range range = get_range (conversion->to);
  const double lowest = -(double) range.sign, past = (double) get_highest (range) + 1;
  gboolean all_fit = TRUE;

  for (gsize i = 0; i < count; i++)
    {
      const double value =
          conversion->round != NULL ? conversion->round (cells[i].real) : cells[i].real;

      if ((value > lowest - 1 || value == lowest) && value < past)
        results[i].whole = value < 0 ? (gint64) value : (gint64) (guint64) value;
      else if (!conversion->saturates && fabs (value) < G_MAXINT32)
        {
          /* As most devices do it. */
          results[i].whole = wrap (range, (guint64) (gint64) value);
          all_fit = FALSE;
        }
      else
        {
          results[i].whole =
              isnan (value) ? 0 : (gint64) (value < 0 ? -range.sign : get_highest (range));
          all_fit &= conversion->saturates;
        }
    }
  return all_fit;
}

static void
convert_wholes (const HlConversion *conversion, const HlCell *cells, HlCell *results, gsize count)
{
  const Range range = get_range (conversion->to);
  const gboolean is_signed = hl_scalar_is_signed (conversion->from);

  for (gsize i = 0; i < count; i++)
    if (!conversion->saturates)
      results[i].whole = wrap (range, (guint64) cells[i].whole);
    else if (is_signed && cells[i].whole < 0)
      results[i].whole = MAX (cells[i].whole, (gint64) -range.sign);
    else
      results[i].whole = (gint64) MIN ((guint64) cells[i].whole, get_highest (range));
}

gboolean
hl_convert (const HlConversion *conversion, const HlCell *cells, HlCell *results, gsize count)
{
  const gboolean is_float = conversion->to == HL_SCALAR_FLOAT;
  const gboolean from_real = hl_scalar_is_real (conversion->from);

  if (!hl_scalar_is_real (conversion->to) && from_real)
    return convert_reals_to_wholes (conversion, cells, results, count);
  if (!hl_scalar_is_real (conversion->to))
    convert_wholes (conversion, cells, results, count);
  else
    for (gsize i = 0; i < count; i++)
      results[i].real = narrow (is_float, from_real ? cells[i].real
                                          : conversion->from == HL_SCALAR_ULONG
                                              ? (double) (guint64) cells[i].whole
                                              : (double) cells[i].whole);
  return TRUE;
}

#define SCALARS(X)                                                                                 \
  X (CHAR, gint8, whole)                                                                           \
  X (UCHAR, guint8, whole)                                                                         \
  X (SHORT, gint16, whole)                                                                         \
  X (USHORT, guint16, whole)                                                                       \
  X (INT, gint32, whole)                                                                           \
  X (UINT, guint32, whole)                                                                         \
  X (LONG, gint64, whole)                                                                          \
  X (ULONG, gint64, whole)                                                                         \
  X (FLOAT, float, real)                                                                           \
  X (DOUBLE, double, real)

HlCell
hl_cell_load (HlScalar scalar, const guint8 *bytes)
{
  switch (scalar)
    {
#define X(name, Type, field)                                                                       \
  case HL_SCALAR_##name:                                                                           \
    return (HlCell){ .field = *(Type *) memcpy (&(Type){ 0 }, bytes, sizeof (Type)) };
      SCALARS (X) /* NOLINT(bugprone-signed-char-misuse) */
#undef X
    }
  g_assert_not_reached ();
}

void
hl_cell_store (HlScalar scalar, guint8 *bytes, HlCell cell)
{
  switch (scalar)
    {
#define X(name, Type, field)                                                                       \
  case HL_SCALAR_##name:                                                                           \
    memcpy (bytes, &(Type){ (Type) cell.field }, sizeof (Type));                                   \
    break;
      SCALARS (X)
#undef X
    }
}
