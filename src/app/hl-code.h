/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtksourceview/gtksource.h>

/* A buffer for OpenCL C, whose colours follow the light or dark style. This also starts
 * GtkSourceView, which a window that shows no code is spared. */
GtkSourceBuffer *hl_code_buffer_new (void);

/* All of a buffer's text. */
char *hl_code_get_text (GtkSourceBuffer *buffer);
