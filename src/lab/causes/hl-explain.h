/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/causes/hl-ranking.h"

/* Searches for the simplest model that explains the picture. It sets out from each of @starts, an
 * array of HlStart, and fits one family of mistakes after another, alone and combined. The work is
 * bounded, whatever the picture's size. */
void hl_explain (HlRanking *ranking, const GArray *starts);
