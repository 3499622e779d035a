/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-step-type.h"

/* One step of a recipe: a type, and a value for each parameter. Its parameters are the type's, then
 * those that its file declares, and last the local size. */
struct _HlStep
{
  const HlStepType *type;
  gboolean enabled;

  /* Private */
  HlDeclaration *declaration; /* shared with copies */
  HlValue *values;
};

/* An enabled step with its defaults. */
void hl_step_init (HlStep *self, const HlStepType *type);
void hl_step_init_copy (HlStep *self, const HlStep *other);
void hl_step_clear (HlStep *self);
gboolean hl_step_equal (const HlStep *self, const HlStep *other);

/* Parameters. The array is valid until the step is cleared, given a file or set from text. */
const HlParam *hl_step_get_params (const HlStep *self, guint *count);

/* How many of them are scalars. */
guint hl_step_count_scalars (const HlStep *self);

/* The index of the parameter called @name that hl_step_set() takes, or -1. */
int hl_step_find_param (const HlStep *self, const char *name);

/* Values, by the parameter's index. Asking for the wrong kind is a programming error. */
double hl_step_get_real (const HlStep *self, guint index);
int hl_step_get_integer (const HlStep *self, guint index);
guint hl_step_get_choice (const HlStep *self, guint index);
const char *hl_step_get_text (const HlStep *self, guint index);

/* A scalar of any kind. @number is not checked against the range. */
double hl_step_get_number (const HlStep *self, guint index);
void hl_step_set_number (HlStep *self, guint index, double number);

gboolean hl_step_is_default (const HlStep *self, guint index);

/* Whether someone has set it, if only to its default. */
gboolean hl_step_is_given (const HlStep *self, guint index);

/* Sets a parameter, or "enabled", from text. That may change the step's parameters. On error, which
 * is an HL_ERROR_USAGE unless the file is at fault, nothing changes. */
gboolean hl_step_set (HlStep *self, const char *name, const char *text, GError **error);

/* The value as hl_step_set() reads it; NULL for a file or a transient value, which it does not. */
char *hl_step_format (const HlStep *self, guint index);

/* What has been given, as an array of HlWord. */
GArray *hl_step_list_words (const HlStep *self);

/* Puts every scalar back to its default, then sets the values in @words, such as a preset's. */
gboolean hl_step_reset (HlStep *self, const char *words, GError **error);

/* Puts every value that is HL_PARAM_TRANSIENT back to its default. */
void hl_step_reset_transient (HlStep *self);

/* The local size of its textbook kernels or of the user's; 0 × 0 leaves it to the device. */
HlSize hl_step_get_local_size (const HlStep *self);
int hl_step_get_local_depth (const HlStep *self);
void hl_step_set_local_size (HlStep *self, HlSize size);

/* Translated. */
const char *hl_step_type_get_title (const HlStepType *type);

/* The parameter of @type that names a file, or NULL. A type has at most one. */
const HlParam *hl_step_type_get_file_param (const HlStepType *type);

/* Gives the step @text as the file at @path. Values are kept by name where they are still in
 * range. On error nothing changes. */
gboolean hl_step_set_file (HlStep *self, const char *path, const char *text, GError **error);

/* The same with @words, which must all be valid, in place of the step's values. */
gboolean hl_step_load (HlStep *self,
                       const char *path,
                       const char *text,
                       const HlWord *words,
                       guint n_words,
                       GError **error);

/* What to call it: its kernel's name, or its type's title, translated. */
const char *hl_step_get_title (const HlStep *self);

/* As in HlDeclaration. */
gconstpointer hl_step_get_declared_data (const HlStep *self);
HlStorage hl_step_get_storage (const HlStep *self);

/* The step's file, or NULL. */
const HlStepFile *hl_step_get_file (const HlStep *self);

/* The step's file if that is code which the step runs, or else NULL. */
const HlStepFile *hl_step_get_code (const HlStep *self);

/* The size of the output, not yet checked against the limits. A step that is off changes
 * nothing. */
HlSize hl_step_get_size (const HlStep *self, HlSize input);

/* The pictures that it depends on: at least one, and then HL_EXTENT_END. */
const HlInput *hl_step_get_inputs (const HlStep *self);

/* Counts "result", which is the last. A @stage past it stands for it. */
guint hl_step_count_stages (const HlStep *self);
const HlStage *hl_step_get_stage (const HlStep *self, guint stage);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HlStep, hl_step_clear)
