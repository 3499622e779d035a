/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-frame.h"
#include "engine/hl-workspace.h"

#include <gtk/gtk.h>

/* Makes small square drafts of one source, without a user's kernels. It has a pipeline of its own,
 * which leaves the canvas's cache alone, so it is used and freed on the worker's thread. */
typedef struct _HlThumbnailer HlThumbnailer;

/* With the colours and the checkerboard of @request. @side is in device pixels. */
HlThumbnailer *hl_thumbnailer_new (const HlRequest *request, int side);
void hl_thumbnailer_free (HlThumbnailer *self);

GdkTexture *hl_thumbnailer_make (HlThumbnailer *self,
                                 const HlWorkspace *workspace,
                                 const HlRecipe *steps,
                                 GError **error);
