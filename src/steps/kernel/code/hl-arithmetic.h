/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/source/hl-type.h"

/* OpenCL C's arithmetic, done for many work-items at once. */

/* One scalar of any type: a whole number is extended to 64 bits, and a float to a double. */
typedef union
{
  gint64 whole;
  double real;
} HlCell;

/* One scalar of each work-item. */
typedef struct
{
  const HlCell *cells;
  gsize step; /* 0 if all work-items share the first cell, and else 1 */
} HlCellRow;

typedef enum
{
  HL_OPERATOR_ADD,
  HL_OPERATOR_SUBTRACT,
  HL_OPERATOR_MULTIPLY,
  HL_OPERATOR_DIVIDE,
  HL_OPERATOR_MIN,
  HL_OPERATOR_MAX,
  HL_OPERATOR_EXCHANGE, /* the second operand */

  /* These give a whole 0 or 1 */
  HL_OPERATOR_LESS,
  HL_OPERATOR_GREATER,
  HL_OPERATOR_AT_MOST,
  HL_OPERATOR_AT_LEAST,
  HL_OPERATOR_EQUAL,
  HL_OPERATOR_UNEQUAL,

  /* These take only whole numbers */
  HL_OPERATOR_REMAINDER,
  HL_OPERATOR_AND,
  HL_OPERATOR_OR,
  HL_OPERATOR_XOR,
  HL_OPERATOR_SHIFT_LEFT,
  HL_OPERATOR_SHIFT_RIGHT,
  HL_OPERATOR_ADD_SATURATED,
  HL_OPERATOR_SUBTRACT_SATURATED,
  HL_OPERATOR_DISTANCE,
} HlOperator;

static inline gboolean
hl_operator_compares (HlOperator self)
{
  return self >= HL_OPERATOR_LESS && self <= HL_OPERATOR_UNEQUAL;
}

static inline gboolean
hl_scalar_is_signed (HlScalar self)
{
  return self == HL_SCALAR_CHAR || self == HL_SCALAR_SHORT || self == HL_SCALAR_INT
         || self == HL_SCALAR_LONG;
}

static inline HlCell
hl_cell_row_get (HlCellRow self, gsize lane)
{
  return self.cells[lane * self.step];
}

/* Both operands are of the type @scalar. A whole number divided by 0 gives 0. */
void hl_operate (HlOperator operation,
                 HlScalar scalar,
                 HlCellRow a,
                 HlCellRow b,
                 HlCell *results,
                 gsize count);

typedef struct
{
  HlScalar from, to;
  gboolean saturates;
  double (*round) (double); /* from a real to a whole number; NULL for towards zero */
} HlConversion;

/* Returns FALSE if some real was beyond the whole type, where C leaves the result undefined. */
gboolean
hl_convert (const HlConversion *conversion, const HlCell *cells, HlCell *results, gsize count);

/* A scalar in memory, at any alignment. */
HlCell hl_cell_load (HlScalar scalar, const guint8 *bytes);
void hl_cell_store (HlScalar scalar, guint8 *bytes, HlCell cell);
