/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/causes/hl-levels.h"

/* When two pixels count as the same. Colour is compared times alpha, so hidden colour never
 * counts. */
typedef struct
{
  int levels;
  gboolean ignores_alpha; /* as a BMP does */
} HlTolerance;

/* How far a picture is from the expected one. */
typedef struct
{
  int max_error;     /* in levels */
  gsize n_differing; /* pixels that are beyond the tolerance */
  HlPosition first;  /* of those, row by row from the top left */
  int first_found[4], first_expected[4];
  GArray *positions; /* of HlPosition: those pixels or, of very many, an even sample */
} HlDifference;

/* The pictures have the same size, and pixels of any type. */
void hl_difference_init (HlDifference *self,
                         const HlImage *found,
                         const HlImage *expected,
                         HlTolerance tolerance);
void hl_difference_clear (HlDifference *self);

/* How many pixels differ, by how much, and the first of them; NULL if none does. */
char *hl_difference_describe (const HlDifference *self);

/* The factor that makes the largest error as bright as a picture can be. */
int hl_difference_get_scale (const HlDifference *self);

/* The difference in each channel, times that factor, as an opaque picture. One in alpha is grey. */
HlImage *hl_difference_draw (const HlDifference *self,
                             const HlImage *found,
                             const HlImage *expected,
                             HlTolerance tolerance,
                             GError **error);

/* The largest difference in a channel at one position. */
int hl_difference_at (const HlImage *found,
                      const HlImage *expected,
                      HlPosition at,
                      HlTolerance tolerance);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HlDifference, hl_difference_clear)
