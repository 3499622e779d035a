/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include <glib.h>

/* A text that a user's kernel can start from. */
typedef struct
{
  const char *name;  /* for its file, without a suffix; static or interned */
  const char *title; /* translated; NULL for the copy of a textbook kernel, which goes by @name */
  char *text;
} HlStarter;

/* The template, the examples, and a copy of each textbook kernel that has the arguments of a
 * `kernel` step, as an array of HlStarter. */
GArray *hl_starters_list (void);
