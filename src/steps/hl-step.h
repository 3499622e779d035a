/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-surface.h"
#include "steps/hl-param.h"

#define HL_MAX_PARAMS 16

typedef struct _HlStepType HlStepType;

/* A file that a step names with `file=`, as it was read. Immutable; made with
 * g_atomic_rc_box_new0() by the step type's `attach`, and its fields are freed with g_free(). */
typedef struct
{
  char *path; /* absolute */
  char *text;
  HlParam params[HL_MAX_PARAMS]; /* the parameters that the text declares; strings are interned */
  guint n_params;
} HlAttachment;

/* One step of a recipe. */
typedef struct
{
  const HlStepType *type;
  gboolean enabled;
  double values[HL_MAX_PARAMS]; /* in the order of hl_step_get_params() */
  HlAttachment *attachment;     /* owned; NULL unless the type has `attach` */
  HlSize group; /* the local size for its textbook kernels, or 0 × 0; never printed or stored */
} HlStep;

/* What a step's code is given. When only part of the picture is wanted, the surfaces hold just the
 * rectangles named here; otherwise those are the whole. */
typedef struct
{
  HlRun *run;
  const HlStep *step;
  const double *values; /* the step's */
  guint stage;          /* the one to put into `output` */
  HlSize input_size, output_size;
  HlRect input_rect, output_rect;
  HlSurface *input, *output;
  HlSurface *overview; /* for HL_STEP_GLOBAL: all of the input, though perhaps reduced */
  HlSize group;        /* the local size for textbook kernels, or 0 × 0 */
} HlJob;

/* Makes the job's output on the device. */
typedef gboolean (*HlEnqueueFunc) (const HlJob *job, GError **error);

typedef enum
{
  HL_STEP_GLOBAL = 1 << 0, /* every pixel depends on the whole picture, through `overview` */
  HL_STEP_WHOLE = 1 << 1,  /* it needs all of its input, whatever part of the output is wanted */
  HL_STEP_CUSTOM = 1 << 2, /* its code is the user's: it needs a device on every path, always runs
                              at full size, and is not reference-checked */
  HL_STEP_ANY_INPUT = 1 << 3, /* it may be given more input than `get_source` asks for */
  HL_STEP_SCALES = 1 << 4,    /* its output shows the same scene as its input, at another size */
} HlStepFlags;

typedef struct
{
  const char *name;
  const char *title; /* to be translated */
} HlStage;

/* Settings by name, written as on the command line: "threshold=200 size=0.5". */
typedef struct
{
  const char *title; /* to be translated */
  const char *words;
} HlPreset;

/* Settings that `halation-cli steps --json` lists, and that the tests run on every path. */
typedef struct
{
  const char *words;
  int tolerance; /* in levels, or one of the two below */
} HlExample;

#define HL_EXACT_BUT_FOR_TIES (-1) /* a few pixels may come from a neighbour */
#define HL_EITHER_MAY_WIN (-2)     /* work-items race for pixels, by design */

/* A step's descriptor: all that the window, the command line and the tests know about it. Lists
 * end with an empty entry. */
struct _HlStepType
{
  const char *name;
  const char *title; /* to be translated, as is the summary */
  const char *summary;
  const char *sibling; /* the name of a step that the window offers in its place, or NULL */
  guint flags;         /* of HlStepFlags */
  const HlParam *params;
  const HlStage *stages;   /* those before "result", which every step has; or NULL */
  const HlPreset *presets; /* or NULL */
  const HlExample *examples;

  /* The rest of this block may be NULL. */

  /* Reads the parameters out of a file's @text, without running it. */
  HlAttachment *(*attach) (const char *path, const char *text, GError **error);
  /* Refuses values that are each in range but do not go together. */
  gboolean (*check) (const double *values, GError **error);
  /* Chooses starting values that suit an image, where the defaults cannot. */
  void (*suggest) (double *values, HlSize input);
  /* Without it, the output is as large as the input. */
  HlSize (*get_size) (const double *values, HlSize input);
  /* For a step that moves pixels: the input that the job's output_rect comes from. It may grow
   * output_rect to what is convenient to compute. */
  HlRect (*get_source) (HlJob *job);
  /* Whether the input's rows become, more or less, the output's columns. */
  gboolean (*swaps_axes) (const double *values);
  /* For a step that mixes neighbours by a Gaussian: its sigma, in pixels. */
  double (*get_sigma) (const double *values);
  /* Whether the job's output is opaque. Without it, it is if the input is. */
  gboolean (*is_opaque) (const HlJob *job);

  /* Sequential C. */
  gboolean (*reference) (const HlJob *job, const HlImage *input, HlImage *output, GError **error);
  HlEnqueueFunc textbook;
  /* The tuned path on buffers, for CPUs and for pictures too large for an image object. */
  HlEnqueueFunc on_buffers;
  /* The tuned path on image objects, for GPUs. NULL where the textbook kernel is the fastest. */
  HlEnqueueFunc on_images;
};

/* An enabled step with its defaults. */
void hl_step_init (HlStep *self, const HlStepType *type);
void hl_step_init_copy (HlStep *self, const HlStep *other);
void hl_step_clear (HlStep *self);
gboolean hl_step_equal (const HlStep *self, const HlStep *other);

/* The type's parameters, or the attachment's. */
const HlParam *hl_step_get_params (const HlStep *self, guint *count);

/* The index of the parameter called @name, or -1. */
int hl_step_find_param (const HlStep *self, const char *name);

/* Sets a parameter, or "enabled", from text. Fails with HL_ERROR_USAGE. */
gboolean hl_step_set (HlStep *self, const char *name, const char *text, GError **error);

/* Puts every value back to its default, then sets those in @words, such as a preset's. */
gboolean hl_step_reset (HlStep *self, const char *words, GError **error);

/* Gives the step @text as the file at @path. Values are kept by name where they are still in
 * range. On error nothing changes. */
gboolean hl_step_attach (HlStep *self, const char *path, const char *text, GError **error);

/* The size of the output, not yet checked against the limits. A step that is off changes
 * nothing. */
HlSize hl_step_get_size (const HlStep *self, HlSize input);

/* Whether it changes where pixels lie, and not the picture's look. */
static inline gboolean
hl_step_type_moves_pixels (const HlStepType *self)
{
  return self->get_source != NULL || self->get_size != NULL;
}

/* Counts "result", which is the last. */
guint hl_step_type_count_stages (const HlStepType *self);
const HlStage *hl_step_type_get_stage (const HlStepType *self, guint stage);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HlStep, hl_step_clear)
