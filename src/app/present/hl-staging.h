/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"
#include "app/course/hl-profile-page.h"
#include "app/model/hl-kernels.h"
#include "lab/lesson/hl-scene.h"

/* Between a scene and the state of the window. These are the parts that have no action for it. */
typedef struct
{
  HlLayout *layout;
  HlPreview *preview;
  HlCanvas *canvas;
  HlKernels *kernels;
  HlProfilePage *profile;
} HlStaging;

/* Sets all but the picture, the words and the sliders. Kernels keep their unsaved edits. A sweep
 * names its files from @folder on, and asks before it runs them unless they are @trusted. */
void hl_staging_apply (const HlStaging *self,
                       const HlScene *scene,
                       const char *folder,
                       gboolean trusted);

/* The present state, without its picture. */
HlScene *hl_staging_capture (const HlStaging *self, const char *title);
