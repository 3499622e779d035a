/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-plan.h"

/* A launch that is about to happen, with all that it takes to repeat it elsewhere. */
typedef struct
{
  int step;            /* its place in the recipe */
  const char *program; /* as in HlLaunch; NULL for a user's kernel, which its step knows */
  const char *kernel;
  const char *warnings; /* the compiler's, about a user's kernel and in its lines; or NULL */
  const HlPlan *plan;   /* with the content of all that is read */
  const char *stage;    /* as in HlTiming */
} HlWatchedLaunch;

#define HL_EVERY_STEP (-1)

/* Is shown each launch of a step, which then runs its textbook kernels on any path. */
typedef struct
{
  int step; /* or HL_EVERY_STEP */
  /* Returning FALSE fails the step before the launch. */
  gboolean (*watch) (const HlWatchedLaunch *launch, gpointer data, GError **error);
  gpointer data;
} HlWatcher;
