/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtksourceview/gtksource.h>

/* A user's kernel file as it is being edited. It follows the file on disk unless it has edits of
 * its own. A draft, which is a file in Halation's own folder, is saved as it is typed.
 *
 * Signals, without arguments:
 *   edited          the text has changed, and the typing has paused
 *   state-changed   whether it is unsaved or outdated */
#define HL_TYPE_KERNEL_FILE (hl_kernel_file_get_type ())
G_DECLARE_FINAL_TYPE (HlKernelFile, hl_kernel_file, HL, KERNEL_FILE, GObject)

/* @text is what the file at @path holds. */
HlKernelFile *hl_kernel_file_new (const char *path, const char *text);

const char *hl_kernel_file_get_path (HlKernelFile *self);
GtkSourceBuffer *hl_kernel_file_get_buffer (HlKernelFile *self);

/* Whether it has edits that are on no disk and will not get there by themselves. */
gboolean hl_kernel_file_is_unsaved (HlKernelFile *self);

/* Whether another program has saved the file since those edits began. */
gboolean hl_kernel_file_is_outdated (HlKernelFile *self);
void hl_kernel_file_reload (HlKernelFile *self);

/* Does now what would follow a pause in the typing. */
void hl_kernel_file_settle (HlKernelFile *self);

/* Writes the text to @path, which may be another than its own. */
gboolean hl_kernel_file_save (HlKernelFile *self, const char *path, GError **error);
