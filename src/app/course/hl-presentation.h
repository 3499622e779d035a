/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"
#include "app/model/hl-kernels.h"
#include "app/shell/hl-layout.h"

/* What takes the sidebar's place in a lecture: each step's main slider, in large type. */
#define HL_TYPE_PRESENTATION (hl_presentation_get_type ())
G_DECLARE_FINAL_TYPE (HlPresentation, hl_presentation, HL, PRESENTATION, GtkBox)

/* Adds the action "win.present", which toggles it. It needs "win.stages". */
void
hl_presentation_add_to (HlLayout *layout, HlPreview *preview, HlCanvas *canvas, HlKernels *kernels);
