/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/sidebar/hl-sidebar.h"

/* Gives @window the actions that edit the steps, and their keys:
 *   win.undo, win.redo, win.reset, win.turn (i)
 *   win.add-step (s), win.move-step (uu), win.remove-step (u)
 *   win.preset (uu)   a step's place, and the index of one of its presets */
void hl_step_actions_add (GtkWindow *window, HlDocument *document, HlSidebar *sidebar);
