/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* A translated sentence about a step that has succeeded. */
typedef struct
{
  char *text;
  const char *file; /* interned; NULL unless it is about a line of a user's file */
  int line, column;
} HlStepRemark;

/* A buffer that outlasts its step. */
typedef struct
{
  const char *name; /* interned, and without its @ */
  GArray *numbers;  /* of double */
} HlNamedBuffer;

/* What a step has made besides its picture. Reference-counted, and read-only once it has run. */
typedef struct
{
  int step;            /* its place in the recipe */
  GArray *remarks;     /* of HlStepRemark */
  GArray *buffers;     /* of HlNamedBuffer: those that it was given, as it has left them */
  GHashTable *guesses; /* parameter's name → the text that it ran with, where none was given */
  char *words;         /* all that it ran with, as on the command line; or NULL */
} HlNotes;

HlNotes *hl_notes_new (int step);
HlNotes *hl_notes_ref (HlNotes *self);
void hl_notes_unref (HlNotes *self);

/* Returns the new remark, for the caller to give it a place. */
HlStepRemark *hl_notes_add_remark (HlNotes *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The remark after its place, if it has one: "blur.cl:12: …". */
char *hl_step_remark_to_string (const HlStepRemark *self);

/* The buffer as the last of @notes, an array of HlNotes, has left it; or NULL. */
const HlNamedBuffer *hl_notes_find_buffer (const GPtrArray *notes, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlNotes, hl_notes_unref)
