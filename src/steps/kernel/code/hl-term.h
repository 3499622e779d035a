/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/code/hl-arithmetic.h"

/* A kernel and what it calls, as typed terms for the observer to run. Unlike HlSyntax, which has to
 * make sense of half-typed text, it is read only after a compiler has accepted the program, and it
 * is exact or fails. */

/* A value has at most this many scalars. Larger structs and arrays can only be in memory. */
#define HL_MAX_CELLS 256

typedef enum
{
  HL_FORM_VOID,
  HL_FORM_NUMBER,  /* a scalar or a vector; also an image or a sampler, which are ints */
  HL_FORM_POINTER, /* a ulong */
  HL_FORM_ARRAY,
  HL_FORM_STRUCT, /* or a union */
} HlForm;

/* Where one scalar of a value lies in memory. */
typedef struct
{
  guint offset;
  HlScalar scalar;
} HlLeaf;

typedef struct _HlDataType HlDataType;
typedef struct _HlMember HlMember;

struct _HlDataType
{
  HlForm form;
  HlScalar scalar; /* an array's is its elements' */
  gboolean is_bool, is_union;
  gsize size, alignment;
  guint n_cells; /* of a value; 0 if it can be none */
  const HlLeaf *leaves;
  const HlDataType *element; /* of a pointer or an array */
  gsize length;              /* of an array; 0 while unknown */
  const HlMember *members;
};

struct _HlMember
{
  const char *name;
  const HlDataType *type;
  gsize offset;
  const HlMember *next;
};

/* OpenCL C has no recursion, so each variable exists once for each work-item. */
typedef struct
{
  guint index;
  const HlToken *name; /* or where it is made, if the reader has made it up */
  const HlDataType *type;
  HlSpace space;
  gboolean is_in_memory;          /* it has an address */
  const struct _HlTerm *constant; /* its value, if it is declared const with one */
} HlVariable;

typedef struct _HlTerm HlTerm;
typedef struct _HlFunction HlFunction;

struct _HlFunction
{
  const HlToken *name;
  HlVariable **parameters;
  guint n_parameters;
  HlVariable *result;
  const HlTerm *body;
  gboolean compares_and_exchanges; /* so it may read a value that others change */

  /* For the reader */
  const HlToken *brace;
  HlFunction *overload;
  gboolean is_called;
};

/* The operands of each kind are named after it. */
typedef enum
{
  HL_TERM_CONSTANT,
  HL_TERM_VARIABLE,
  HL_TERM_ADDRESS, /* of its `variable` */
  HL_TERM_OFFSET,  /* pointer, long: moves by `scale` bytes each; below `limit` unless that is 0 */
  HL_TERM_DEREFERENCE, /* pointer */
  HL_TERM_SWIZZLE,     /* vector: its `picks` */
  HL_TERM_VECTOR,      /* the parts, side by side */
  HL_TERM_CONVERSION,  /* value; a scalar may become a vector */
  HL_TERM_OPERATION,   /* left, right */
  HL_TERM_MATHS,       /* one or two reals */
  HL_TERM_SUM,         /* vector */
  HL_TERM_SELECTION,   /* condition, if so, if not: for each component */
  HL_TERM_CHOICE,      /* the same, but only one of the two runs; with void, an `if` */
  HL_TERM_ASSIGNMENT,  /* target, value */
  HL_TERM_OLD_VALUE,   /* of the target of the assignment that it is the first operand in */
  HL_TERM_CALL,        /* the arguments */
  HL_TERM_ID,          /* dimension */
  HL_TERM_IMAGE_SIZE,  /* image */
  HL_TERM_IMAGE_READ,  /* image, sampler, coordinates */
  HL_TERM_IMAGE_WRITE, /* image, coordinates, colour */
  HL_TERM_ATOMIC,      /* pointer, value, and perhaps what the old value must equal */
  HL_TERM_BARRIER,     /* flags */
  HL_TERM_BLOCK,       /* any number; it yields the last, unless it is void */
  HL_TERM_DECLARATION, /* of its `variable`, which is then unset, or zero with `is_zeroed` */
  HL_TERM_LOOP,        /* condition, body, step */
  HL_TERM_SWITCH,      /* value, block */
  HL_TERM_CASE,        /* its `constant`; with `is_default`, any other */
  HL_TERM_GOTO,        /* forwards, to a `label` in a block around it */
  HL_TERM_LABEL,
  HL_TERM_BREAK,
  HL_TERM_CONTINUE,
  HL_TERM_RETURN, /* the assignment of the result, if there is one */
} HlTermKind;

typedef enum
{
  HL_ID_GLOBAL,
  HL_ID_LOCAL,
  HL_ID_GROUP,
  HL_ID_LOCAL_SIZE,
  HL_ID_GLOBAL_SIZE,
  HL_ID_DIMENSIONS,
} HlIdKind;

/* One of the two is set. */
typedef struct
{
  double (*of_one) (double);
  double (*of_two) (double, double);
} HlMaths;

/* An expression or a statement. */
struct _HlTerm
{
  HlTermKind kind;
  guint index; /* in the code's `terms` */
  const HlDataType *type;
  const HlToken *token; /* its place has no file if it is in Halation's own code */
  HlTerm **operands;
  guint n_operands;

  HlVariable *variable;
  union
  {
    HlCell constant;
    HlOperator operation;
    HlConversion conversion;
    HlMaths maths;
    HlIdKind id;
    guint label; /* counted from 0 */
    const HlFunction *function;
    guint8 picks[16];
    struct
    {
      gsize scale, limit;
    };
  };
  guint is_zeroed : 1;
  guint is_default : 1;
  guint is_unaligned : 1; /* a dereference by vload or vstore */
  guint is_compound : 1;  /* an assignment that has an old value in it */
  guint yields_old : 1;   /* one such as i++ */
  guint tests_last : 1;   /* a `do` loop */
};

typedef struct
{
  const HlFunction *kernel;
  GPtrArray *terms;     /* every one */
  GPtrArray *variables; /* likewise */
  GPtrArray *preamble;  /* the terms that set the variables at file scope */
  guint n_labels;
  gboolean is_from_cuda; /* so advice is in CUDA's words */

  /* Private */
  gpointer unit;
  GPtrArray *blocks;
} HlCode;
