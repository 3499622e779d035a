/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-error.h"

typedef enum
{
  HL_PARAM_REAL,
  HL_PARAM_INTEGER,
  HL_PARAM_CHOICE, /* the value is an index into `choices`; the first is the default */
  HL_PARAM_SIZE,
  HL_PARAM_TEXT, /* that the step makes sense of; "" by default. `choices` may list its forms */
  HL_PARAM_FILE, /* read when the recipe is, and kept with the step; `max` is its limit in MiB */
} HlParamKind;

typedef enum
{
  HL_PARAM_MAIN = 1 << 0,      /* the slider that a newcomer sees first, and a presentation shows */
  HL_PARAM_LENGTH = 1 << 1,    /* in pixels, so it shrinks with a reduced preview */
  HL_PARAM_UNBOUNDED = 1 << 2, /* any finite value is allowed; min and max are only the slider's */
  HL_PARAM_OPTIONAL = 1 << 3,  /* 0 stands for "not given", and is not printed */
  HL_PARAM_LUMINANCE = 1 << 4, /* pixels pass where 299R + 587G + 114B > 1000 × this */
  HL_PARAM_PEAK = 1 << 5,      /* pixels pass where their largest channel is above this */
  HL_PARAM_GRID = 1 << 6,      /* a grid over the picture helps to set it */
  HL_PARAM_LOGARITHMIC = 1 << 7, /* small values deserve most of the slider */
  HL_PARAM_TRANSIENT = 1 << 8,   /* it cannot change the result, so no recipe holds it */
  HL_PARAM_BINDING = 1 << 9,     /* it corrects one of the step's guesses, and gets no slider */
  HL_PARAM_DECLARES = 1 << 10,   /* the step's parameters, inputs or stages depend on it */
  HL_PARAM_TRUTH = 1 << 11,      /* "false" and "true" stand for 0 and 1 */
} HlParamFlags;

typedef struct
{
  const char *name;
  const char *label; /* to be translated */
} HlChoice;

/* Labels and units are marked for translation; whoever shows them calls gettext. */
typedef struct
{
  const char *name;
  const char *label;       /* beside its step's title: "Threshold" */
  const char *description; /* on its own, as an accessible label: "Bloom threshold" */
  const char *unit;        /* or NULL */
  HlParamKind kind;
  guint flags; /* of HlParamFlags */
  double min, max, initial;
  int digits;              /* decimals worth showing */
  const HlChoice *choices; /* ends with a NULL name */
} HlParam;

/* Whether its value is one number, which a slider or a list can set. The functions below are for
 * those. */
static inline gboolean
hl_param_is_scalar (const HlParam *self)
{
  return self->kind <= HL_PARAM_CHOICE && !(self->flags & HL_PARAM_BINDING);
}

guint hl_param_count_choices (const HlParam *self);

/* Fails with HL_ERROR_USAGE, naming the valid range or the nearest choice. */
gboolean hl_param_parse (const HlParam *self, const char *text, double *value, GError **error);

/* @value as hl_param_parse() reads it, in any locale. */
char *hl_param_format (const HlParam *self, double value);

/* The valid values for help texts: "0..255" or "same|expand|crop". */
char *hl_param_describe_range (const HlParam *self);

/* Reads a setting that belongs to no step, and refuses it in the same words. A NULL @text leaves
 * @value as it is. */
gboolean hl_param_parse_int (const char *name,
                             const char *text,
                             int min,
                             int max,
                             int *value,
                             GError **error);
