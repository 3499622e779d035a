/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-error.h"

/* A mistake in a user's kernel is an HL_ERROR_KERNEL whose message has a line for each problem, in
 * the form that editors jump to: "swirl.cl:12:5: error: expected ';'". */

typedef struct
{
  const char *file; /* interned */
  int line, column; /* from 1; the column counts bytes */
  char *text;
} HlProblem;

/* The problems in an error's @message, as an array of HlProblem; it may be empty. */
GArray *hl_problems_parse (const char *message);

/* The same for the lines that have "warning" in place of "error". */
GArray *hl_problems_parse_warnings (const char *message);
