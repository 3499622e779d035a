/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-recipe.h"

/* One word of a user's kernel that gets no slider. */
typedef struct
{
  const char *name;  /* interned */
  const char *label; /* translated, as is the help */
  const char *help;
  const char *blank;   /* the text that takes the word back */
  char *given, *guess; /* each may be NULL */
  GStrv suggestions;
  gboolean is_value;   /* no one could guess it, so it is always shown */
  gboolean is_missing; /* the kernel cannot run without it */
} HlBindingField;

/* The fields of the step at @index, as an array of HlBindingField. @notes (nullable) are
 * those of its last run. */
GArray *hl_binding_list_new (const HlRecipe *recipe, guint index, const HlNotes *notes);

/* Pango markup that sums @fields up in a line, with what was given in bold. */
char *hl_binding_list_sum_up (const GArray *fields);

/* Whether an error's or a remark's @message asks for @field to be set. */
gboolean hl_binding_field_is_named_in (const HlBindingField *field, const char *message);

/* NAME=VALUE for each macro of the step's file that is a number, and that no word sets yet. */
GStrv hl_binding_list_macros (const HlStep *step);
