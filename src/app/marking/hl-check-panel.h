/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"
#include "app/marking/hl-assignment-choice.h"
#include "app/shell/hl-layout.h"

/* The tool "check": a student's files, judged against the open picture. */
#define HL_TYPE_CHECK_PANEL (hl_check_panel_get_type ())
G_DECLARE_FINAL_TYPE (HlCheckPanel, hl_check_panel, HL, CHECK_PANEL, GtkBox)

/* The window owns the result. */
HlCheckPanel *hl_check_panel_add_to (HlLayout *layout,
                                     HlPreview *preview,
                                     HlCanvas *canvas,
                                     HlAssignmentChoice *choice);

/* Opens the tool on @paths (NULL-terminated): images, or folders or zips of them. */
void hl_check_panel_check (HlCheckPanel *self, const char *const *paths);
