/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/causes/hl-probes.h"

/* These fit a gate that follows the filter to the pixels that the picture has kept, among the
 * tests. So a fit that has been refuted does better the next time. */

/* Sets the threshold: to the one it has if that will do, else to the roundest. It is below 0 or
 * above 255 if all pixels pass or none does. Black strips count as dropped, unless that
 * leaves no threshold that parts the pixels. FALSE if there is none even so. */
gboolean hl_fit_gate_threshold (HlProbes *probes, HlModel *model);

/* Sets the weights, which sum to 1, and the threshold. FALSE if it finds none. */
gboolean hl_fit_gate_weights (HlProbes *probes, HlModel *model);
