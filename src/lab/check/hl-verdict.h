/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-image.h"
#include "lab/hl-assignment.h"

/* How many times a difference image is brighter than the difference. */
#define HL_AMPLIFICATION 32

/* What is to be said about one of a student's files. */
typedef struct
{
  char *path;
  char *name; /* its base name, in UTF-8 */
  const HlTask *task;
  gboolean ok;
  guint causes;    /* of HlCause */
  char *diagnosis; /* sentences for the student */

  /* Both are NULL, and the rest means nothing, if it is unreadable or of the wrong size. */
  HlImage *image;
  HlImage *difference; /* from the right image, amplified */
  int max_error;       /* in levels */
  gsize n_differing;   /* pixels that are off by more than is allowed */
  int first_x, first_y;
  guint8 first_found[3], first_expected[3];
} HlVerdict;

HlVerdict *hl_verdict_new (const char *path, const HlTask *task);
void hl_verdict_free (HlVerdict *self);

/* Adds a sentence to the diagnosis. */
void hl_verdict_say (HlVerdict *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* "Right" or "Wrong". */
const char *hl_verdict_get_title (const HlVerdict *self);

/* How many pixels differ, by how much, and the first of them; NULL if none does. */
char *hl_verdict_describe_pixels (const HlVerdict *self);
