/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"

/* Far zoomed in, draws the pixels' edges over @canvas and, once they fit, the values. */
void hl_pixel_grid_add_to (HlCanvas *canvas);

/* Zooms in on the pixel (@x, @y) until the values show. */
void hl_pixel_grid_zoom_to (HlCanvas *canvas, int x, int y);
