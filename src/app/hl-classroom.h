/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/hl-window.h"

/* Adds what looks inside the pipeline: the stages, the histogram, the pixel grid, the tools
 * "inspector", "source" and "editor", and presentation mode. */
void hl_classroom_add_to (HlWindow *window);
