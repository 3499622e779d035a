/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-watcher.h"
#include "steps/hl-step.h"
#include "steps/kernel/observer/hl-observer.h"

/* One launch of a user's or a textbook kernel. */
typedef struct
{
  int step;
  const char *kernel;  /* interned */
  const char *program; /* for hl_program_get_source(); NULL for a user's kernel */
  const char *stage;   /* as in HlTiming; interned */
  HlRange range;
  HlSize size;                /* of the picture that it makes, or else reads; 0 × 0 without one */
  GPtrArray *findings;        /* of HlFinding */
  char *gap;                  /* a sentence on what was not observed, or NULL */
  HlObserver *observer;       /* NULL if the kernel is beyond it, or once the pictures are let go */
  HlObservation *observation; /* NULL until it has been observed */
  HlGroupTrace *trace;        /* of the pixel that was asked for, or NULL */
} HlExaminedLaunch;

/* Reads the code of a launch of @step, and warns of its slips. */
HlExaminedLaunch *hl_examined_launch_new (const HlWatchedLaunch *launch, const HlStep *step);
void hl_examined_launch_free (HlExaminedLaunch *self);

/* Only cancelling makes it fail. */
gboolean hl_examined_launch_observe (HlExaminedLaunch *self,
                                     gint64 budget,
                                     GCancellable *cancellable,
                                     GError **error);

/* Frees all that is as large as a picture. */
void hl_examined_launch_let_go (HlExaminedLaunch *self);

/* The program of a launch of @step, and the name that its kernel has there. */
HlListing *
hl_watched_launch_list (const HlWatchedLaunch *launch, const HlStep *step, const char **kernel);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlExaminedLaunch, hl_examined_launch_free)
