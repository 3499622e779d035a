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

/* The mean of a line: run it across, then down. */
kernel void
pass (global const uchar4 *input,
      global uchar4 *output,
      int width, int height,
      int down /* 0..1 = 0 */)
{
  int x = get_global_id (0);
  int y = get_global_id (1);
  int dx = 1 - down, dy = down;

  if (x >= width || y >= height)
    return;

  int4 sum = 0;

  for (int k = -R; k <= R; k++)
    sum += convert_int4 (load (
      input, x + k * dx, y + k * dy, width, height));
  output[y * width + x] = mean (sum, TAPS);
}
