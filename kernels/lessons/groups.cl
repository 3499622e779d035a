/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Paints each work-item's place in its group: red
 * across and green down. */
kernel void
groups (global const uchar4 *input,
        global uchar4 *output,
        int width, int height)
{
  int x = get_global_id (0);
  int y = get_global_id (1);
  int i = get_local_id (0), w = get_local_size (0);
  int j = get_local_id (1), h = get_local_size (1);

  if (x >= width || y >= height)
    return;

  uchar4 c = input[y * width + x];

  c.x = c.x / 2 + 128 * i / w;
  c.y = c.y / 2 + 128 * j / h;
  output[y * width + x] = c;
}
