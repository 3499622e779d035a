/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-step.h"

/* Lines through each texel, spread evenly around it. */
typedef struct
{
  int count;
  double angle; /* of the first, in degrees, clockwise from the horizontal */
  double reach; /* in texels: where the light has faded to 1/e */
} HlRays;

/* The light of @texels, smeared along the lines, on any path. A flat area stays as bright. */
HlSurface *hl_rays_cast (const HlRays *self, const HlJob *job, HlSurface *texels, GError **error);
