/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The host asks the steps before this one for no
 * more than the rectangle that is kept. So a copy is
 * all that is left to do. */
kernel void
crop (read_only image2d_t input,
      write_only image2d_t output)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));

  if (all (at < get_image_dim (output)))
    write_imagef (output, at,
                  read_imagef (input, edge, at));
}
