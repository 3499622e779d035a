/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Shows red (0), green (1), blue (2) or alpha (3) as an opaque grey. */
kernel void
channel (read_only image2d_t input, write_only image2d_t output, int show /* 0..3 = 0 */)
{
  int2 at = own_pixel ();

  if (is_outside (at, get_image_dim (output)))
    return;

  float4 pixel = read_imagef (input, repeat_border, at);
  float value = show == 0 ? pixel.x : show == 1 ? pixel.y : show == 2 ? pixel.z : pixel.w;

  write_imagef (output, at, (float4) (value, value, value, 1.0f));
}
