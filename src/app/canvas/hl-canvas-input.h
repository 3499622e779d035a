/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"

/* Lets the pointer, touch and the arrow keys zoom and pan @canvas, and move its divider. It claims
 * only drags that have moved, and takes keys in the bubble phase, so others may add controllers. */
void hl_canvas_input_add_to (HlCanvas *canvas);
