/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/files/hl-kernel-questions.h"
#include "app/present/hl-staging.h"

/* Asks for a title and a caption, and adds the window's state to a lesson's file. */
#define HL_TYPE_SCENE_DIALOG (hl_scene_dialog_get_type ())
G_DECLARE_FINAL_TYPE (HlSceneDialog, hl_scene_dialog, HL, SCENE_DIALOG, AdwMessageDialog)

/* Adds the action "win.add-scene", which opens it. */
void hl_scene_dialog_add_to (const HlStaging *staging, HlKernelQuestions *questions);
