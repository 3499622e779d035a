/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"
#include "app/shell/hl-layout.h"

/* The strip of thumbnails under the canvas, hidden at first. */
#define HL_TYPE_STAGES (hl_stages_get_type ())
G_DECLARE_FINAL_TYPE (HlStages, hl_stages, HL, STAGES, GtkBox)

/* Adds it, with the actions "win.stages", which shows it, "win.next-stage" and
 * "win.previous-stage". */
void hl_stages_add_to (HlLayout *layout, HlPreview *preview, HlCanvas *canvas);
