/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The mirror image of column x is width − 1 − x. */
kernel void
flip (read_only image2d_t input,
      write_only image2d_t output,
      int horizontal /* 0..1 = 1 */,
      int vertical /* 0..1 = 0 */)
{
  int2 at = own_pixel ();
  int2 size = get_image_dim (output);

  if (is_outside (at, size))
    return;

  int2 mirrored = size - 1 - at;
  int2 from = (int2) (horizontal ? mirrored.x : at.x, vertical ? mirrored.y : at.y);

  write_imagef (output, at, read_imagef (input, repeat_border, from));
}

/* One read serves three outputs. */
kernel void
flip_three_ways (read_only image2d_t input,
                 write_only image2d_t horizontal,
                 write_only image2d_t vertical,
                 write_only image2d_t both)
{
  int2 at = own_pixel ();
  int2 size = get_image_dim (input);

  if (is_outside (at, size))
    return;

  int2 mirrored = size - 1 - at;
  float4 pixel = read_imagef (input, repeat_border, at);

  write_imagef (horizontal, (int2) (mirrored.x, at.y), pixel);
  write_imagef (vertical, (int2) (at.x, mirrored.y), pixel);
  write_imagef (both, mirrored, pixel);
}
