/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"

#include <gtk/gtk.h>

/* Covers the canvas with a step's stages, which follow its sliders, its zoom and its panning. It
 * owns these actions:
 *   win.side-by-side   toggles it
 *   win.save-figure */
#define HL_TYPE_SIDE_BY_SIDE (hl_side_by_side_get_type ())
G_DECLARE_FINAL_TYPE (HlSideBySide, hl_side_by_side, HL, SIDE_BY_SIDE, GtkWidget)

void hl_side_by_side_set_preview (HlSideBySide *self, GtkWindow *window, HlPreview *preview);
