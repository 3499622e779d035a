/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/photo/hl-shading.h"

/* What the steps with a glow share: the bright light of the whole picture is gathered on a grid,
 * and spread there by the step's shader. */

extern const HlSummary hl_glow_summary;
extern const HlStage hl_glow_stages[];

/* The part of a descriptor that every such step has. */
#define HL_GLOWS_BY(own_shader)                                                                    \
  HL_SHADED_BY (own_shader), .summarise = &hl_glow_summary, .stages = hl_glow_stages,              \
                             .is_opaque = hl_job_opaque_before_result
