/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Shows red, green, blue or alpha as a grey. */
kernel void
channel (read_only image2d_t input,
         write_only image2d_t output,
         int show /* 0..3 = 0 */)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float4 pixel = read_imagef (input, edge, at);
  float value = show == 0   ? pixel.x
                : show == 1 ? pixel.y
                : show == 2 ? pixel.z
                            : pixel.w;

  write_imagef (output, at,
                (float4) (value, value, value, 1.0f));
}
