/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-surface.h"
#include "core/hl-notes.h"
#include "steps/hl-value.h"

typedef struct _HlStep HlStep;
typedef struct _HlPixelQuestion HlPixelQuestion;
typedef struct _HlShader HlShader;

/* How much of a picture a step needs in order to make a rectangle of its output. */
typedef enum
{
  HL_EXTENT_END,
  HL_EXTENT_REGION, /* the same rectangle, or as `get_source` or `get_margin` say */
  HL_EXTENT_WHOLE,  /* all of it; the step then makes all of its output */
} HlExtent;

#define HL_INPUT_SOURCE (-1)

/* A picture that a step depends on. */
typedef struct
{
  HlExtent extent;
  int step; /* 0 for the one before. Any other is whole: counted from 1, or HL_INPUT_SOURCE */
} HlInput;

/* The most steps that one kernel runs. */
#define HL_MAX_FUSED 8

/* A step that is run by the kernel of a later one. */
typedef struct
{
  const HlStep *step;
  HlSurface *summary;
} HlFusedStep;

/* What a step's code is given. When only part of the picture is wanted, `input` and `output` hold
 * just the rectangles named here; otherwise those are the whole. */
typedef struct
{
  HlRun *run;
  const HlStep *step;
  guint stage; /* the one to put into `output` */
  HlSize input_size, output_size;
  HlRect input_rect, output_rect;
  HlSurface *input, *output;
  HlSurface *const *inputs; /* one for each of the step's HlInputs; `input` is the first */
  HlSurface *summary;       /* for a step that has an HlSummary */
  const HlFusedStep *fused; /* for a shader: the steps to run on `input` first */
  guint n_fused;
  gboolean dithers; /* it rounds the fades of this step or an earlier one */
  HlPath path;
  HlStorage storage;              /* where the step works */
  HlSize local_size;              /* for textbook kernels, or 0 × 0 */
  const GPtrArray *earlier_notes; /* the HlNotes of the steps before it that have any */
  HlNotes *notes;                 /* its own, to fill in; NULL unless it runs the user's code */
} HlJob;

/* Makes the job's output on the device. */
typedef gboolean (*HlEnqueueFunc) (const HlJob *job, GError **error);

/* For a step in which any pixel can reach any other: what it needs to know of its whole input, as a
 * small picture of floats. That is made once, and serves every rectangle of the output. A reduced
 * copy's is good enough for a proxy. */
typedef struct
{
  /* It is gathered like the output of a step, in rectangles, ... */
  HlSize (*get_size) (HlSize input, HlStorage storage);
  HlRect (*get_source) (const HlJob *job);
  HlEnqueueFunc gather;
  /* ... and then finished; the job's `input` is all that was gathered. */
  HlSurface *(*finish) (const HlJob *job, GError **error);
} HlSummary;

typedef enum
{
  /* It runs the code in its file. So it asks for consent, opens in the editor, needs a device on
   * every path, always runs at full size, and has no reference to be checked against. */
  HL_STEP_USER_CODE = 1 << 0,
  HL_STEP_ANY_INPUT = 1 << 1,  /* it may be given more input than `get_source` asks for */
  HL_STEP_SCALES = 1 << 2,     /* its output shows the same scene as its input, at another size */
  HL_STEP_PLAIN_CARD = 1 << 3, /* every picture starts with it, so its presets wait in its menu */
  /* It takes bytes or floats and makes either. An 8-bit picture is floats from one such step to the
   * next, and the last rounds it. */
  HL_STEP_UNROUNDED = 1 << 4,
  HL_STEP_FADES = 1 << 5, /* it makes slow fades, which would show bands in 8 bits */
} HlStepFlags;

/* Whom a step is for, and so where lists of steps show it. */
typedef enum
{
  HL_GROUP_COURSE,
  HL_GROUP_PHOTO,
  HL_GROUP_FRAME, /* for everyone: it cuts, turns or sizes the picture */
} HlStepGroup;

typedef struct
{
  const char *name;
  const char *title; /* to be translated */
  gboolean is_mixed; /* the step's margin reaches into this stage, and not into its input */
} HlStage;

/* Where a stage is made in the bundled sources: its last textbook kernel, and its sequential C. */
typedef struct
{
  const char *program, *kernel;
  const char *c_file, *c_function;
} HlStageCode;

/* One NAME=VALUE. */
typedef struct
{
  const char *name, *text;
} HlWord;

/* What a step is, given its file and its words. It never changes once it has been filled in. */
typedef struct
{
  GArray *params;    /* of HlParam, with interned strings; the type's come first */
  GArray *inputs;    /* of HlInput; empty for the type's */
  GArray *stages;    /* of HlStage, before "result"; empty for the type's */
  const char *title; /* such as the name of the user's kernel, interned; NULL for the type's */
  const char *code;  /* the file with its headers, which may change without it; part of `data` */
  HlStorage storage; /* where the user's code keeps its pixels */
  gpointer data;     /* the type's own */
  GDestroyNotify free_data;
} HlDeclaration;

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
typedef struct
{
  const char *name;
  const char *title;         /* show it with hl_step_type_get_title() */
  const char *title_context; /* gettext's, where the word has another meaning too; or NULL */
  const char *summary;       /* to be translated */
  HlStepGroup group;
  const char *sibling; /* the name of a step that the window offers in its place, or NULL */
  guint flags;         /* of HlStepFlags */
  const HlParam *params;
  const HlInput *inputs;   /* NULL for a single HL_EXTENT_REGION */
  const HlStage *stages;   /* those before "result", which every step has; or NULL */
  const HlPreset *presets; /* or NULL */
  const HlExample *examples;

  /* The rest of this block may be NULL. */

  /* For a step with a file: refuses a faulty one, and adds to @declaration what the file and @words
   * make of the step. Words that it does not know are left for the caller to refuse. It must not
   * run any code from the file. */
  gboolean (*declare) (const HlStepFile *file,
                       const HlWord *words,
                       guint n_words,
                       HlDeclaration *declaration,
                       GError **error);
  /* Refuses values that are each in range but do not go together. */
  gboolean (*check) (const HlStep *step, GError **error);
  /* Chooses starting values that suit an image, where the defaults cannot. */
  void (*suggest) (HlStep *step, HlSize input);
  /* Whether, with its values, it changes no pixel of such an input. It is then left out. */
  gboolean (*is_neutral) (const HlStep *step, HlSize input);
  /* Without it, the output is as large as the input. */
  HlSize (*get_size) (const HlStep *step, HlSize input);
  /* For a step that moves pixels: the input that the job's output_rect comes from. It may grow
   * output_rect to what is convenient to compute. */
  HlRect (*get_source) (HlJob *job);
  /* Whether the input's rows become, more or less, the output's columns. */
  gboolean (*swaps_axes) (const HlStep *step);
  /* For a step that mixes neighbours: how many pixels it reaches to each side. */
  int (*get_margin) (const HlStep *step);
  /* Adds the arithmetic behind one pixel to @lines; see hl-explanation.h. */
  void (*explain) (const HlPixelQuestion *question, GArray *lines);
  /* Whether the job's output is opaque. Without it, it is if the input is. */
  gboolean (*is_opaque) (const HlJob *job);
  /* Whether `on_images` is quicker with this input in a buffer. A source is then uploaded there. */
  gboolean (*prefers_buffer) (const HlStep *step, const HlSurface *input);

  const HlSummary *summarise;
  /* For a step that makes each pixel from the same one of its input; see photo/hl-shader.h. */
  const HlShader *shader;

  /* What to show a class of the code below. NULL only for the user's code. */
  HlStageCode (*get_stage_code) (const HlStep *step, guint stage);
  /* Sequential C. */
  gboolean (*reference) (const HlJob *job, const HlImage *input, HlImage *output, GError **error);
  HlEnqueueFunc textbook;
  /* The tuned path on buffers, for CPUs and for pictures too large for an image object. */
  HlEnqueueFunc on_buffers;
  /* The tuned path on image objects, for GPUs. NULL where the textbook kernel is the fastest. */
  HlEnqueueFunc on_images;
} HlStepType;

/* Whether it changes where pixels lie, and not the picture's look. */
static inline gboolean
hl_step_type_moves_pixels (const HlStepType *self)
{
  return self->get_source != NULL || (self->get_size != NULL && !(self->flags & HL_STEP_USER_CODE));
}
