/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gio/gio.h>

/* Notices that files have changed, also where no file events come: through a Flatpak's portal, on a
 * network drive or in a virtual machine's shared folder.
 *
 * Signal, without arguments:
 *   changed   something has changed, and the writing has paused */
#define HL_TYPE_WATCH (hl_watch_get_type ())
G_DECLARE_FINAL_TYPE (HlWatch, hl_watch, HL, WATCH, GObject)

typedef gboolean (*HlWatchFilter) (const char *path);

HlWatch *hl_watch_new_for_file (const char *path);

/* Watches those files in the folder that @filter accepts. */
HlWatch *hl_watch_new_for_folder (const char *path, HlWatchFilter filter);

/* A text that differs once the file has been written again, or NULL if there is no such file. */
char *hl_watch_get_stamp (const char *path);
