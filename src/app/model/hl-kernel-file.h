/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "io/hl-file.h"

#include <gtksourceview/gtksource.h>

/* A user's kernel file as it is being edited. It follows the file on disk unless it has edits of
 * its own. A draft, which is a file in Halation's own folder, is saved as it is typed.
 *
 * Signals, without arguments:
 *   edited          the text has changed, and the typing has paused
 *   state-changed   whether it is unsaved or outdated */
#define HL_TYPE_KERNEL_FILE (hl_kernel_file_get_type ())
G_DECLARE_FINAL_TYPE (HlKernelFile, hl_kernel_file, HL, KERNEL_FILE, GObject)

/* @bytes are what the file at @path holds, in any encoding that extends ASCII. */
HlKernelFile *hl_kernel_file_new (const char *path, const char *bytes);

const char *hl_kernel_file_get_path (HlKernelFile *self);
GtkSourceBuffer *hl_kernel_file_get_buffer (HlKernelFile *self);

/* The text in the file's encoding. Fails if that lacks a letter that was typed. */
char *hl_kernel_file_get_bytes (HlKernelFile *self, GError **error);

/* Replaces the text with @bytes from an earlier hl_kernel_file_get_bytes(), as an edit. */
void hl_kernel_file_set_bytes (HlKernelFile *self, const char *bytes);

/* Whether it has edits that the user must save. A draft normally has none. */
gboolean hl_kernel_file_is_unsaved (HlKernelFile *self);

/* Whether another program has saved the file since those edits began. */
gboolean hl_kernel_file_is_outdated (HlKernelFile *self);
void hl_kernel_file_reload (HlKernelFile *self);

/* Applies pending changes, from the disk and from typing, without waiting for a pause. */
void hl_kernel_file_settle (HlKernelFile *self);

/* What another program wrote is kept as a backup, which is named in @remarks. */
gboolean hl_kernel_file_save (HlKernelFile *self, GStrvBuilder *remarks, GError **error);

/* The unsaved edits as a floating value, or NULL; and a file that is restored from that value. */
#define HL_KERNEL_EDITS_TYPE "(ayaysb)"
GVariant *hl_kernel_file_get_edits (HlKernelFile *self);
HlKernelFile *hl_kernel_file_new_from_edits (GVariant *edits);
