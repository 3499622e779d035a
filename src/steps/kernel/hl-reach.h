/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/hl-planning.h"

/* How far a trial run has reached into each buffer, which tells what the buffer holds. The
 * functions take the binding of that run. */
typedef struct
{
  HlRegionLog regions[HL_MAX_REGIONS];
  guint channels[HL_MAX_REGIONS]; /* 0 where too little was touched to tell */
} HlReach;

/* A buffer of which a little is touched, while others are pictures, holds a table or a tally. This
 * fails for it, and says what to type. */
gboolean hl_reach_refuse_tables (const HlReach *self, const HlBinding *binding, GError **error);

/* Replaces each HL_PIXELS_AUTO. Where nothing was touched, it goes by the types. */
void hl_reach_settle_layouts (const HlReach *self, HlBinding *binding);
