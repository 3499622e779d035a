/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-snapshot-file.h"

#include <gtk/gtk.h>

/* If ended processes have left unsaved work, asks on @window whether to restore it. @restore then
 * takes over each file; @first is TRUE for the first of them. */
typedef void (*HlRestoreFunc) (GtkWindow *window, HlSnapshotFile *file, gboolean first);
void hl_recovery_offer (GtkWindow *window, HlRestoreFunc restore);
