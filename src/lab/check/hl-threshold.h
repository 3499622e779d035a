/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/causes/hl-history.h"

/* For a history in which one stage keeps the pixels above a threshold. */

/* The index of that stage, or 0 if there is none. */
guint hl_threshold_find_stage (const HlHistory *history);

/* Its threshold, or NAN. */
double hl_threshold_get (const HlHistory *history);

/* The history with another @threshold. Pixels that lie on it fall as they do in @choices
 * (nullable), someone's picture of that stage. NULL, and no error, if that cannot be modelled. */
HlHistory *hl_threshold_set (const HlHistory *history,
                             double threshold,
                             const HlImage *choices,
                             GError **error);

/* The threshold, to half a level, that agrees best with which pixels @image has kept of those that
 * meet the gate of @model. It is the model's own if all would pass, or none. */
double hl_threshold_estimate (const HlModel *model, const HlImage *image);
