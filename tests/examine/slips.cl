/* SPDX-License-Identifier: GPL-3.0-or-later */
constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE;

kernel void
slips (read_only image2d_t input, write_only image2d_t output)
{
  int x = get_global_id (0), y = get_global_id (1);
  int2 from = (x, y);
  float4 pixel = read_imagef (input, edge, from);
  int level = 1.5f;

  if (pixel.x = 0)
    pixel.y = level;
  write_imagef (output, (int2) (x, y), pixel);
}

/* Right on a square picture. */
kernel void
swapped (read_only image2d_t input, write_only image2d_t output)
{
  int2 at = (int2) (get_global_id (1), get_global_id (0));

  if (all (at < get_image_dim (output)))
    write_imagef (output, at, read_imagef (input, edge, at));
}

kernel void
shifted (read_only image2d_t input, write_only image2d_t output, int shift /* 0..99 = 1 */)
{
  int2 at = (int2) (get_global_id (0), get_global_id (1));

  write_imagef (output, at + (int2) (shift, 0), read_imagef (input, edge, at));
}

kernel void
shuffled (global const uchar4 *input, global uchar4 *output)
{
  const int i = get_global_id (0);

  /* The observer has no shuffle. */
  uchar4 pixel = shuffle (input[i], (uchar4) (2, 1, 0, 3));

  output[i] = pixel;
}

kernel void
unset (read_only image2d_t input, write_only image2d_t output)
{
  int2 at = (int2) (get_global_id (0), get_global_id (1));
  int2 from;

  from.x = at.x;
  write_imagef (output, at, read_imagef (input, edge, from));
}
