/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/causes/hl-difference.h"
#include "lab/causes/hl-model.h"

/* A picture, prepared for holding many models against it. */
typedef struct
{
  const HlImage *image;
  const HlImage *expected; /* or NULL */
  int tolerance;           /* in levels */

  /* Arrays of HlPosition, in no order: any number from the start is a fair sample. */
  GArray *lit;   /* for fitting: neither black nor near a black strip */
  GArray *tests; /* for a quick look: what has refuted a model, then wrong pixels and others */

  /* Private */
  const GArray *differing;
  guint8 *rows, *columns; /* how blank each is */
  int *tails;             /* for each row, where its unwritten end starts */
  guint n_refuters;
  gint64 work;
  GCancellable *cancellable;
} HlProbes;

/* What may account for a pixel that is not as a model predicts. */
typedef enum
{
  HL_EXCUSES_NONE,
  HL_EXCUSES_BORDER,
  HL_EXCUSES_BORDER_AND_STRIPS,
} HlExcuses;

/* Borrows its arguments. @expected and @difference are both NULL if there is no right picture of
 * this size. */
HlProbes *hl_probes_new (const HlImage *image,
                         const HlImage *expected,
                         const HlDifference *difference,
                         int tolerance,
                         GCancellable *cancellable);
void hl_probes_free (HlProbes *self);

/* Counts the work of running @model for so many pixels. */
void hl_probes_charge (HlProbes *self, const HlModel *model, gsize n_pixels);

/* Whether the search should end: it has been cancelled, or has done as much work as any may. */
gboolean hl_probes_are_spent (const HlProbes *self);

gboolean hl_probes_are_all_black (const HlProbes *self);

/* Whether the pixel is transparent, or belongs to a black strip. */
gboolean hl_probes_is_blank (const HlProbes *self, HlPosition at);

/* Whether @model explains a few of @positions. */
gboolean hl_probes_allow (HlProbes *self, const HlModel *model, const GArray *positions);

/* Finds one among the first few tests that it does not explain. */
gboolean
hl_probes_find_misfit (HlProbes *self, const HlModel *model, HlExcuses excuses, HlPosition *at);

/* Makes @at the first of the tests. */
void hl_probes_add_test (HlProbes *self, HlPosition at);

/* Whether @model explains every pixel or, where those are too many, an even sample of all and one
 * of the wrong ones. If that takes black strips or another border, they are added to its causes. A
 * pixel that refutes it, or the first unwritten one, becomes the first of the tests; for a guessed
 * gate, so does the first that needs any other excuse. */
gboolean hl_probes_confirm (HlProbes *self, HlModel *model);

static inline HlLevels
hl_probes_get_levels (const HlProbes *self, HlPosition at)
{
  return hl_levels_at (self->image, at.x, at.y);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlProbes, hl_probes_free)
