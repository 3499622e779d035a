/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A buffer has no rows: the kernel must know how
 * far apart they lie. */
kernel void
shear (global const uchar4 *input,
       global uchar4 *output,
       int width, int height,
       int error /* -4..4 = 1 */)
{
  int x = get_global_id (0);
  int y = get_global_id (1);

  if (x >= width || y >= height)
    return;

  int stride = width + error;
  int from = y * stride + x;

  output[y * width + x]
    = input[clamp (from, 0, width * height - 1)];
}
