/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-error.h"

/* Every write here is atomic: whatever goes wrong, the target is either as it was or complete. A
 * file that is replaced keeps its permissions, owner and user attributes, and a symbolic link is
 * followed. Errors are in G_IO_ERROR, and name the file and the cause. */

/* What becomes of a file that is replaced. */
typedef enum
{
  HL_BACKUP_UNLESS_OWN, /* it stays as NAME~, unless it is an unchanged result of Halation's */
  HL_BACKUP_NEVER,      /* the user has agreed to lose it */
  HL_BACKUP_ALWAYS,     /* the user may have saved work in it, and has not been asked */
} HlBackup;

/* Writes the content to @stream, and leaves it open. */
typedef gboolean (*HlFileWriter) (GOutputStream *stream, gpointer data, GError **error);

/* If a backup is made, a translated sentence that names it is added to @remarks (nullable). */
gboolean hl_file_write_with (const char *path,
                             HlFileWriter writer,
                             gpointer data,
                             HlBackup backup,
                             GStrvBuilder *remarks,
                             GError **error);
gboolean hl_file_write (const char *path,
                        gconstpointer content,
                        gsize length,
                        HlBackup backup,
                        GStrvBuilder *remarks,
                        GError **error);

/* Whether @path could be written now, without touching it: its folder exists and may be written
 * to, and it is neither a folder nor a read-only file. */
gboolean hl_file_check_writable (const char *path, GError **error);

/* Creates a folder and its parents, unless they exist. */
gboolean hl_file_make_folder (const char *path, GError **error);

/* Whether both paths lead to one existing file, through links of either kind. */
gboolean hl_file_is_same (const char *a, const char *b);
