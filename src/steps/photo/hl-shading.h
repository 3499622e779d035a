/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-job.h"
#include "steps/photo/hl-shader.h"

/* Running shaders, on each path. */

HlStageCode hl_shading_get_stage_code (const HlStep *step, guint stage);
gboolean
hl_shading_reference (const HlJob *job, const HlImage *input, HlImage *output, GError **error);
gboolean hl_shading_textbook (const HlJob *job, GError **error);
gboolean hl_shading_on_buffers (const HlJob *job, GError **error);
gboolean hl_shading_on_images (const HlJob *job, GError **error);

/* The part of a descriptor that every step with a shader has. */
#define HL_SHADED_BY(own_shader)                                                                   \
  .shader = &(own_shader), .get_stage_code = hl_shading_get_stage_code,                            \
  .reference = hl_shading_reference, .textbook = hl_shading_textbook,                              \
  .on_buffers = hl_shading_on_buffers, .on_images = hl_shading_on_images

/* Puts the bright light of the job's input into its output, which is a part of the grid. */
gboolean hl_shading_gather (const HlJob *job, GError **error);
