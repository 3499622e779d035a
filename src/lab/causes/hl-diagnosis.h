/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/causes/hl-difference.h"
#include "lab/causes/hl-history.h"

/* A picture that may have played a part. Both fields are borrowed. */
typedef struct
{
  const HlImage *image;
  const char *name;
} HlNamedImage;

/* What the maker of the picture had in place of an entry of the history. */
typedef struct
{
  HlNamedImage picture;
  guint index;
  gboolean is_right;
} HlOwnStage;

/* A picture that is not the last of its history. All is borrowed. */
typedef struct
{
  const HlImage *found;
  const HlHistory *history;
  const HlDifference *difference; /* NULL if it has another size */
  HlTolerance tolerance;

  /* These may be zero. */
  const GArray *own_stages;   /* of HlOwnStage, the earliest first */
  const GArray *lookalikes;   /* of HlNamedImage: what it may have been mistaken for */
  gboolean threshold_is_free; /* any will do, as long as some pixels pass and some do not */
  GCancellable *cancellable;
} HlSymptoms;

typedef struct
{
  guint causes; /* of HlCause; only those that reproduce the picture */
  char *advice; /* translated sentences; NULL without causes */

  /* It is what a right program makes, with another border, rounding or free threshold. */
  gboolean is_faultless;
  double threshold; /* that it was made with, or NAN */
} HlDiagnosis;

/* Safe on any thread. Beyond a few passes over the picture, the work is bounded. */
void hl_diagnosis_init (HlDiagnosis *self, const HlSymptoms *symptoms);
void hl_diagnosis_clear (HlDiagnosis *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HlDiagnosis, hl_diagnosis_clear)
