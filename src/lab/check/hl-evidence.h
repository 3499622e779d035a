/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/check/hl-attempt.h"

typedef struct
{
  int x, y;
} HlPoint;

/* A student's image, prepared for holding many attempts against it. */
typedef struct
{
  const HlImage *image;
  int tolerance;        /* in levels */
  GArray *probes;       /* of HlPoint: wrong pixels and others by turns, from all over the image */
  guint n_quick_probes; /* the first of them, which make up a quick look */
  GCancellable *cancellable;

  /* Private */
  guint8 *blankness;
  gboolean framed;
} HlEvidence;

/* Borrows its arguments. @right is the program without mistakes. */
HlEvidence *hl_evidence_new (const HlImage *image,
                             const HlAttempt *right,
                             int tolerance,
                             GCancellable *cancellable);
void hl_evidence_free (HlEvidence *self);

/* Whether the pixel belongs to a black strip, or lies near enough to one to have been dimmed. */
gboolean hl_evidence_is_doubtful (const HlEvidence *self, HlPoint point);

/* Whether @attempt explains a few pixels, and whether it explains them all. If that takes black
 * strips or another border, those are added to its causes. */
gboolean hl_evidence_allows (const HlEvidence *self, HlAttempt *attempt);
gboolean hl_evidence_confirms (HlEvidence *self, HlAttempt *attempt);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlEvidence, hl_evidence_free)
