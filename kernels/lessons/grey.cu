/* SPDX-License-Identifier: GPL-3.0-or-later */

/* One thread runs for each pixel. */
__global__ void
grey (const uchar4 *input,
      uchar4 *output,
      int width, int height)
{
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;

  if (x >= width || y >= height)
    return;

  uchar4 c = input[y * width + x];
  int sum = 299 * c.x + 587 * c.y + 114 * c.z;

  c.x = c.y = c.z = (sum + 500) / 1000;
  output[y * width + x] = c;
}
