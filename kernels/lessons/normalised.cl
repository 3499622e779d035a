/* SPDX-License-Identifier: GPL-3.0-or-later */

kernel void
repeat (read_only image2d_t input,
        write_only image2d_t output,
        float copies /* 1..8 = 3 */)
{
  const sampler_t sampler = CLK_FILTER_LINEAR
    | CLK_NORMALIZED_COORDS_TRUE
    | CLK_ADDRESS_REPEAT;
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  /* 0..1 spans an image of any size. */
  float2 place = (convert_float2 (at) + 0.5f)
                 / convert_float2 (size);

  write_imagef (output, at, read_imagef (
    input, sampler, copies * place));
}
