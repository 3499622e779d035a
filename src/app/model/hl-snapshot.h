/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-kernels.h"

/* A window's unsaved work as one value: the picture's URI and hl_watch_get_stamp(), or "" where it
 * has none; its name; the steps; whether the last is the quarter turn; and the kernels' edits. The
 * pixels are not in it.
 *
 * A step is its type, the path and the text of its file, and its settings. A recipe's text would
 * not do, since its settings must fit the kernel on the disk. */
#define HL_SNAPSHOT_TYPE "(sssa(sayaya{ss})b" HL_KERNELS_EDITS_TYPE ")"

/* A full reference, or NULL if nothing is unsaved. @picture and @stamp are nullable. */
GVariant *
hl_snapshot_take (HlDocument *document, HlKernels *kernels, GFile *picture, const char *stamp);

/* NULL if the picture has no file. */
GFile *hl_snapshot_get_picture (GVariant *snapshot);
const char *hl_snapshot_get_stamp (GVariant *snapshot);

/* What to call the work. */
const char *hl_snapshot_get_name (GVariant *snapshot);

/* Into a document that has no picture yet. On error nothing changes. */
gboolean
hl_snapshot_restore (GVariant *snapshot, HlDocument *document, HlKernels *kernels, GError **error);
