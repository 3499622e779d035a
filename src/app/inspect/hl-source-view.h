/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"
#include "app/shell/hl-layout.h"

#include <adwaita.h>

/* The tool that shows the kernel for the stage on the canvas, with its sizes and time. */
#define HL_TYPE_SOURCE_VIEW (hl_source_view_get_type ())
G_DECLARE_FINAL_TYPE (HlSourceView, hl_source_view, HL, SOURCE_VIEW, AdwBin)

/* What it follows, and a lesson sets before it exists:
 *   win.code (s)         "textbook"; "beside", which adds the sequential C; or "tuned"
 *   win.highlight (as)   marks the lines that hold one of these phrases */
void hl_source_view_add_actions (GtkWindow *window);

GtkWidget *hl_source_view_new (HlLayout *layout, HlPreview *preview);
