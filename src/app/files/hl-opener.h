/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/files/hl-kernel-actions.h"
#include "app/files/hl-recipe-files.h"

/* Reads pictures in the background, and passes any other file on to the part that opens it. It owns
 * the actions win.open and win.open-uri (s). */
#define HL_TYPE_OPENER (hl_opener_get_type ())
G_DECLARE_FINAL_TYPE (HlOpener, hl_opener, HL, OPENER, GObject)

HlOpener *hl_opener_new (GtkWindow *window,
                         HlDocument *document,
                         HlSaver *saver,
                         HlRecipeFiles *recipes,
                         HlKernelActions *kernels);

/* By its name. A step's file is a kernel or a colour table. */
gboolean hl_opener_is_step (GFile *file);
gboolean hl_opener_is_lesson (GFile *file);

/* Opens a picture, a recipe, a step's file or a lesson. */
void hl_opener_open (HlOpener *self, GFile *file);

/* Opens the first picture of @paths that can be read, and says which it passed over. It takes
 * @paths over. */
void hl_opener_open_first (HlOpener *self, GStrv paths);

/* Both open a picture that has no file. */
void hl_opener_open_stream (HlOpener *self, GInputStream *stream);
void hl_opener_open_texture (HlOpener *self, GdkTexture *texture);

/* Whether a picture is being read. */
gboolean hl_opener_is_busy (HlOpener *self);
void hl_opener_cancel (HlOpener *self);
