/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/causes/hl-difference.h"
#include "lab/check/hl-submission.h"

/* What is to be said about one of a student's files. It does not change once it is judged. */
typedef struct
{
  guint task;
  char *path, *name; /* as in HlSubmittedFile */
  gboolean ok;
  guint causes;     /* of HlCause */
  char *diagnosis;  /* sentences for the student */
  double threshold; /* that it was judged at, or NAN */

  HlImage *found; /* NULL if it cannot be read */
  HlImage *expected;
  HlTolerance tolerance;
  HlDifference difference; /* empty unless both have one size */
} HlVerdict;

HlVerdict *hl_verdict_new (const HlSubmittedFile *file);
HlVerdict *hl_verdict_ref (HlVerdict *self);
void hl_verdict_unref (HlVerdict *self);

gboolean hl_verdict_is_measured (const HlVerdict *self);

/* "Right" or "Wrong". */
const char *hl_verdict_get_title (const HlVerdict *self);

typedef enum
{
  HL_EXHIBIT_EXPECTED,
  HL_EXHIBIT_FOUND,
  HL_EXHIBIT_DIFFERENCE,
} HlExhibit;

#define HL_N_EXHIBITS 3

/* One of the pictures that show a verdict; NULL if there is none, or no memory for it. If it is
 * larger than @max_side (0 for any size), it is reduced by a whole factor, and every wrong pixel
 * still shows in the difference. */
HlImage *hl_verdict_get_exhibit (const HlVerdict *self, HlExhibit exhibit, int max_side);
char *hl_verdict_get_caption (const HlVerdict *self, HlExhibit exhibit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlVerdict, hl_verdict_unref)
