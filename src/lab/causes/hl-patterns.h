/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "lab/causes/hl-difference.h"

/* Causes that show in where two pictures of one size differ, whatever made them. */

/* Whether the colours are right, and only alpha is not. */
gboolean hl_pattern_is_alpha (const HlImage *found,
                              const HlImage *expected,
                              const HlDifference *difference,
                              HlTolerance tolerance);

/* Whether they differ along the seams of a grid of tiles, and nowhere in the tiles' middles. A side
 * of @tile is 0 if there are no seams across that axis. */
gboolean hl_pattern_is_seams (const HlImage *found,
                              const HlImage *expected,
                              const HlDifference *difference,
                              HlTolerance tolerance,
                              HlSize *tile);

/* The width of the narrow frame that holds every difference, if they lie along opposite sides of
 * it; or 0. */
int hl_pattern_measure_frame (HlSize size, const HlDifference *difference);

gboolean hl_pattern_is_one_colour (const HlImage *image);
