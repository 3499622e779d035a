/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The glow's pyramid for a GPU. A work-item makes texels that share their reads: a halving takes 24
 * reads a texel where the textbook's takes 36, and a doubling under 4 where that takes 10. */

constant sampler_t clear = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

#define BINOMIAL(texel, i)                                                                         \
  (0.03125f * (texel (i) + texel (i + 5)) + 0.15625f * (texel (i + 1) + texel (i + 4))             \
   + 0.3125f * (texel (i + 2) + texel (i + 3)))

/* Two texels, one above the other. */
kernel void
glow_halve_pairs (IMAGES)
{
  const int2 at = (int2) (get_global_id (0), 2 * get_global_id (1));
  float4 rows[8];

  if (at.x >= size.x || at.y >= size.y)
    return;
#define FINE(x) read_imagef (input, clear, 2 * at - 2 + (int2) (x, y))
  UNROLLED for (int y = 0; y < 8; y++)
    rows[y] = BINOMIAL (FINE, 0);
#define ROW(y) rows[y]
  write_imagef (output, at, BINOMIAL (ROW, 0));
  if (at.y + 1 < size.y)
    write_imagef (output, at + (int2) (0, 1), BINOMIAL (ROW, 2));
}

/* The first or, if @is_second, the other half of the middle one of @three texels. */
INLINE float4
get_half (const float4 *three, bool is_second)
{
  return (is_second ? 0.0625f : 0.3125f) * three[0] + 0.625f * three[1]
         + (is_second ? 0.3125f : 0.0625f) * three[2];
}

/* The four texels under a coarse one: weights.x of those, and weights.y of the @octave's own. */
kernel void
glow_double_quads (IMAGES, read_only image2d_t octave, float2 weights)
{
  const int2 coarse = (int2) (get_global_id (0), get_global_id (1));
  float4 halves[2][3];

  if (2 * coarse.x >= size.x || 2 * coarse.y >= size.y)
    return;
  UNROLLED for (int y = 0; y < 3; y++)
    {
      float4 row[3];

      UNROLLED for (int x = 0; x < 3; x++)
        row[x] = read_imagef (input, clear, coarse - 1 + (int2) (x, y));
      halves[0][y] = get_half (row, false);
      halves[1][y] = get_half (row, true);
    }
  UNROLLED for (int i = 0; i < 4; i++)
    {
      const int2 at = 2 * coarse + (int2) (i % 2, i / 2);
      const float4 own = weights.y > 0.0f ? read_imagef (octave, clear, at) : (float4) 0.0f;

      write_imagef (output, at, weights.x * get_half (halves[i % 2], i / 2) + weights.y * own);
    }
}
