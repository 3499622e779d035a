/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"

/* The tool that follows the pixel under the pointer, or a pinned one, through every stage. */
#define HL_TYPE_INSPECTOR (hl_inspector_get_type ())
G_DECLARE_FINAL_TYPE (HlInspector, hl_inspector, HL, INSPECTOR, AdwBin)

GtkWidget *hl_inspector_new (HlPreview *preview, HlCanvas *canvas);

/* Adds "win.pixel (dd)": where it looks, as 0..1 of the picture. A change takes effect once the
 * preview has settled. */
void hl_inspector_add_actions (GtkWindow *window);
