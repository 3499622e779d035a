/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Integer division sends a whole block of output pixels to one input pixel. */
kernel void
enlarge (read_only image2d_t input, write_only image2d_t output, int factor /* 1..16 = 2 */)
{
  int2 at = own_pixel ();

  if (is_outside (at, get_image_dim (output)))
    return;
  write_imagef (output, at, read_imagef (input, repeat_border, at / factor));
}
