/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <gtksourceview/gtksource.h>

/* Makes @view show what hl_problem_marks_set() puts into its buffers. */
void hl_problem_marks_prepare (GtkSourceView *view);

/* Marks the lines and words of @problems, an array of HlProblem, in place of the earlier ones. */
void hl_problem_marks_set (GtkSourceBuffer *buffer, const GArray *problems);

/* Moves the cursor to the next marked word, starting over at the end. */
void hl_problem_marks_go_to_next (GtkSourceView *view);
