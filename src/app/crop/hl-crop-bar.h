/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/crop/hl-cropping.h"

#include <adwaita.h>

/* The crop tool's controls: the angle, the ratio, and the ways out. It shows only while the tool is
 * active, and owns the action win.crop-ratio (s), such as "4:5" or "free". */
#define HL_TYPE_CROP_BAR (hl_crop_bar_get_type ())
G_DECLARE_FINAL_TYPE (HlCropBar, hl_crop_bar, HL, CROP_BAR, AdwBin)

GtkWidget *hl_crop_bar_new (GtkWindow *window, HlCropping *cropping, HlPreview *preview);
