/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Zooms about the middle. The sampler, which the
 * host chooses, does the rest. */
kernel void
magnify (read_only image2d_t input,
         write_only image2d_t output,
         sampler_t sampler,
         float zoom /* 0.25..64 = 4 */)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float2 middle = 0.5f * convert_float2 (size);
  float2 centre = convert_float2 (at) + 0.5f;
  float2 from = middle + (centre - middle) / zoom;

  write_imagef (output, at,
                read_imagef (input, sampler, from));
}
