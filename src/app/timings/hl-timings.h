/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"

#include <adwaita.h>

/* What the last frame cost and where it ran. It is a panel that scales with its font. Its
 * menus use the window's actions "win.device" and "win.path". */
#define HL_TYPE_TIMINGS (hl_timings_get_type ())
G_DECLARE_FINAL_TYPE (HlTimings, hl_timings, HL, TIMINGS, AdwBin)

void hl_timings_set_preview (HlTimings *self, HlPreview *preview);

typedef enum
{
  HL_TIMINGS_WIDE,  /* the bars beside the figures */
  HL_TIMINGS_TALL,  /* the bars under the kernels' time and the speed-up */
  HL_TIMINGS_BRIEF, /* under the kernels' time alone */
} HlTimingsShape;

void hl_timings_set_shape (HlTimings *self, HlTimingsShape shape);
