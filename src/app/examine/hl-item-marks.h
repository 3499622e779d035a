/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/examine/hl-projection.h"
#include "app/examine/hl-spotlight.h"

/* These draw over @canvas, in device pixels. */

/* The work-item of the footprint in @state: its group, its reads or its warp, by the mode. Where
 * the pixels are too small to count, a loupe shows them too. */
void hl_item_marks_draw (GtkSnapshot *snapshot,
                         HlCanvas *canvas,
                         const HlProjection *projection,
                         const HlSpotlightState *state);

/* Points at the pixel in @state, as one of @finding's. */
void hl_item_marks_draw_finding (GtkSnapshot *snapshot,
                                 HlCanvas *canvas,
                                 const HlProjection *projection,
                                 const HlSpotlightState *state,
                                 const HlFinding *finding);
