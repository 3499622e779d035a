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

/* These two are only right in a group of the size that their local memory implies. */
kernel void
count_locally (global const uchar *in, global uint *hist, int n)
{
  local uint own[256];

  own[get_local_id (0)] = 0;
  barrier (CLK_LOCAL_MEM_FENCE);
  if (X < n)
    atomic_inc (&own[in[X]]);
  barrier (CLK_LOCAL_MEM_FENCE);
  atomic_add (&hist[get_local_id (0)], own[get_local_id (0)]);
}

kernel void
add_up (global const uchar *in, global uint *total, local uint *sums)
{
  const int own = get_local_id (0);

  sums[own] = in[X];
  for (int stride = get_local_size (0) / 2; stride > 0; stride /= 2)
    {
      barrier (CLK_LOCAL_MEM_FENCE);
      if (own < stride)
        sums[own] += sums[own + stride];
    }
  if (own == 0)
    atomic_add (total, sums[0]);
}

kernel void
forget_blue (BYTES)
{
  out[3 * X] = out[3 * X + 1] = in[3 * X + 2];
}
