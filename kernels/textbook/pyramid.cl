/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A wide blur is cheap on a pyramid. The grid of
 * bright light is halved seven times; then the
 * octaves are doubled back up and summed. */

constant float binomial[6] = {
  0.03125f, 0.15625f, 0.3125f,
  0.3125f, 0.15625f, 0.03125f,
};

/* The halving backwards: a fine texel gets back from
 * the nine coarse ones that it went into. */
float4
spread (read_only image2d_t coarse, int2 at)
{
  float4 sum = 0.0f;

  for (int y = at.y % 2; y < 6; y += 2)
    for (int x = at.x % 2; x < 6; x += 2)
      sum += 4.0f * binomial[x] * binomial[y]
             * read_imagef (coarse, clear,
                 (at + 2 - (int2) (x, y)) / 2);
  return sum;
}

/* Blurs a little, and keeps every other texel. */
kernel void
glow_halve (read_only image2d_t fine,
            write_only image2d_t coarse)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (coarse);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float4 sum = 0.0f;

  for (int y = 0; y < 6; y++)
    for (int x = 0; x < 6; x++)
      sum += binomial[x] * binomial[y]
             * read_imagef (fine, clear,
                 2 * at - 2 + (int2) (x, y));
  write_imagef (coarse, at, sum);
}

/* Adds the coarser octaves to a finer one. */
kernel void
glow_double (read_only image2d_t coarse,
             read_only image2d_t fine,
             write_only image2d_t output,
             float coarse_weight,
             float fine_weight)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float4 wide = spread (coarse, at);
  float4 own = read_imagef (fine, clear, at);

  write_imagef (output, at, coarse_weight * wide
                            + fine_weight * own);
}
