/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "steps/hl-param.h"

#define HL_MAX_SCALARS 16

/* The head of a file's first kernel: two images, then scalars. Its strings are interned. */
typedef struct
{
  const char *kernel;
  HlParam params[HL_MAX_SCALARS]; /* the scalars, with the ranges that their comments give */
  guint n_params;
} HlSignature;

/* Reads it from @text without a compiler. Fails as hl-problems.h describes, naming @path. */
gboolean hl_signature_read (HlSignature *self, const char *path, const char *text, GError **error);

/* Where one kernel stands in a text, with the comment above it. */
typedef struct
{
  const char *kernel; /* interned */
  gsize start, end;   /* in bytes */
  int first_line, last_line;
} HlKernelSpan;

/* Every kernel that @text defines, as an array of HlKernelSpan. */
GArray *hl_signature_find_kernels (const char *text);
