/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-recipe.h"

#define HL_ASSIGNMENT_SUFFIX ".assignment"

/* One image that students hand in. */
typedef struct
{
  char *name; /* "Task1a" */
  HlRecipe *recipe;
  HlStageId stage;
  double marks;
  int tolerance;          /* in levels */
  gboolean any_threshold; /* each student may choose their own */
  gboolean half_size;     /* the image may also be half as wide and high */

  /* Private */
  char *folded_name;
} HlAssignedTask;

/* The tasks of an assignment file, in its order. It never changes, and any thread may read it. */
typedef struct _HlAssignment HlAssignment;

/* Reads the kernel files that it names, but never runs them. */
HlAssignment *hl_assignment_load (const char *path, GError **error);

/* The classic OpenCL image assignment. */
HlAssignment *hl_assignment_new_built_in (void);

HlAssignment *hl_assignment_ref (HlAssignment *self);
void hl_assignment_unref (HlAssignment *self);

/* The file's own or else its name; NULL for the built-in one. */
const char *hl_assignment_get_title (const HlAssignment *self);

guint hl_assignment_count_tasks (const HlAssignment *self);
const HlAssignedTask *hl_assignment_get_task (const HlAssignment *self, guint index);
double hl_assignment_sum_marks (const HlAssignment *self);
gboolean hl_assignment_runs_code (const HlAssignment *self);
gboolean hl_assignment_has_any_threshold (const HlAssignment *self);

/* The index of the task that an image file answers, or -1. Letter case, spaces and punctuation in
 * its name do not count, nor does the format. */
int hl_assignment_find_task (const HlAssignment *self, const char *path);

/* Reads a threshold of 0..255. Fails with HL_ERROR_USAGE, naming that range. */
gboolean
hl_assignment_parse_threshold (const char *text, gboolean whole, double *value, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlAssignment, hl_assignment_unref)
