/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"

/* The tool that follows the pixel under the pointer, or a pinned one, through every stage. */
#define HL_TYPE_INSPECTOR (hl_inspector_get_type ())
G_DECLARE_FINAL_TYPE (HlInspector, hl_inspector, HL, INSPECTOR, AdwBin)

GtkWidget *hl_inspector_new (HlPreview *preview, HlCanvas *canvas);
