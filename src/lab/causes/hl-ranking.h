/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/causes/hl-probes.h"

/* A model that the maker of a picture may have set out from. */
typedef struct
{
  HlModel model;
  const char *name; /* of its input, if that is not the one that it should be; borrowed */
  gboolean is_open; /* further mistakes are looked for in it */
} HlStart;

/* Keeps the simplest of the models that explain a picture. */
typedef struct
{
  HlProbes *probes;
  gboolean threshold_is_free;

  const HlStart *start; /* of the best; NULL until there is one */
  HlModel best;
} HlRanking;

/* Whether a model with these causes would be simpler than the best so far, and simple enough to be
 * believed. */
gboolean hl_ranking_would_take (const HlRanking *self, guint causes);

/* Holds @model against the picture. Returns whether it explains that with no further cause but
 * another border. */
gboolean hl_ranking_offer (HlRanking *self, const HlStart *start, const HlModel *model);
