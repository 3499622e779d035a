/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-cache.h"
#include "engine/hl-step-times.h"

/* A surface that a step has made. */
typedef struct
{
  HlCacheEntry entry;
  gboolean approximate;
  HlSurface *pinned; /* all of it, for as long as one evaluation lasts; or NULL */
} HlKept;

/* What an evaluator keeps of one step. */
typedef struct
{
  HlCache *cache;
  HlKept result, summary;
  HlRect rect;       /* of the result that is kept */
  HlStepTimes times; /* they stay when the cache drops a surface */
  HlNotes *notes;    /* or NULL. So do these */
} HlOutputs;

HlOutputs *hl_outputs_new (HlCache *cache);
void hl_outputs_free (HlOutputs *self);

/* Drops what a failed or cancelled run has left behind, since that has no timings to show. */
void hl_outputs_drop_unfinished (HlOutputs *self);

/* Whether @rect of the result is kept. */
gboolean hl_outputs_cover (const HlOutputs *self, HlRect rect, gboolean allow_approximate);

void hl_outputs_keep_result (HlOutputs *self, HlSurface *result, HlRect rect, gboolean approximate);
void hl_outputs_keep_summary (HlOutputs *self, HlSurface *summary, gboolean approximate);
void hl_outputs_unpin (HlOutputs *self);
