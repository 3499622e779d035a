/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/causes/hl-ranking.h"

/* Offers @model, whose place and filter are settled, as it is and with mistakes in what it does to
 * a pixel's levels: the mix of the channels, the gain, the gate and overflow. */
void hl_vary_levels (HlRanking *ranking, const HlStart *start, const HlModel *model);

/* The same for the gate and overflow alone. */
void hl_vary_gate (HlRanking *ranking, const HlStart *start, const HlModel *model);

/* For a gate that comes before the filter. The first fits a free threshold to each way in which a
 * right program may round; the second fits one to the usual weights, in colour and in grey. */
void hl_vary_hidden_threshold (HlRanking *ranking, const HlStart *start);
void hl_vary_hidden_gate (HlRanking *ranking, const HlStart *start);
