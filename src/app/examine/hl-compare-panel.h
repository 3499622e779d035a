/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"
#include "app/shell/hl-layout.h"

#define HL_TYPE_COMPARE_PANEL (hl_compare_panel_get_type ())
G_DECLARE_FINAL_TYPE (HlComparePanel, hl_compare_panel, HL, COMPARE_PANEL, GtkBox)

/* Adds the tool "compare", and the action win.compare-with (s). That opens the tool, and holds the
 * document against steps or a recipe file, as one side of `halation-cli compare` names them. */
void hl_compare_panel_add_to (HlLayout *layout, HlPreview *preview, HlCanvas *canvas);
