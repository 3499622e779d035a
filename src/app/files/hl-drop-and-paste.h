/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/files/hl-opener.h"

/* Is offered @files, a list of GFile, before they are opened. TRUE keeps them from that. */
typedef gboolean (*HlTakeFilesFunc) (gpointer data, GSList *files);

/* Hands @opener the pictures and files that are dropped on @window or pasted with win.paste. */
void hl_drop_and_paste_add_to (GtkWindow *window,
                               HlOpener *opener,
                               HlTakeFilesFunc take_files,
                               gpointer data);
