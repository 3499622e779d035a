/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/source/hl-flow.h"

/* What a kernel does with one of its arguments. */
typedef struct
{
  HlAccessMode mode;
  gboolean is_unseen;     /* some writes to it cannot be followed */
  gboolean is_copied;     /* its elements are only ever assigned to other elements */
  gboolean uses_only_red; /* of an image: it reads `.x` alone, or writes (v, 0, 0, 0) */
  HlScalar texel;         /* of an image: float, uint or int, by the functions that touch it */
} HlArgumentUsage;

/* What a kernel's code says about the host that it expects. */
typedef struct
{
  HlArgumentUsage arguments[HL_MAX_REGIONS];
  guint dimensions;         /* by the ids that it asks for; 0 if it asks for none */
  gboolean asks_range_size; /* as a loop over the whole range does */
  gboolean has_local_memory;
  double local_bytes; /* of its arrays there, as far as their lengths are known */
  gint64 tile_side;   /* of its first square array in local memory, or 0 */
  gboolean prints;
  gboolean unpacks_bytes; /* by shifts, masks or as_uchar4 */
  gboolean counts_bytes;  /* it casts to a pointer to char, or has a sizeof */
} HlUsage;

void hl_usage_find (HlUsage *self, const HlFlow *flow);
