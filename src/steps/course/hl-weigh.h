/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-step.h"

/* Makes a grey of a weighted sum of each deep pixel's channels: `grey` and `channel` on floats. */

typedef struct
{
  float weights[4];     /* of red, green, blue and alpha */
  gboolean keeps_alpha; /* or else the result is opaque */
} HlWeighing;

/* Sequential C. */
void hl_weigh (const HlImage *input, HlImage *output, HlWeighing weighing);

gboolean hl_weigh_launch_on_buffers (const HlJob *job, HlWeighing weighing, GError **error);
