/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"

/* Gives @window the actions win.zoom (d), win.step-zoom (i) and win.split, their keys, and the key
 * that shows the original while it is held. */
void hl_view_actions_add (GtkWindow *window, HlPreview *preview, HlCanvas *canvas);
