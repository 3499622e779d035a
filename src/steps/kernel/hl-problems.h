/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-error.h"

/* A mistake in a user's kernel is an HL_ERROR_KERNEL whose message has a line for each problem, in
 * the form that editors jump to: "swirl.cl:12:5: error: expected ';'". */

/* What the compiler is told the file is called, so that no file name has to be quoted for it. */
#define HL_PROBLEM_FILE "halation-kernel"

typedef struct
{
  int line, column; /* from 1; the column counts bytes */
  char *text;
} HlProblem;

/* Sets @error to one problem in the file at @path, and returns FALSE. */
gboolean
hl_problems_fail (GError **error, const char *path, int line, int column, const char *format, ...)
    G_GNUC_PRINTF (5, 6);

/* NVIDIA's compiler ignores #line. This gives its @log the places that the others would report,
 * for a file that was built after @preamble. */
char *hl_problems_renumber (const char *log, const char *preamble);

/* The errors of a compiler's @log in the form above or, if it places none, the log itself. */
char *hl_problems_from_log (const char *log, const char *path);

/* The problems in an error's @message, as an array of HlProblem; it may be empty. */
GArray *hl_problems_parse (const char *message);
