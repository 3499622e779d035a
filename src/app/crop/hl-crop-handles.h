/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"
#include "app/crop/hl-cropping.h"

/* While @cropping is active, its frame lies on @canvas, and follows the pointer and the arrow keys.
 */
void hl_crop_handles_add_to (HlCanvas *canvas, HlCropping *cropping);
