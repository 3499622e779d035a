/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/source/hl-token.h"

typedef enum
{
  HL_SCALAR_CHAR,
  HL_SCALAR_UCHAR,
  HL_SCALAR_SHORT,
  HL_SCALAR_USHORT,
  HL_SCALAR_INT,
  HL_SCALAR_UINT,
  HL_SCALAR_LONG,
  HL_SCALAR_ULONG,
  HL_SCALAR_FLOAT,
  HL_SCALAR_DOUBLE,
} HlScalar;

typedef enum
{
  HL_TYPE_OTHER,  /* void, half, a mixed struct, or whatever else Halation cannot fill */
  HL_TYPE_NUMBER, /* a scalar, a vector, or a struct of equal scalars */
  HL_TYPE_IMAGE,  /* image2d_t */
  HL_TYPE_SAMPLER,
  HL_TYPE_AUTO,
} HlTypeKind;

typedef enum
{
  HL_SPACE_PRIVATE,
  HL_SPACE_GLOBAL,
  HL_SPACE_CONSTANT,
  HL_SPACE_LOCAL,
} HlSpace;

#define HL_MAX_INDIRECTIONS 7

/* As much of a type as it takes to bind an argument and to follow a pointer. */
typedef struct
{
  /* What is left after every pointer and array */
  HlTypeKind kind;
  HlScalar scalar;
  guint width;  /* the scalars that count */
  guint stride; /* and those that it takes room for: 4 for a vector of 3 */
  HlSpace space;
  gboolean is_const, is_write_only;
  const HlToken *name;

  /* 'P' for each pointer and 'A' for each array, from the outside in: "AP" for `int *a[2]`. */
  char shape[HL_MAX_INDIRECTIONS + 1];
  gint64 lengths[2]; /* of the first two pairs of brackets; 0 where unknown */
} HlType;

/* Whether @token names one of OpenCL's own types. If so, it fills in what the name says. */
gboolean hl_type_from_name (const HlToken *token, HlType *type);

gsize hl_scalar_get_size (HlScalar self);
const char *hl_scalar_get_name (HlScalar self);

static inline gboolean
hl_scalar_is_real (HlScalar self)
{
  return self >= HL_SCALAR_FLOAT;
}

/* Whether @value is one of the type's: whole, and within its range. */
gboolean hl_scalar_holds (HlScalar self, double value);

/* The scalar at @index of an array. A value that is stored must be one that the type holds. */
double hl_scalar_load (HlScalar self, const void *array, gsize index);
void hl_scalar_store (HlScalar self, void *array, gsize index, double value);

/* The bytes of one element. */
static inline gsize
hl_type_get_size (const HlType *self)
{
  return self->stride * hl_scalar_get_size (self->scalar);
}
