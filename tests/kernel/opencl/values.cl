/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A kernel for each kind of value that a word gives. */

#include "ids.h"
#include "only-the-host-has-this.h"

#define RED 1

constant uint greens[2] = { 2, 3 };

kernel void
numbers (write_only image2d_t out, int choice, float sin_theta, bool lit, int2 shift, int a, int A,
         float spare, constant float *unused)
{
  write_imageui (out, AT, (uint4) (choice + 10 * a + 100 * A, 100 + 100 * sin_theta + lit,
                                   shift.x * shift.y, 255));
}

kernel void
constants (write_only image2d_t out)
{
  write_imageui (out, AT, (uint4) (RED, greens[1], X + Y, 255));
}

kernel void
sample (IMAGES, sampler_t mode, float2 scale, float2 offset)
{
  write_imagef (out, AT, (float4) (read_imagef (in, mode, (float2) (X, Y) * scale + offset).xyz, 1));
}

kernel void
convolve (BYTES, int width, int height, global const float *filter, int filterWidth, int lines)
{
  float sum = 0;

  for (int y = 0; y < lines; y++)
    for (int x = 0; x < filterWidth; x++)
      sum += filter[y * filterWidth + x] * in[clamp (Y + y - lines / 2, 0, height - 1) * width
                                              + clamp (X + x - filterWidth / 2, 0, width - 1)];
  out[Y * width + X] = convert_uchar_sat_rte (sum);
}

kernel void
reverse (global uchar4 *pixels, local uchar4 *row, int gap)
{
  row[get_local_id (0) + gap] = pixels[X];
  barrier (CLK_LOCAL_MEM_FENCE);
  pixels[X] = row[get_local_size (0) - 1 - get_local_id (0) + gap];
}

kernel void
shift (BYTES, int width, int from, int to, int rows)
{
  if (Y < rows)
    out[Y * width + X + to] = in[Y * width + X + from];
}

kernel void
leave_early (global uchar4 *pixels, int n)
{
  if (X >= n)
    return;
  barrier (CLK_GLOBAL_MEM_FENCE);
  pixels[X].x = 0;
}

kernel void
below (write_only image2d_t out)
{
  write_imageui (out, (int2) (X, Y + 1), 0);
}
