/* SPDX-License-Identifier: GPL-3.0-or-later */

#define AT (int2) (get_global_id (0), get_global_id (1))

kernel void
scale (read_only image2d_t in, write_only image2d_t out, float4 gain)
{
  if (all (AT < get_image_dim (out)))
    write_imagef (out, AT, gain * read_imagef (in, AT));
}

kernel void
subtract (read_only image2d_t in, read_only image2d_t other, write_only image2d_t out)
{
  if (all (AT < get_image_dim (out)))
    write_imagef (out, AT, (float4) ((read_imagef (in, AT) - read_imagef (other, AT)).xyz, 1));
}

kernel void
copy_levels (read_only image2d_t in, write_only image2d_t out)
{
  if (all (AT < get_image_dim (out)))
    write_imageui (out, AT, read_imageui (in, AT));
}

kernel void
copy_words (global const uint *in, global uint *out, int width, int height)
{
  int i = get_global_id (0);

  if (i < width * height)
    out[i] = in[i];
}

kernel void
divide (global const float *in, global float *out, int width, int height, float by /* 0..4 = 1 */)
{
  int i = get_global_id (0);

  if (i < width * height)
    out[i] = in[i] / by;
}

/* Hands the picture's floats to the test. */
kernel void
probe (global const float4 *in, global float4 *seen, int width, int height)
{
  int i = get_global_id (0);

  if (i < width * height)
    seen[i] = in[i];
}
