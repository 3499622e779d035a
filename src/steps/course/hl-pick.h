/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-step.h"

/* Each output pixel is a copy of the input pixel under its centre. That is all there is to a flip,
 * an enlargement and the nearest filter. Pixels may be of either type. */

typedef struct
{
  gboolean across, down;
} HlMirror;

#define HL_NO_MIRROR ((HlMirror){ FALSE, FALSE })

/* Sequential C. */
void hl_pick (const HlImage *input, HlImage *output, HlMirror mirror);

gboolean hl_pick_launch_on_buffers (const HlJob *job, HlMirror mirror, GError **error);
