/* SPDX-License-Identifier: GPL-3.0-or-later */

#pragma once

#include "core/hl-pixel-value.h"
#include "steps/hl-step.h"

/* The arithmetic behind one pixel of a step, as lines of plain text and numbers. It is worked out
 * on the host, in doubles, so that it also checks the device. */

/* The pixel that is to be explained. */
struct _HlPixelQuestion
{
  const HlStep *step;
  guint stage;        /* the arithmetic goes as far as this one */
  HlPath path;        /* on which the picture was computed */
  HlPixelValue input; /* the pixel as the step got it */

  /* What lies within the step's margin of the pixel and within the picture, in the stage that
   * `is_mixed` or else in the input. The pixel is at (x, y) in it. */
  const HlImage *neighbours;
  int x, y;
};

typedef enum
{
  HL_LINE_HEADING,
  HL_LINE_TERM,
  HL_LINE_TOTAL,
} HlLineKind;

/* Terms and totals are padded with no-break spaces, to line up in a fixed-width font. */
typedef struct
{
  HlLineKind kind;
  char *text; /* translated */
  gboolean has_colour;
  double colour[3]; /* follows the text; in levels */
  char *factor;     /* what the colour is multiplied by, or NULL */
} HlLine;

/* An array of HlLine; NULL if the step does not explain its pixels. */
GArray *hl_explanation_new (const HlPixelQuestion *question);

/* The rest is for a descriptor's `explain`. */

void hl_explanation_add_heading (GArray *lines, const char *heading);

/* @factor is shown with @digits decimals, or not at all if that is 0. */
void hl_explanation_add_term (GArray *lines,
                              const char *lead,
                              const double colour[3],
                              double factor,
                              int digits);
void hl_explanation_add_total (GArray *lines, const char *lead, const double colour[3]);

/* Red, green and blue times @weights, which are in thousandths, and their sum followed by
 * @outcome (nullable). */
void hl_explanation_add_luminance (GArray *lines,
                                   const HlPixelValue *pixel,
                                   const int weights[3],
                                   const char *outcome);
