/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtksourceview/gtksource.h>

/* A buffer for OpenCL C, whose colours follow the light or dark style. The first call
 * initialises GtkSourceView, so a window that shows no code starts faster. */
GtkSourceBuffer *hl_code_buffer_new (void);

/* Highlights it as OpenCL C or as CUDA, whichever @text is. */
void hl_code_choose_language (GtkSourceBuffer *buffer, const char *text);

/* All of a buffer's text. */
char *hl_code_get_text (GtkSourceBuffer *buffer);

/* From 1. */
int hl_code_get_cursor_line (GtkSourceBuffer *buffer);

/* A file's @bytes as UTF-8, from which hl_code_encode() and the static @charset give the same bytes
 * again. */
char *hl_code_decode (const char *bytes, const char **charset);
char *hl_code_encode (const char *text, const char *charset, GError **error);
