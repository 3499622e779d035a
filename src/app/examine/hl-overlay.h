/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"
#include "app/examine/hl-spotlight.h"

/* Draws what is in the @spotlight over @canvas, and lets the pointer and the arrow keys move it. */
void hl_overlay_add_to (HlCanvas *canvas, HlSpotlight *spotlight, HlExaminer *examiner);
