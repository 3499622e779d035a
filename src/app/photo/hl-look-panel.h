/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/files/hl-kernel-questions.h"
#include "app/model/hl-preview.h"

/* The card of looks, each as a thumbnail of the open picture. It is unfolded for a photo. */
#define HL_TYPE_LOOK_PANEL (hl_look_panel_get_type ())
G_DECLARE_FINAL_TYPE (HlLookPanel, hl_look_panel, HL, LOOK_PANEL, GtkBox)

GtkWidget *hl_look_panel_new (HlPreview *preview, HlKernelQuestions *questions);
