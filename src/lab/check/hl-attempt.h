/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-image.h"
#include "lab/causes/hl-cause.h"
#include "lab/check/hl-stencil.h"
#include "lab/hl-assignment.h"

/* Red, green and blue times alpha, then alpha, in unrounded levels: a pixel as a BMP shows it. */
typedef float HlLevels __attribute__ ((vector_size (4 * sizeof (float))));

/* A luminance this close to the threshold may fall either way. */
#define HL_THRESHOLD_SLACK 0.01

/* Rows of three-byte pixels that were laid out with one stride and fetched with another. */
typedef struct
{
  int stored, fetched; /* in bytes; both 0 if nothing went wrong */
  gboolean top_first;  /* unlike in a BMP */
  gboolean red_first;  /* likewise */
  gboolean rolls;      /* a row runs on into its own start, not into the next row */
} HlShear;

typedef enum
{
  HL_OVERFLOW_CLAMPS,
  HL_OVERFLOW_WRAPS,
  HL_OVERFLOW_WHITENS,
} HlOverflow;

/* A student's program for one task, right or with mistakes, that can be run for a single pixel.
 * That is what makes it cheap to try thousands: most are refuted by the first pixel. */
typedef struct
{
  HlTaskKind kind;
  guint causes;          /* of HlCause: the mistakes in it */
  const HlImage *source; /* the assignment's input */
  const HlImage *input;  /* what the kernel reads: the source, or a stage of the bloom */

  HlShear loading, saving;
  gboolean mirror_x, mirror_y;
  gboolean swaps_channels;
  gboolean input_in_place; /* the five above have already happened to the glow that is added */

  HlStencil taps;
  int across, down; /* the passes of the Gaussian in them */
  int dx, dy;       /* how far they are off centre */
  float gain;
  float ceiling; /* the level that a first pass which is too bright stores as 255; or 0 */
  HlOverflow overflow;

  HlLevels weights; /* of the luminance */
  double threshold;
  gboolean fits_threshold; /* it is not known, and has to be read off the image */
  gboolean grey_glow;
} HlAttempt;

typedef struct
{
  HlLevels colour;
  HlLevels luminance; /* that each channel's pixel was compared with the threshold by */
  HlLevels outer;     /* the part of `colour` that stands in for pixels beyond the image */
  float outside;      /* and the weight of those */
} HlPrediction;

/* The right program for @task. It reads @source; a later stage of the bloom needs another input. */
HlAttempt hl_attempt_new (const HlTask *task, const HlImage *source, double threshold);

/* Makes it blur so many times along each axis. */
void hl_attempt_set_passes (HlAttempt *self, int across, int down);

static inline gboolean
hl_attempt_blurs (const HlAttempt *self)
{
  return self->across + self->down > 0;
}

/* What it writes at (@x, @y). Where rounding could decide between two far-apart results, it is the
 * one nearer to @seen. */
HlPrediction hl_attempt_predict (const HlAttempt *self, int x, int y, HlLevels seen);

/* The two parts that its sum at (@x, @y) is made of, before any gain: the mix of the neighbours,
 * and what that is added to. */
HlPrediction hl_attempt_mix (const HlAttempt *self, int x, int y);
HlLevels hl_attempt_get_base (const HlAttempt *self, int x, int y);

static inline HlLevels
hl_levels_at (const HlImage *image, int x, int y)
{
  const guint8 *pixel = hl_image_pixel (image, x, y);
  HlLevels levels = { pixel[0], pixel[1], pixel[2], 255 };

  return pixel[3] == 255 ? levels : levels * ((float) pixel[3] / 255);
}

static inline float
hl_levels_peak (HlLevels levels)
{
  return MAX (levels[0], MAX (levels[1], levels[2]));
}

/* A channel as it would be stored. A tie goes up even if the floats fell just short of it. */
static inline int
hl_levels_round (HlLevels levels, int channel)
{
  return (int) (levels[channel] + 0.5005F);
}

/* The largest difference in a colour channel. */
static inline int
hl_levels_distance (HlLevels a, HlLevels b)
{
  int distance = 0;

  for (int c = 0; c < 3; c++)
    distance = MAX (distance, ABS (hl_levels_round (a, c) - hl_levels_round (b, c)));
  return distance;
}
