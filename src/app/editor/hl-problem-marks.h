/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "app/model/hl-code-notes.h"

#include <gtksourceview/gtksource.h>

/* Makes @view show what hl_problem_marks_set() puts into its buffers, with a tooltip on each line.
 */
void hl_problem_marks_prepare (GtkSourceView *view);

/* Marks the lines and words of those @notes, an array of HlCodeNote, that are about the file at
 * @path, in place of the earlier ones. Returns how many there are. */
guint hl_problem_marks_set (GtkSourceBuffer *buffer, const GArray *notes, const char *path);

/* Moves the cursor to the next marked word, starting over at the end. */
void hl_problem_marks_go_to_next (GtkSourceView *view);
