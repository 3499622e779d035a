/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/causes/hl-probes.h"

/* For a gate that a filter follows, so that the picture shows only a blur of what has passed. */

/* Adds to the tests the pixels that best show that some have passed and that some have not. Either
 * kind may be too rare for a sample, so it reads the whole picture. */
void hl_fit_hidden_gate_add_tests (HlProbes *probes, const HlModel *model);

/* Moves the threshold just as far as the tests demand, and on to a round number. So a fit that has
 * been refuted does better the next time. FALSE if no threshold agrees with them, or if they do not
 * show that some pixels pass and some do not. */
gboolean hl_fit_hidden_gate_threshold (HlProbes *probes, HlModel *model);
