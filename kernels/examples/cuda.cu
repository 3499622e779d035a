/* SPDX-License-Identifier: GPL-3.0-or-later */

/* One thread runs for each pixel. Halation is the
 * host: it fills the buffers, knows the sizes by
 * their names, and gives other numbers a slider. */
__global__ void
brighten (const uchar4 *input, uchar4 *output,
          int width, int height,
          float gain /* 0..4 = 1.5 */)
{
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;

  if (x >= width || y >= height)
    return;

  uchar4 pixel = input[y * width + x];

  pixel.x = fminf (pixel.x * gain, 255.0f);
  pixel.y = fminf (pixel.y * gain, 255.0f);
  pixel.z = fminf (pixel.z * gain, 255.0f);
  output[y * width + x] = pixel;
}
