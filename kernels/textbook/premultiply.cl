/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A sampler's linear filter knows nothing of alpha, so a translucent picture is prepared for it. */
kernel void
premultiply_alpha (read_only image2d_t input, write_only image2d_t output)
{
  int2 at = own_pixel ();

  if (is_outside (at, get_image_dim (output)))
    return;
  write_imagef (output, at, premultiply (read_imagef (input, repeat_border, at)));
}
