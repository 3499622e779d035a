/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "cl/hl-surface.h"

/* The coursework's form of flip: one textbook kernel, one input and three output image objects.
 * @outputs are new surfaces of @input's size, for the horizontal, the vertical and both flips. */
gboolean
hl_flip_three_ways (HlRun *run, HlSurface *input, HlSurface *const outputs[3], GError **error);
