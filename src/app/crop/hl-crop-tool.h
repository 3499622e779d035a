/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"
#include "app/shell/hl-layout.h"

/* Cropping and straightening on the canvas, with these actions:
 *   win.crop                         a toggle, which applies the frame when it is switched off
 *   win.apply-crop, win.cancel-crop */
void hl_crop_tool_add_to (HlLayout *layout, HlPreview *preview, HlCanvas *canvas);

/* Gives the card of the step at @index a way into the tool, if that step is a crop. */
void hl_crop_button_add_to (HlDocument *document, GtkBox *card, guint index);
