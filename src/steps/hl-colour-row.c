/* SPDX-License-Identifier: GPL-3.0-or-later */

#include "steps/hl-colour-row.h"

static void
read_premultiplied (gconstpointer source, int y, HlColour *row)
{
  const HlImage *image = source;

  for (int x = 0; x < image->width; x++)
    row[x] = hl_colour_read (image, x, y);
}

static void
write_straight (gpointer target, int y, const HlColour *row)
{
  const HlImage *image = target;

  for (int x = 0; x < image->width; x++)
    hl_colour_write (image, x, y, row[x]);
}

HlRows
hl_rows_between (const HlImage *input, HlImage *output)
{
  return (HlRows){ read_premultiplied, input, write_straight, output };
}
