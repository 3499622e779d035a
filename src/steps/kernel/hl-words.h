/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-plan.h"

/* The values that the `kernel` step's words take. Each reader fails with HL_ERROR_USAGE, and names
 * the word, @name, with a value that would do. */

/* A buffer or a table holds at most this many numbers. */
#define HL_MAX_NUMBERS (1 << 24)

/* What the letters W, H and C stand for. */
typedef struct
{
  HlSize size;
  guint channels;
} HlShape;

typedef struct
{
  guint dimensions;
  gsize sides[3]; /* 1 past `dimensions` */
} HlExtents;

/* Such as "WxH", "WHC", "2Wx2H", "W/2" or "256", of at most @max_dimensions. */
gboolean hl_words_read_extents (const char *name,
                                const char *text,
                                HlShape shape,
                                guint max_dimensions,
                                HlExtents *extents,
                                GError **error);

typedef struct
{
  GArray *numbers; /* of double */
  HlSize size;     /* as given, or a square if they make one, or else a row */
} HlTable;

/* Such as "1 2 1", "{1, 2, 1}", "1/9 1/9", "gaussian:7x7" or "box:3". Free the numbers. */
gboolean hl_words_read_table (const char *name, const char *text, HlTable *table, GError **error);

/* Such as "linear repeat normalized". */
gboolean
hl_words_read_sampler (const char *name, const char *text, HlSampler *sampler, GError **error);

typedef enum
{
  HL_REFERENCE_NONE, /* the text does not start with @ */
  HL_REFERENCE_INPUT,
  HL_REFERENCE_SOURCE,
  HL_REFERENCE_STEP,
  HL_REFERENCE_OUTPUT,
  HL_REFERENCE_BUFFER,
} HlReferenceKind;

typedef struct
{
  HlReferenceKind kind;
  int step;          /* counted from 1 */
  const char *name;  /* of a buffer; interned */
  const char *count; /* within the text, after the colon; NULL if the buffer is not made here */
} HlReference;

HlReference hl_words_read_reference (const char *text);
