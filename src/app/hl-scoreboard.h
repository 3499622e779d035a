/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/profile/hl-benchmark-results.h"

#include <adwaita.h>

/* A race's chart, above a table of its figures. */
#define HL_TYPE_SCOREBOARD (hl_scoreboard_get_type ())
G_DECLARE_FINAL_TYPE (HlScoreboard, hl_scoreboard, HL, SCOREBOARD, GtkBox)

/* Copies @results, which have at least one run. */
void hl_scoreboard_set_results (HlScoreboard *self, const HlBenchmarkResults *results);

/* NULL until there are some. */
const HlBenchmarkResults *hl_scoreboard_get_results (HlScoreboard *self);
