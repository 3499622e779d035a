/* SPDX-License-Identifier: GPL-3.0-or-later */

#define R 4 /* the radius */
#define TAPS (2 * R + 1)

/* Outside the picture, the nearest pixel repeats. */
uchar4
load (global const uchar4 *input,
      int x, int y, int width, int height)
{
  return input[clamp (y, 0, height - 1) * width
               + clamp (x, 0, width - 1)];
}

uchar4
mean (int4 sum, int count)
{
  return convert_uchar4 ((sum + count / 2) / count);
}

/* The mean of a window. Neighbouring work-items
 * take neighbouring rows. */
kernel void
strided (global const uchar4 *input,
         global uchar4 *output,
         int width, int height)
{
  int x = get_global_id (1);
  int y = get_global_id (0);

  if (x >= width || y >= height)
    return;

  int4 sum = 0;

  for (int j = -R; j <= R; j++)
    for (int i = -R; i <= R; i++)
      sum += convert_int4 (
        load (input, x + i, y + j, width, height));
  output[y * width + x] = mean (sum, TAPS * TAPS);
}
