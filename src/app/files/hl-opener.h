/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/files/hl-kernel-actions.h"
#include "app/files/hl-recipe-files.h"

/* Opens pictures: by name, from a chooser, by a drop and from the clipboard. It owns the actions
 * win.open, win.open-uri (s) and win.paste.
 *
 * Signal:
 *   gboolean files-dropped (GSList *files)  of GFile; TRUE keeps them from being opened */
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

/* Whether a picture is being read. */
gboolean hl_opener_is_busy (HlOpener *self);
void hl_opener_cancel (HlOpener *self);
