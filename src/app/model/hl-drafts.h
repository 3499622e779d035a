/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Kernels that were started in the window live in a folder of the user's data, until they are saved
 * elsewhere. */

gboolean hl_drafts_contain (const char *path);

/* The path of a new draft that is called after @name and holds @text. It never reuses an older
 * draft's path, since a recipe or a script may name that. */
char *hl_drafts_create (const char *name, const char *text, GError **error);

/* The path of a copy in @folder of the draft at @path. It replaces no file. */
char *hl_drafts_copy_to (const char *path, const char *folder, GError **error);

/* Their paths, the most recently changed first. */
GPtrArray *hl_drafts_list (void);
