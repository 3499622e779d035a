/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/source/hl-flow.h"

/* A guarded kernel is a copy of the user's that checks each access, keeps a stray one from
 * happening, and writes it into a log. kernels/user/guard.cl has the checks. It takes two further
 * buffers: the log, and one byte for each element or pixel that says whether it was written. */

#define HL_GUARD_PREFIX "halation_"
#define HL_GUARD_KERNEL_PREFIX HL_GUARD_PREFIX "kernel_"

/* The first stray read, or write. */
typedef struct
{
  guint32 access; /* its index in the flow, plus 1; 0 if there was none */
  guint32 item[3];
  guint32 region;
  gint32 at[2];   /* a pixel, or an element and 0 */
  guint32 length; /* in elements */
} HlStray;

/* A region's part of the log. The host sets the first two; a trial run sets the rest. */
typedef struct
{
  guint32 length; /* in bytes */
  guint32 marks;  /* where its marks start, or G_MAXUINT32 for none */
  guint32 reach;  /* how many elements from its start were touched */
  /* Of the first work-item, and of its neighbour along the third axis: each index plus 1, or 0. The
   * lowest ones are inverted, so that a maximum finds them. */
  guint32 first_lowest, first_highest, next_lowest;
} HlRegionLog;

typedef struct
{
  guint8 zeros[128], junk[128]; /* where stray reads and writes of global memory go */
  HlStray strays[2];            /* the read, then the write */
  guint32 is_trial;
  HlRegionLog regions[HL_MAX_REGIONS];
} HlGuardLog;

/* The text of the guarded kernel and its helpers, to follow the user's own. Its name is the
 * kernel's after HL_GUARD_KERNEL_PREFIX. NULL if the kernel is beyond guarding. */
char *hl_guard_write (const HlFlow *flow);

/* What the token of a kernel's parameter is to be written as: OpenCL forbids some types there that
 * other compilers take. */
const char *hl_guard_spell_parameter (const HlToken *token);
