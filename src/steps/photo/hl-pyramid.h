/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-step.h"

/* The octaves of a glow's grid, on each path. */

/* The next coarser octave, and the next finer one. */
HlSurface *hl_pyramid_halve (const HlJob *job, HlSurface *texels, GError **error);
HlSurface *hl_pyramid_double (const HlJob *job, HlSurface *texels, GError **error);

/* Octave 1, blurred: the mean of it and of as many coarser ones as @size, in 0..1, says. */
HlSurface *hl_pyramid_blur (const HlJob *job, HlSurface *texels, double size, GError **error);
