/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-geometry.h"
#include "steps/kernel/source/hl-flow.h"

/* What a kernel does with one of its arguments. */
typedef struct
{
  HlAccessMode mode;
  gboolean is_ignored;    /* the code never names it */
  gboolean is_unseen;     /* some writes to it cannot be followed */
  gboolean is_copied;     /* its elements are only ever assigned to other elements */
  gboolean uses_only_red; /* of an image: it reads `.x` alone, or writes (v, 0, 0, 0) */
  HlScalar texel;         /* of an image: float, uint or int, by the functions that touch it */
} HlArgumentUsage;

/* The work-item functions that a kernel calls. */
typedef enum
{
  HL_ASKS_GLOBAL_ID = 1 << 0,
  HL_ASKS_LOCAL_ID = 1 << 1,
  HL_ASKS_GROUP_ID = 1 << 2,
  HL_ASKS_LOCAL_SIZE = 1 << 3,
  HL_ASKS_RANGE_SIZE = 1 << 4, /* as a loop over the whole range does */
} HlQuestions;

/* What a kernel's code says about the host that it expects. */
typedef struct
{
  HlArgumentUsage arguments[HL_MAX_REGIONS];
  guint dimensions;      /* by the ids that it asks for; 0 if it asks for none */
  guint questions;       /* of HlQuestions */
  guint row_questions;   /* those about the second axis */
  guint depth_questions; /* those about the third axis */
  gboolean has_barrier;
  const HlNode *barrier_after_return; /* the first, or NULL */
  const HlNode *barrier_within_if;    /* likewise */
  gboolean has_local_memory;
  double local_bytes; /* of its arrays there, as far as their lengths are known */
  HlSize tile;        /* its first array there that could be a group's; a flat one has no height */
  gboolean prints;
  gboolean unpacks_bytes; /* by shifts, masks or as_uchar4 */
  gboolean counts_bytes;  /* it casts to a pointer to char, or has a sizeof */
} HlUsage;

void hl_usage_find (HlUsage *self, const HlFlow *flow);

/* Whether it finds its place from its group's id times a constant: the size of the group. */
static inline gboolean
hl_usage_has_fixed_group (const HlUsage *self)
{
  return (self->questions & ~(guint) HL_ASKS_RANGE_SIZE) == (HL_ASKS_LOCAL_ID | HL_ASKS_GROUP_ID);
}
