/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

/* The sequential C of the course's steps. The window
 * shows each loop beside its textbook kernel, so it
 * is written to be read from a seat. */

#include "steps/hl-colour-row.h"

/* Its name among the bundled sources. */
#define HL_LOOPS "sequential/hl-loops.c"

typedef struct
{
  guint8 r, g, b, a;
} HlPixel;

/* Thousandths of red, green and blue, and what is
 * added before the division. */
typedef struct
{
  gint32 red, green, blue, offset;
} HlGreyWeights;

typedef struct
{
  double x, y;
} HlPoint;

/* Turns about `from` and puts that on `to`. */
typedef struct
{
  double cosine, sine;
  HlPoint from, to;
} HlTurn;

static inline HlPixel *
hl_pixels_of (const HlImage *image)
{
  return (HlPixel *) image->pixels;
}

static inline HlPoint
hl_turn_point (const HlTurn *turn, double x, double y)
{
  double dx = x - turn->from.x;
  double dy = y - turn->from.y;

  return (HlPoint){
    turn->to.x + dx * turn->cosine + dy * turn->sine,
    turn->to.y - dx * turn->sine + dy * turn->cosine,
  };
}

static inline gboolean
hl_point_is_within (HlPoint p, const HlImage *image)
{
  return p.x >= 0 && p.y >= 0 && p.x < image->width
         && p.y < image->height;
}

void hl_loop_grey (const guint8 *input,
                   guint8 *output,
                   HlSize size,
                   HlGreyWeights w);
void hl_loop_channel (const guint8 *input,
                      HlPixel *output,
                      HlSize size,
                      int show);
void hl_loop_enlarge (const HlPixel *input,
                      HlPixel *output,
                      HlSize size,
                      int factor);
void hl_loop_flip (const HlPixel *input,
                   HlPixel *output,
                   HlSize size,
                   gboolean horizontal,
                   gboolean vertical);
void hl_loop_bright (const HlPixel *input,
                     HlColour *light,
                     int width,
                     int threshold);
void hl_loop_across (const HlColour *input,
                     HlColour *output,
                     int width,
                     const float *weights,
                     int radius);
void hl_loop_down (const HlColour *const *rows,
                   HlColour *sum,
                   int width,
                   const float *weights,
                   int radius);
void hl_loop_add (const HlPixel *input,
                  const HlColour *glow,
                  HlPixel *output,
                  int width,
                  float intensity);
void hl_loop_mix (const HlImage *input,
                  HlImage *output,
                  HlTurn turn);
void hl_loop_cubic (const HlImage *input,
                    HlImage *output,
                    HlTurn turn);
void hl_loop_gather (const HlImage *input,
                     HlImage *output,
                     HlTurn turn);
void hl_loop_scatter (const HlImage *input,
                      HlImage *output,
                      HlTurn turn);
void hl_loop_pick (const HlImage *input,
                   HlImage *output,
                   const gint32 *columns,
                   const gint32 *rows);
