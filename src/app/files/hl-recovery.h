/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/files/hl-opener.h"
#include "app/model/hl-snapshot-file.h"

/* Keeps a snapshot of a window's unsaved work on the disk, from a moment after each change until
 * the work is saved or the window is closed. */
#define HL_TYPE_RECOVERY (hl_recovery_get_type ())
G_DECLARE_FINAL_TYPE (HlRecovery, hl_recovery, HL, RECOVERY, GObject)

HlRecovery *
hl_recovery_new (GtkWindow *window, HlDocument *document, HlKernels *kernels, HlOpener *opener);

/* Brings the snapshot up to date at once, for when the process is about to end. */
void hl_recovery_flush (HlRecovery *self);

/* Restores the work in @file into a window that has no picture. Takes @file over, and keeps later
 * snapshots in it. */
void hl_recovery_restore (HlRecovery *self, HlSnapshotFile *file);
