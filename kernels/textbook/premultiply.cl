/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A sampler's linear filter knows nothing of alpha,
 * so a translucent picture is prepared for it. */
kernel void
premultiply_alpha (read_only image2d_t input,
                   write_only image2d_t output)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float4 pixel = read_imagef (input, edge, at);

  write_imagef (output, at, premultiply (pixel));
}
