/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-preview.h"
#include "lab/lesson/hl-scene.h"

#include <adwaita.h>

/* What takes the sidebar's place in a presentation: each step's main slider, and its presets. */
#define HL_TYPE_SLIDER_LIST (hl_slider_list_get_type ())
G_DECLARE_FINAL_TYPE (HlSliderList, hl_slider_list, HL, SLIDER_LIST, AdwBin)

HlSliderList *hl_slider_list_new (HlPreview *preview);

/* Shows just these, an array of HlSlider, or with NULL the main ones again. */
void hl_slider_list_choose (HlSliderList *self, GArray *sliders);
