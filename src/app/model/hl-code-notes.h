/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-notes.h"

typedef enum
{
  HL_SEVERITY_REMARK,
  HL_SEVERITY_WARNING,
  HL_SEVERITY_ERROR,
} HlSeverity;

#define HL_N_SEVERITIES 3

/* Something to be said about a user's code, from any source. */
typedef struct
{
  const char *file; /* its name, interned; NULL if it is about no line */
  int line, column; /* from 1; the column counts bytes */
  HlSeverity severity;
  char *text;
} HlCodeNote;

/* An empty array of HlCodeNote, which owns their texts. */
GArray *hl_code_notes_new (void);
gboolean hl_code_notes_equal (const GArray *self, const GArray *other);

/* Adds each of the problems in an error's @message, or else the message as it is. */
void hl_code_notes_add_errors (GArray *self, const char *message);
void hl_code_notes_add_remarks (GArray *self, const HlNotes *notes);

/* Whether it is about a line of the file at @path, and not of a header. */
gboolean hl_code_note_is_in (const HlCodeNote *self, const char *path);

/* The text after its place, which names the file unless that is the one at @path. */
char *hl_code_note_describe (const HlCodeNote *self, const char *path);

/* The first name in capitals that an error's @message quotes, or NULL. */
char *hl_code_notes_find_unknown_macro (const char *message);
