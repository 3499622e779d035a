/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/canvas/hl-canvas.h"
#include "app/shell/hl-layout.h"

/* The window's parts for checking one student and for marking a class. */
typedef struct _HlMarkingTools HlMarkingTools;

/* The window owns the result. */
HlMarkingTools *hl_marking_tools_add_to (HlLayout *layout, HlPreview *preview, HlCanvas *canvas);

/* Takes what is theirs among @files, a list of dropped GFile: an assignment, a student's images or
 * folder, or submissions. FALSE if there is none. */
gboolean hl_marking_tools_take_files (HlMarkingTools *self, GSList *files);
