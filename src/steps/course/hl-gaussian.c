/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "steps/course/hl-gaussian.h"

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

static void
filter_row (const HlGaussian *taps, const HlColour *row, int width, HlColour *result)
{
  for (int x = 0; x < width; x++)
    {
      HlColour sum = { { 0 } };

      for (int k = -taps->radius; k <= taps->radius; k++)
        hl_colour_add (&sum, row[CLAMP (x + k, 0, width - 1)], taps->weights[taps->radius + k]);
      result[x] = sum;
    }
}

void
hl_gaussian_filter (const HlGaussian *across, const HlGaussian *down, HlSize size, HlRows rows)
{
  /* Only the rows under the vertical window are kept. */
  const int kept = MIN (2 * down->radius + 1, size.height);
  const gsize width = (gsize) size.width;
  g_autofree HlColour *window = g_new (HlColour, (gsize) kept * width);
  g_autofree HlColour *row = g_new (HlColour, width);
  int next = 0;

  for (int y = 0; y < size.height; y++)
    {
      for (; next <= MIN (y + down->radius, size.height - 1); next++)
        {
          rows.read (rows.source, next, row);
          filter_row (across, row, size.width, window + (gsize) (next % kept) * width);
        }

      memset (row, 0, width * sizeof *row);
      for (int k = -down->radius; k <= down->radius; k++)
        {
          const HlColour *from =
              window + (gsize) (CLAMP (y + k, 0, size.height - 1) % kept) * width;

          for (gsize x = 0; x < width; x++)
            hl_colour_add (&row[x], from[x], down->weights[down->radius + k]);
        }
      rows.write (rows.target, y, row);
    }
}
