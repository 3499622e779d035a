/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-image.h"

#include <math.h>
#include <string.h>

/* Red, green and blue times alpha, then alpha, in unrounded levels: a pixel as it shows on black.
 */
typedef float HlLevels __attribute__ ((vector_size (4 * sizeof (float))));
typedef gint32 HlLevelBits __attribute__ ((vector_size (sizeof (HlLevels))));

typedef struct
{
  int x, y;
} HlPosition;

/* Masking one word lets all channels be converted at once. */
static inline HlLevels
hl_levels_of_pixel (const guint8 *pixel)
{
  gint32 word;
  HlLevelBits parts;
  HlLevels levels;

  memcpy (&word, pixel, sizeof word);
  parts = ((HlLevelBits){ 0 } + GINT32_FROM_LE (word)) & (HlLevelBits){ 0xff, 0xff00, 0xff0000, 0 };
  levels = __builtin_convertvector(parts | (HlLevelBits){ 0, 0, 0, 255 }, HlLevels)
           * (HlLevels){ 1, 0x1p-8F, 0x1p-16F, 1 };
  return G_LIKELY (pixel[3] == 255) ? levels : levels * ((float) pixel[3] / 255);
}

static inline HlLevels
hl_levels_at (const HlImage *image, int x, int y)
{
  return hl_levels_of_pixel (hl_image_pixel (image, x, y));
}

/* These three leave alpha out. */

static inline float
hl_levels_sum (HlLevels levels)
{
  return levels[0] + levels[1] + levels[2];
}

static inline float
hl_levels_peak (HlLevels levels)
{
  return MAX (levels[0], MAX (levels[1], levels[2]));
}

static inline float
hl_levels_distance (HlLevels a, HlLevels b)
{
  return MAX (hl_levels_peak (a - b), hl_levels_peak (b - a));
}

static inline HlLevels
hl_levels_abs (HlLevels levels)
{
  return (HlLevels){ fabsf (levels[0]), fabsf (levels[1]), fabsf (levels[2]), fabsf (levels[3]) };
}

static inline HlLevels
hl_levels_max (HlLevels a, HlLevels b)
{
  const HlLevelBits from_a = a > b;

  return (HlLevels) ((from_a & (HlLevelBits) a) | (~from_a & (HlLevelBits) b));
}

static inline HlLevels
hl_levels_swap_red_and_blue (HlLevels levels)
{
  return (HlLevels){ levels[2], levels[1], levels[0], levels[3] };
}
