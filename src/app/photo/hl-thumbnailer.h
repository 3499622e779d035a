/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "engine/hl-frame.h"

#include <gtk/gtk.h>

/* Makes small square pictures of one source. It runs the steps' sequential C on a reduced copy, so
 * it never waits for the device or a compiler, nor makes a slider wait. It leaves out a user's
 * kernels. It may be used on any thread, by one at a time. */
typedef struct _HlThumbnailer HlThumbnailer;

/* For the source of @request, with its colours and its checkerboard. @side is in device pixels. */
HlThumbnailer *hl_thumbnailer_new (const HlRequest *request, int side);
void hl_thumbnailer_free (HlThumbnailer *self);

HlImage *hl_thumbnailer_get_source (const HlThumbnailer *self);
GdkTexture *hl_thumbnailer_make (HlThumbnailer *self, const HlRecipe *steps, GError **error);
