/* SPDX-License-Identifier: GPL-3.0-or-later */

/* One pass of any Gaussian for a GPU. A work-item makes a run of pixels along the pass, and each
 * read goes into all of them: at a radius of 24, that is 7 reads a pixel against the textbook's 49.
 *
 * The host defines RUN, the pixels in a run. */

/* @weights has RUN zeros before it, and twice as many after. */
INLINE void
filter_run (IMAGES, constant float *weights, int radius, int2 direction, bool opaque)
{
  const int2 first = (int2) (get_global_id (0), get_global_id (1)) * (1 + (RUN - 1) * direction);
  float4 sums[RUN];

  if (first.x >= size.x || first.y >= size.y)
    return;
  UNROLLED for (int i = 0; i < RUN; i++)
    sums[i] = 0.0f;
  for (int k = 0; k < 2 * radius + RUN; k += RUN)
    UNROLLED for (int j = 0; j < RUN; j++)
      {
        float4 pixel = read_imagef (input, repeat_border, first + (k + j - radius) * direction);

        UNROLLED for (int i = 0; i < RUN; i++)
          sums[i] += weights[RUN + k + j - i] * (opaque ? pixel : premultiply (pixel));
      }
  UNROLLED for (int i = 0; i < RUN; i++)
    {
      int2 at = first + i * direction;

      if (at.x < size.x && at.y < size.y)
        write_imagef (output, at, opaque ? (float4) (sums[i].xyz, 1.0f) : unpremultiply (sums[i]));
    }
}

kernel void
blur_runs (IMAGES, constant float *weights, int radius, int2 direction)
{
  filter_run (input, output, size, weights, radius, direction, false);
}

/* Without alpha there is a quarter less to multiply. */
kernel void
blur_opaque_runs (IMAGES, constant float *weights, int radius, int2 direction)
{
  filter_run (input, output, size, weights, radius, direction, true);
}
