/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Integer division sends a whole block of output
 * pixels to one input pixel. */
kernel void
enlarge (read_only image2d_t input,
         write_only image2d_t output,
         int factor /* 1..16 = 2 */)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  int2 from = at / factor;
  float4 pixel = read_imagef (input, edge, from);

  write_imagef (output, at, pixel);
}
