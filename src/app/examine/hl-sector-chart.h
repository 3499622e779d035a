/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/examine/hl-spotlight.h"

#include <gtk/gtk.h>

/* Makes @area draw the sectors of the warp's access in @state, with the bytes that are used. */
void hl_sector_chart_prepare (GtkDrawingArea *area, const HlSpotlightState *state);
