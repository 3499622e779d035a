/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* What the name of a saved picture adds to that of its source. */
#define HL_RESULT_SUFFIX "-halation"

/* The paths of the files in @folder that @accepts, without hidden ones, in a file manager's order:
 * 2 before 10. A folder that cannot be read has none. */
GStrv hl_folder_list (const char *folder, gboolean (*accepts) (const char *path));

/* The picture at @path and those beside it, in that order, and its @place among them. Results have
 * their look already, so they are left out unless @path is one itself. */
GStrv hl_folder_list_pictures (const char *path, guint *place);

/* The name for the result of the picture at @path. From 2 on, @number is part of it. */
char *hl_folder_name_result (const char *path, guint number);
