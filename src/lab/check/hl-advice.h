/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/check/hl-attempt.h"
#include "lab/check/hl-verdict.h"

/* Adds a sentence to @verdict for each mistake in @attempt: what went wrong, and what to change.
 * `inherited` is left to the caller, who knows from where. */
void hl_advice_give (HlVerdict *verdict, const HlAttempt *attempt);
