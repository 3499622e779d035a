/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/causes/hl-probes.h"

/* Each of these sets the part of a model that it names to what suits the picture best, and leaves
 * its causes alone. A fit proves nothing: the model still has to be confirmed. */

/* Returns the mean error that is left, in levels. Pixels that are far off count only so much. */
double hl_fit_gain (HlProbes *probes, HlModel *model);

/* Any weights of the channels. FALSE if the picture has too few pixels to tell by. */
gboolean hl_fit_mix (HlProbes *probes, HlModel *model);

/* A Gaussian of any width along the axes that are named. */
void hl_fit_gaussian (HlProbes *probes, HlModel *model, gboolean across, gboolean down);

/* The most weights that hl_fit_filter() can find. */
#define HL_MAX_FITTED_WEIGHTS 81

/* Any weights within @window, which take the gain over. If it is @symmetric about both axes, a
 * quarter of them have to be found. FALSE if they are too many for the picture, or hopeless. */
gboolean hl_fit_filter (HlProbes *probes, HlModel *model, HlRect window, gboolean symmetric);
