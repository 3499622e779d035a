/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A pixel's x, y, z and w are red, green, blue and
 * alpha. This swaps red and blue. */
kernel void
swap (read_only image2d_t input,
      write_only image2d_t output)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float4 pixel = read_imagef (input, at);

  write_imagef (output, at, pixel.zyxw);
}
