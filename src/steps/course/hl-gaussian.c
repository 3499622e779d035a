/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "steps/course/hl-gaussian.h"

#include "steps/loops/hl-loops.h"

#include <math.h>

int
hl_gaussian_get_radius (double sigma)
{
  return (int) ceil (3 * sigma);
}

HlGaussian
hl_gaussian_new (double sigma)
{
  HlGaussian self = { .radius = hl_gaussian_get_radius (sigma), .weights = { 1 } };
  double width = sigma * G_SQRT2;

  for (int k = -self.radius; sigma > 0 && k <= self.radius; k++)
    self.weights[self.radius + k] = (float) ((erf ((k + 0.5) / width) - erf ((k - 0.5) / width))
                                             / (2 * erf ((self.radius + 0.5) / width)));
  return self;
}

void
hl_gaussian_filter (const HlGaussian *across, const HlGaussian *down, HlSize size, HlRows rows)
{
  /* Only the rows under the vertical window are kept. */
  const int kept = MIN (2 * down->radius + 1, size.height);
  const gsize width = (gsize) size.width;
  g_autofree HlColour *window = g_new (HlColour, (gsize) kept * width);
  g_autofree HlColour *row = g_new (HlColour, width);
  const HlColour *under[G_N_ELEMENTS (down->weights)];
  int next = 0;

  for (int y = 0; y < size.height; y++)
    {
      for (; next <= MIN (y + down->radius, size.height - 1); next++)
        {
          rows.read (rows.source, next, row);
          hl_loop_across (row, window + (gsize) (next % kept) * width, size.width, across->weights,
                          across->radius);
        }

      for (int k = -down->radius; k <= down->radius; k++)
        under[down->radius + k] =
            window + (gsize) (CLAMP (y + k, 0, size.height - 1) % kept) * width;
      hl_loop_down (under, row, size.width, down->weights, down->radius);
      rows.write (rows.target, y, row);
    }
}
