/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* Where one kernel stands in a text, with the comment above it. */
typedef struct
{
  const char *kernel; /* interned */
  gsize start, end;   /* in bytes */
  int first_line, last_line;
} HlKernelSpan;

/* Every kernel that @text defines in so many words, in OpenCL C or CUDA, as an array of
 * HlKernelSpan. */
GArray *hl_spans_find_kernels (const char *text);
