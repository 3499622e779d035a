/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Resize for a GPU. */

constant sampler_t linear
    = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

/* The textbook's linear filter, a column to a work-item. */
kernel void
resize_columns (IMAGES, float2 step)
{
  WRITE_COLUMN (unpremultiply (read_imagef (input, linear, (convert_float2 (at) + 0.5f) * step)));
}

/* The host lists where to read for each column and row. It may put a read between two pixels, so
 * that the sampler's filter sums up to four with one.
 *
 * Read k of output i is at k · outputs + i: its position, then its weight. */
kernel void
resize_pairs (IMAGES,
              global const float2 *restrict across,
              int across_count,
              global const float2 *restrict down,
              int down_count)
{
  const int2 at = (int2) (get_global_id (0), get_global_id (1));
  float4 sum = 0.0f;

  if (at.x >= size.x || at.y >= size.y)
    return;
  for (int j = 0; j < down_count; j++)
    {
      const float2 y = down[j * size.y + at.y];
      float4 row = 0.0f;

      for (int i = 0; i < across_count; i++)
        {
          const float2 x = across[i * size.x + at.x];

          row += x.s1 * premultiply (read_imagef (input, linear, (float2) (x.s0, y.s0)));
        }
      sum += y.s1 * row;
    }
  write_imagef (output, at, unpremultiply (sum));
}
