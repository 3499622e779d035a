/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-recipe.h"
#include "engine/hl-target.h"

#define HL_SWEEP_MAX_LINES 16
#define HL_SWEEP_MAX_VALUES 256

typedef enum
{
  HL_SWEEP_PARAMETER,
  HL_SWEEP_LOCAL_SIZE,
  HL_SWEEP_SIZE, /* the longer side to which the input is scaled */
} HlSweepKind;

typedef struct
{
  char *text;  /* as it was typed */
  HlWish wish; /* its device is interned */
  HlRecipe *recipe;
  gboolean is_swept; /* FALSE if the values mean nothing to it; it then runs as it is */
} HlSweepLine;

/* What a sweep is to time: each line at each value. It may be handed to another thread. */
typedef struct
{
  HlSweepKind kind;
  char *over; /* NAME, or STEP.NAME */
  GStrv values;
  GArray *lines; /* of HlSweepLine */
} HlSweepRequest;

/* Each of @lines is steps as on a command line, perhaps after path= and device=, which override
 * @wish; @over is "NAME=V1 V2 …". Kernel files are read from @folder (nullable) on, but not run.
 * Fails with HL_ERROR_USAGE, though not for a bad value. */
HlSweepRequest *hl_sweep_request_new (const char *const *lines,
                                      const char *over,
                                      const HlWish *wish,
                                      const char *folder,
                                      GError **error);
void hl_sweep_request_free (HlSweepRequest *self);

static inline HlSweepLine *
hl_sweep_request_get_line (const HlSweepRequest *self, guint index)
{
  return &g_array_index (self->lines, HlSweepLine, index);
}

/* The steps of @line, with @value in every one that takes it. */
HlRecipe *hl_sweep_request_make_recipe (const HlSweepRequest *self,
                                        const HlSweepLine *line,
                                        const char *value,
                                        GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlSweepRequest, hl_sweep_request_free)
