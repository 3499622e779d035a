/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"
#include "app/examine/hl-spotlight.h"

/* The tool that steers a spotlight and explains it. The spotlight is open while it is mapped. */
#define HL_TYPE_EXAMINE_PANEL (hl_examine_panel_get_type ())
G_DECLARE_FINAL_TYPE (HlExaminePanel, hl_examine_panel, HL, EXAMINE_PANEL, GtkBox)

GtkWidget *hl_examine_panel_new (HlDocument *document,
                                 HlExaminer *examiner,
                                 HlSpotlight *spotlight,
                                 HlCanvas *canvas);
