/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/hl-window.h"

/* The tool "check": a student's files, judged against the open picture. */
#define HL_TYPE_CHECK_PANEL (hl_check_panel_get_type ())
G_DECLARE_FINAL_TYPE (HlCheckPanel, hl_check_panel, HL, CHECK_PANEL, GtkBox)

void hl_check_panel_add_to (HlWindow *window);
