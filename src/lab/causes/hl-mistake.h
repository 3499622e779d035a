/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/causes/hl-model.h"

/* Names what a fitted part of a model amounts to, beside the right one. Each returns a set of
 * HlCause, which is empty if the difference is only noise. */

guint hl_mistake_in_move (HlMove move, HlMove right);
guint hl_mistake_in_weights (HlLevels weights, HlLevels right);
guint hl_mistake_in_mix (const HlModel *model, const HlModel *right);
guint hl_mistake_in_filter (const HlFilter *filter, const HlFilter *right);
guint hl_mistake_in_gain (double gain, double right);

/* Another threshold is no mistake if it @is_free, as long as some pixels pass and some do not. */
guint hl_mistake_in_gate (const HlGate *gate, const HlGate *right, gboolean is_free);
