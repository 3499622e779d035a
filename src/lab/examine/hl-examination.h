/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-pipeline.h"
#include "lab/examine/hl-examined-launch.h"

/* What the observer makes of the users' and the textbook kernels of a recipe, on one picture and,
 * if that is square or too large to observe in full, on an oblong cut of it. Reference-counted, and
 * read-only once it is finished. */
typedef struct
{
  GPtrArray *launches; /* of HlExaminedLaunch, on the whole picture */
  GPtrArray *findings; /* of HlFinding: the launches' and the cut's, by step and line */
  GPtrArray *gaps;     /* a sentence for each thing that was not observed */
  GStrv remarks;       /* the steps' own, or NULL */

  /* Private */
  GPtrArray *cut_launches;
  HlSize cut_size;
  GPtrArray *odd_findings; /* on a cut with odd sides */
} HlExamination;

typedef struct
{
  int x, y;
} HlPixelPosition;

/* Examines every step, on @target's device, in memory that does not grow with their number. With
 * @at (nullable), each launch gets a trace of that pixel. */
HlExamination *hl_examine (const HlTarget *target,
                           HlImage *source,
                           const HlRecipe *recipe,
                           const HlPixelPosition *at,
                           GError **error);

/* The same for one @step, in two halves, and each launch keeps its observer and its pictures. The
 * first half needs the device, and runs only the steps before. The second may run on any thread. */
HlExamination *hl_examination_prepare (const HlTarget *target,
                                       HlImage *source,
                                       const HlRecipe *recipe,
                                       int step,
                                       GCancellable *cancellable,
                                       GError **error);
gboolean hl_examination_finish (HlExamination *self,
                                gint64 budget,
                                GCancellable *cancellable,
                                GError **error);

HlExamination *hl_examination_ref (HlExamination *self);
void hl_examination_unref (HlExamination *self);

/* The findings that are more than a warning. */
guint hl_examination_count_faults (const HlExamination *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlExamination, hl_examination_unref)
