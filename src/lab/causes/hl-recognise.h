/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/causes/hl-probes.h"

/* The simplest model that makes @image from @input, or NULL: a move, a mix of the channels, a
 * threshold, a filter, or a sum with @addend (nullable). @threshold is the likeliest, or NAN. Free
 * it with g_free(). */
HlModel *hl_recognise (const HlImage *image,
                       const HlImage *input,
                       const HlImage *addend,
                       double threshold,
                       GCancellable *cancellable);
