/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/photo/hl-crop.h"

/* A rectangle by its centre, which is measured from the picture's. Lengths are in pixels. */
typedef struct
{
  double x, y, width, height;
} HlBox;

/* What a drag holds. Along each axis that is the low edge (−1), the high edge (1) or neither. With
 * neither on both, it is the whole frame. */
typedef struct
{
  int x, y;
} HlGrip;

/* An upright frame on a picture that has been turned about its centre, on a canvas of its own size.
 * The functions below keep the frame within both, so that it holds no transparent corner. */
typedef struct
{
  HlSize size;
  double angle; /* degrees clockwise */
  HlAspect aspect;
  HlBox frame;
  HlBox wanted; /* the frame before the angle made it give way */
} HlFraming;

HlFraming hl_framing_new (HlSize size, double angle, HlAspect aspect, HlBox wanted);

void hl_framing_set_angle (HlFraming *self, double angle);

/* The frame stays as large, compared with the largest of its shape. */
void hl_framing_set_aspect (HlFraming *self, HlAspect aspect);

/* From landscape to portrait, or back. */
void hl_framing_swap (HlFraming *self);

/* Follows @grip by so much, or as far as it can go. */
void hl_framing_drag (HlFraming *self, HlGrip grip, double dx, double dy);

/* What lies at a point, where edges count from @reach away. FALSE if it is outside the frame. */
gboolean
hl_framing_find_grip (const HlFraming *self, double x, double y, double reach, HlGrip *grip);

/* The whole pixels that are nearest to @self, in a picture of @size. */
HlRect hl_box_round (HlBox self, HlSize size);
