/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-pipeline.h"

/* The recipe's time in sequential C and on the chosen path, both measured on a picture of `size`:
 * the source, or a reduced copy of a large one. */
typedef struct
{
  HlSize size;
  double reference_ms, path_ms;
} HlSpeedUp;

/* A measurement comes in two halves, so that the slow one need not hold the device's thread up. */

/* Times @target, with which @pipeline was made for @source. Returns the picture that it
 * was timed on. */
HlImage *hl_speed_up_time_path (HlSpeedUp *self,
                                HlPipeline *pipeline,
                                const HlTarget *target,
                                const HlImage *source,
                                const HlRecipe *recipe,
                                GCancellable *cancellable,
                                GError **error);

/* Times sequential C on that picture, on any thread. */
gboolean hl_speed_up_time_reference (HlSpeedUp *self,
                                     HlImage *picture,
                                     const HlRecipe *recipe,
                                     GCancellable *cancellable,
                                     GError **error);
