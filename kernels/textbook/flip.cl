/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The mirror image of column x is width - 1 - x. */
kernel void
flip (read_only image2d_t input,
      write_only image2d_t output,
      int horizontal /* 0..1 = 1 */,
      int vertical /* 0..1 = 0 */)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  int2 from = at;

  if (horizontal)
    from.x = size.x - 1 - at.x;
  if (vertical)
    from.y = size.y - 1 - at.y;
  write_imagef (output, at,
                read_imagef (input, edge, from));
}

/* One read serves three outputs. */
kernel void
flip_three_ways (read_only image2d_t input,
                 write_only image2d_t across,
                 write_only image2d_t down,
                 write_only image2d_t both)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (input);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float4 pixel = read_imagef (input, edge, at);
  int2 far = size - 1 - at;

  write_imagef (across, (int2) (far.x, at.y), pixel);
  write_imagef (down, (int2) (at.x, far.y), pixel);
  write_imagef (both, far, pixel);
}
