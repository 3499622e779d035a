/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/causes/hl-ranking.h"

/* Adds sentences to @text for each mistake that has made @model of @start: what went wrong, and
 * what to change. They hold in any order of channels or rows. */
void hl_advise (GString *text, const HlModel *model, const HlStart *start);

/* Adds one sentence, after a space if need be. */
void hl_advice_add (GString *text, const char *format, ...) G_GNUC_PRINTF (2, 3);
