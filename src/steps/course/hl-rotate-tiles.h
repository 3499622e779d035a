/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-step.h"
#include "steps/loops/hl-loops.h"

typedef enum
{
  HL_SAMPLING_LINEAR,
  HL_SAMPLING_NEAREST,
  HL_SAMPLING_SCATTER,
  HL_SAMPLING_CUBIC,
} HlSampling;

/* Rotation's tuned path on buffers. @turn leads from the output to the input, or for a scatter the
 * other way. */
gboolean
hl_rotate_launch_tiles (const HlJob *job, HlSampling sampling, HlTurn turn, GError **error);
