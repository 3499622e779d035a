/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-error.h"

/* Halation knows its own results by an extended attribute that holds a checksum of their content
 * and name. On a file system without such attributes, no file counts as its own. */

#define HL_OWN_ATTRIBUTE "user.halation.checksum"

/* Marks the complete file that is open for reading as @fd, and is about to be named @path. */
void hl_backup_mark_own (int fd, const char *path);

/* Whether Halation wrote the file at @path under this name, and its content is still the same. */
gboolean hl_backup_is_own (const char *path);

/* PATH~ for @number 1, then PATH.~2~ and so on. */
char *hl_backup_get_path (const char *path, guint number);

/* Gives the file at @path the first of those names that is free, and returns that name.
 * The file is also still at @path if the file system has hard links. */
char *hl_backup_make (const char *path, GError **error);

/* Undoes hl_backup_make(). */
void hl_backup_revert (const char *path, const char *backup);
