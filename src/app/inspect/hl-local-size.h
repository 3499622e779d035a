/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"

#include <adwaita.h>

/* An entry for the local size of one step's kernels, with the times of the sizes tried. A size is
 * tried on the device before it enters the recipe, and is taken out again when this widget is
 * hidden. */
#define HL_TYPE_LOCAL_SIZE (hl_local_size_get_type ())
G_DECLARE_FINAL_TYPE (HlLocalSize, hl_local_size, HL, LOCAL_SIZE, GtkBox)

void hl_local_size_set_preview (HlLocalSize *self, HlPreview *preview);

/* The kernel launch whose size it sets, from the preview's report. */
void hl_local_size_set_timing (HlLocalSize *self, const HlTiming *timing);

/* "16 × 16" or, for a range of one dimension, "256". */
char *hl_local_size_describe (HlSize size, guint dimensions);
