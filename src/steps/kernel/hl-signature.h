/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-step.h"
#include "steps/kernel/hl-clues.h"
#include "steps/kernel/hl-names.h"
#include "steps/kernel/hl-user-file.h"
#include "steps/kernel/hl-words.h"

/* The `kernel` step's own parameters, in their order. */
typedef enum
{
  HL_KERNEL_FILE,
  HL_KERNEL_ENTRY_POINT,
  HL_KERNEL_INPUT_LAYOUT,
  HL_KERNEL_OUTPUT_LAYOUT,
  HL_KERNEL_OUTPUT_SIZE,
  HL_KERNEL_GLOBAL_SIZE,
  HL_KERNEL_OUTPUT_ALPHA,
  HL_KERNEL_FULL_SCALE,
} HlKernelParam;

typedef enum
{
  HL_ALPHA_AUTO,
  HL_ALPHA_KEEP,
  HL_ALPHA_OPAQUE,
} HlAlphaMode;

/* What Halation, as the host, makes of an argument. */
typedef enum
{
  HL_ROLE_SLIDER,
  HL_ROLE_VECTOR,
  HL_ROLE_MEASURE, /* one of a picture's sizes */
  HL_ROLE_SAMPLER,
  HL_ROLE_LOCAL,
  HL_ROLE_TABLE,
  HL_ROLE_BUFFER, /* one with a name, which outlasts the step */
  HL_ROLE_INPUT,
  HL_ROLE_IN_PLACE,
  HL_ROLE_OUTPUT,
} HlRole;

typedef struct
{
  const char *name; /* of its word; interned */
  const HlType *type;
  HlPlace place;
  HlArgumentUsage usage;
  HlRole role;
  HlMeasure measure;
  HlReference picture; /* that it starts as, if it is read */
  int plane;           /* 0, 1 or 2 if it is the red, green or blue of one picture; else −1 */
  guint input;         /* that picture's place among the step's inputs */
  guint stage;         /* that it becomes, if it is written */
  guint param;         /* the index of its value in the step */
  guint layout_param;  /* of NAME-layout; 0 unless it is a picture */
} HlArgument;

/* A kernel with a role for each argument, from its code and the step's words. It never changes. */
typedef struct
{
  HlUserFile *file;
  HlArgument arguments[HL_MAX_REGIONS];
  guint n_arguments, n_outputs;
  HlClues clues;
} HlSignature;

/* The step's `declare`: its data is an HlSignature. */
gboolean hl_signature_declare (const HlStepFile *file,
                               const HlWord *words,
                               guint n_words,
                               HlDeclaration *declaration,
                               GError **error);

guint hl_signature_count_role (const HlSignature *self, HlRole role);

static inline const HlSignature *
hl_signature_of (const HlStep *step)
{
  return hl_step_get_declared_data (step);
}

static inline gboolean
hl_argument_is_read_picture (const HlArgument *self)
{
  return self->role == HL_ROLE_INPUT || self->role == HL_ROLE_IN_PLACE;
}

static inline gboolean
hl_argument_is_written_picture (const HlArgument *self)
{
  return self->role == HL_ROLE_IN_PLACE || self->role == HL_ROLE_OUTPUT;
}

static inline gboolean
hl_argument_is_picture (const HlArgument *self)
{
  return self->role >= HL_ROLE_INPUT;
}

/* A picture in a buffer. */
static inline gboolean
hl_argument_is_pixel_buffer (const HlArgument *self)
{
  return hl_argument_is_picture (self) && self->type->kind != HL_TYPE_IMAGE;
}
