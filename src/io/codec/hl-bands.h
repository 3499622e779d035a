/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-progress.h"

/* Some rows of an image, and the bytes that they have been turned into. */
typedef struct
{
  int y, rows;
  GByteArray *output; /* empty at first */
} HlBand;

typedef gboolean (*HlBandFunc) (const HlBand *band, gpointer data, GError **error);

/* Work on an image in bands of rows, spread over all cores. Only a few bands exist at a time. */
typedef struct
{
  int height, band_height;
  HlBandFunc make; /* called on any thread, in any order */
  HlBandFunc take; /* nullable; called afterwards on the caller's thread, from the top down */
  gpointer data;
  const HlProgress *progress;
} HlBands;

gboolean hl_bands_run (const HlBands *self, GError **error);

/* A band height, in multiples of 16 rows, that is worth a thread's while and fits its cache. It
 * does not depend on the machine, so neither do the files that are written. */
int hl_bands_choose_height (int width);
