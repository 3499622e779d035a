/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/causes/hl-probes.h"

/* These find where the picture's pixels have come from. A wrong place changes a pixel far more than
 * other mistakes do, so those can be looked for afterwards. */

/* The quarter turn or mirror, and the shift of up to @max_shift, that lay the picture best onto
 * @reference. */
HlMove hl_fit_move (HlProbes *probes, const HlImage *reference, int max_shift);

/* Replaces the model's move with the turn by any angle that suits best. */
void hl_fit_angle (HlProbes *probes, HlModel *model);

/* Appends to @models, an array of HlModel, @model with each of the few confusions of strides that
 * suit the picture best, if they suit it better than none. */
void hl_fit_shears (HlProbes *probes, const HlModel *model, GArray *models);
