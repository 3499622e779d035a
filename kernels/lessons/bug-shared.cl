/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Meant to turn the picture grey. */
kernel void
grey (global const uchar4 *input,
      global uchar4 *output,
      int width, int height)
{
  local int sum;
  int x = get_global_id (0);
  int y = get_global_id (1);

  if (x >= width || y >= height)
    return;

  uchar4 c = input[y * width + x];

  sum = 299 * c.x + 587 * c.y + 114 * c.z;
  c.x = c.y = c.z = (sum + 500) / 1000;
  output[y * width + x] = c;
}
