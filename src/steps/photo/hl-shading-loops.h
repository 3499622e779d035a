/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/photo/hl-grid.h"
#include "steps/photo/hl-shader.h"

/* Shaders in sequential C. @model has what all pixels share: the frame, the call and the table. */

/* @glow is read through @taps; it is NULL for a step without one. */
void hl_shading_loop (const HlShader *shader,
                      const HlShadedPixel *model,
                      const HlImage *input,
                      const HlImage *glow,
                      const HlGridTaps *taps,
                      HlImage *output);

/* The bright light of @input, with its coverage, through @taps. */
void hl_shading_gather_loop (const HlShadedPixel *model,
                             const HlImage *input,
                             const HlGridTaps *taps,
                             HlImage *texels);

/* For hl_taps_resample(): the rows of an image of floats, as they are. */
void hl_shading_read_texels (gconstpointer image, int y, HlColour *row);
void hl_shading_write_texels (gpointer image, int y, const HlColour *row);
