/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-error.h"

/* The images that the classic OpenCL assignment asks for. */

#define HL_N_TASKS 11
#define HL_CHART_FILE "Task3d.pdf"
#define HL_DEFAULT_THRESHOLD 180

typedef enum
{
  HL_TASK_FLIP,
  HL_TASK_GREY,
  HL_TASK_BLUR,
  HL_TASK_BRIGHT, /* bloom's stages, from here on */
  HL_TASK_GLOW,
  HL_TASK_SUM,
} HlTaskKind;

typedef struct
{
  const char *name; /* "Task1a" */
  HlTaskKind kind;
  gboolean across, down; /* the axes that it is mirrored on, or that it has been blurred along */
  const char *words;     /* the step that makes it; NULL for the flips, which share a kernel */
  guint stage;           /* of that step */
} HlTask;

/* In the assignment's order, which is also the order in which they build on each other. */
const HlTask *hl_assignment_get_task (guint index);

/* The task that a file answers, by its base name in any letter case and image format; or NULL. */
const HlTask *hl_assignment_find_task (const char *path);

/* Reads a threshold of 0..255. Fails with HL_ERROR_USAGE, naming that range. */
gboolean
hl_assignment_parse_threshold (const char *text, gboolean whole, double *value, GError **error);
