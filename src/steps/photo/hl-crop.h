/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-step.h"

/* The shape of a rectangle, as in 3:2; 0:0 for any shape. */
typedef struct
{
  double width, height;
} HlAspect;

/* Reads "free", nothing, or two positive numbers such as "16:9". Fails with HL_ERROR_USAGE. */
gboolean hl_aspect_parse (const char *text, HlAspect *aspect, GError **error);

/* As hl_aspect_parse() reads it. */
char *hl_aspect_format (HlAspect self);

/* The rest is for a `crop` step. */

HlAspect hl_crop_get_aspect (const HlStep *step);

/* The pixels that it keeps of an input of this size. */
HlRect hl_crop_get_rect (const HlStep *step, HlSize input);

/* Makes it keep @rect of such an input, or what @aspect leaves of that. */
void hl_crop_set (HlStep *step, HlSize input, HlRect rect, HlAspect aspect);
