/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"
#include "app/model/hl-kernels.h"
#include "app/present/hl-presentation-bar.h"
#include "app/shell/hl-layout.h"
#include "app/timings/hl-timings.h"

/* Turns the window into a slide: full screen, in large type, and with few controls. It needs
 * "win.stages" and "win.side-by-side", and owns these actions:
 *   win.present      toggles it
 *   win.reset-demo   goes back to the steps that it began with
 *
 * Signals, without arguments:
 *   reset   in a lesson, win.reset-demo does only this
 *   ended */
#define HL_TYPE_PRESENTATION (hl_presentation_get_type ())
G_DECLARE_FINAL_TYPE (HlPresentation, hl_presentation, HL, PRESENTATION, GObject)

HlPresentation *hl_presentation_new (HlLayout *layout,
                                     HlPreview *preview,
                                     HlCanvas *canvas,
                                     HlKernels *kernels,
                                     HlTimings *timings);

/* Begins if need be, and is a lesson until it ends: a clicker's keys then activate "win.next-scene"
 * and "win.previous-scene". @sliders is as hl_slider_list_choose() takes it. */
void hl_presentation_show_scene (HlPresentation *self, const HlSceneText *text, GArray *sliders);
