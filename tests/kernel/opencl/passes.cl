/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Histogram equalisation, in passes that share a buffer. */

#include "ids.h"

kernel void
count (global const uchar *in, global uint *hist)
{
  atomic_inc (&hist[in[X]]);
}

kernel void
scan (global uint *data)
{
  for (int step = 1; step < get_global_size (0); step *= 2)
    {
      const uint before = X >= step ? data[X - step] : 0;

      barrier (CLK_GLOBAL_MEM_FENCE);
      data[X] += before;
      barrier (CLK_GLOBAL_MEM_FENCE);
    }
}

kernel void
map (BYTES, int width, global const uint *cdf)
{
  out[Y * width + X] = 255 * cdf[in[Y * width + X]] / cdf[255];
}

kernel void
coarsen (global const uint *fine, global float *coarse)
{
  coarse[X] = (fine[2 * X] + fine[2 * X + 1]) / 2.0f;
}
