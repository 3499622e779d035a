/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-colour-row.h"
#include "steps/hl-step.h"

/* A resampling along one axis: each output is a weighted sum of `width` neighbouring inputs. */
typedef struct
{
  int inputs, outputs, width;
  float *table; /* for each output, the index of its first input and then its weights */
} HlTaps;

/* Output i covers the inputs from @start + i · @step up to the next one's; outside them is zero. */
HlTaps hl_taps_area (int inputs, int outputs, double start, double step);

/* The same footprints, read at their centres between the two nearest inputs; the border repeats. */
HlTaps hl_taps_linear (int inputs, int outputs, double start, double step);

/* The same footprints, by Lanczos's filter of three lobes. It widens with a @step above 1, and the
 * border repeats. */
HlTaps hl_taps_lanczos (int inputs, int outputs, double start, double step);

/* The binomial filter [1 5 10 10 5 1] / 32 at every second input, and twice its transpose. */
HlTaps hl_taps_halve (int inputs);
HlTaps hl_taps_double (int inputs);

/* @first and then @second, as one. It takes both. */
HlTaps hl_taps_chain (HlTaps first, HlTaps second);

void hl_taps_clear (HlTaps *self);

/* Sequential C. */
void hl_taps_resample (const HlTaps *across, const HlTaps *down, HlRows rows);

/* For a linear sampler: @count reads for each output, each a position and a weight, with read k of
 * output i at k · outputs + i. A read takes one input or, @in_pairs, two. */
float *hl_taps_list_reads (const HlTaps *self, gboolean in_pairs, int *count);

/* For 16-bit arithmetic: words in blocks of @lanes outputs, which divides 16. A block has each
 * output's first input, and then for every two taps each output's two weights. A weight has 15
 * fraction bits, and stands in both halves of its word. The last output repeats up to a multiple
 * of 16. */
GBytes *hl_taps_quantise (const HlTaps *self, int lanes);

/* A kernel's arguments for @taps: its table and its width. */
#define HL_TAPS(taps)                                                                              \
  HL_TABLE ((taps).table, sizeof (float) * (gsize) (taps).outputs * (gsize) ((taps).width + 1)),   \
      HL_INT ((taps).width)

/* The scratch memory of a worker in tuned/cpu/resample.cl: a row of float4, in whole vectors. */
gsize hl_taps_get_scratch_bytes (const HlTaps *across);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HlTaps, hl_taps_clear)
