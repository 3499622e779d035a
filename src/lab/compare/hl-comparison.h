/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/causes/hl-diagnosis.h"

#define HL_DEFAULT_TOLERANCE 1

/* One picture, held against the one that it should be. */
typedef struct
{
  HlImage *found, *expected;
  HlTolerance tolerance;
  gboolean same;
  gboolean same_size;      /* if not, `difference` is empty */
  HlDifference difference; /* the largest error, the differing pixels and the first of them */
  HlDiagnosis diagnosis;   /* empty if they are the same */
} HlComparison;

/* Compares @found with the last picture of @expected, alpha included. A history costs more than a
 * comparison, so keep it while its side stays the same. Safe on any thread. It takes a few passes
 * over the pixels and a bounded search, and fails only if it is cancelled or out of memory. */
HlComparison *hl_comparison_new (HlImage *found,
                                 const HlHistory *expected,
                                 int tolerance,
                                 GCancellable *cancellable,
                                 GError **error);
void hl_comparison_free (HlComparison *self);

/* For pictures of the same size: their difference, times hl_difference_get_scale(). */
HlImage *hl_comparison_draw (const HlComparison *self, GError **error);

/* Translated sentences on how far apart they are. The causes are in the diagnosis. */
char *hl_comparison_describe (const HlComparison *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlComparison, hl_comparison_free)
