/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/kernel/source/hl-flow.h"

/* What a kernel's expressions give away about the data that its host passes. */
typedef struct
{
  gboolean has_blue_first;       /* it takes "red" from a pixel's third value, as with OpenCV */
  gboolean has_three_planes;     /* it divides its range by 3 to find the size of one */
  gboolean floats_run_to_255;    /* it limits a float picture to 255, or keeps it in integers */
  gboolean samples_at_fractions; /* it gives a sampler coordinates that need not be whole */
  gboolean swaps_sides;          /* it reads rows of the width, and writes rows of the height */
} HlClues;

/* @pictures are the pixel buffers that the kernel reads. @width and @height (nullable) are the
 * arguments that take their size. */
HlClues hl_clues_find (const HlFlow *flow,
                       HlRegions pictures,
                       const HlSymbol *width,
                       const HlSymbol *height);
