/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* The file in which one window keeps a snapshot of its unsaved work. It is locked for as long as
 * this object lives, so one that is not locked was left by a process that has ended. */
typedef struct _HlSnapshotFile HlSnapshotFile;

HlSnapshotFile *hl_snapshot_file_new (GError **error);

/* Locks and returns the files that ended processes left. The array frees them. */
GPtrArray *hl_snapshot_file_claim_left (void);

/* Both free @self. The first leaves the file on the disk, for a later run. */
void hl_snapshot_file_free (HlSnapshotFile *self);
void hl_snapshot_file_delete (HlSnapshotFile *self);

const char *hl_snapshot_file_get_path (const HlSnapshotFile *self);
GVariant *hl_snapshot_file_read (const HlSnapshotFile *self, const char *type, GError **error);
gboolean hl_snapshot_file_write (HlSnapshotFile *self, GVariant *snapshot, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HlSnapshotFile, hl_snapshot_file_free)
