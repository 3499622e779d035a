/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A narrow blur or bloom of an opaque picture for a GPU, where the textbook kernels are bound by
 * their 14 to 17 image reads a pixel and by the images that they write between passes. Here a group
 * reads a tile once into local memory, a word to a pixel. Each work-item then walks down a column:
 * it filters each row across, and keeps the last seven results in registers to filter down.
 *
 * The host defines GROUP, the work-items in a group, and ROWS, the rows that each of them makes. */

#define RADIUS 3
#define TAPS (2 * RADIUS + 1)
#define LINE (GROUP + 2 * RADIUS)
#define LINES (ROWS + 2 * RADIUS)

constant sampler_t repeat_border
    = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

/* Conversions between integers and floats run at an eighth of the speed of arithmetic, so levels go
 * in and out through a float's own bits: added to 2²³, a whole number is the mantissa.
 *
 * A word has red at bit 5, green at 14 and blue at 23, so two words add up without a carry. */
INLINE uint
pack (float3 colour)
{
  uint3 levels = as_uint3 (fma (colour, 255.0f, 0x1p23f));

  return ((levels.x - as_uint (0x1p23f)) << 5) + (levels.y << 14) + (levels.z << 23);
}

/* Levels, with OFFSETS added. */
#define OFFSETS ((float3) (0x1p18f, 0x1p9f, 0x1p9f))

INLINE float3
unpack (uint word)
{
#if MODE == 0
  return as_float3 ((uint3) (word & 0x3fe0, word & 0x7fc000, word >> 9 & 0x7fc000) | as_uint3 (OFFSETS));
#else
  return as_float3 ((uint3) (word & 0x3fe0, word & 0x7fc000, word >> 9) | as_uint3 (OFFSETS));
#endif
}

/* Luminances are whole numbers and the limit lies halfway between two, so floats will do. */
INLINE uint
keep_bright (float3 colour, uint word, bool is_bloom, float limit)
{
  return !is_bloom || dot (colour, 255.0f * (float3) (299, 587, 114)) > limit ? word : 0;
}

INLINE void
filter_tile (read_only image2d_t input,
             write_only image2d_t output,
             int2 size,
             local uint (*tile)[LINE],
             float4 weights,
             bool is_bloom,
             float limit,
             float intensity)
{
  const int column = get_local_id (0);
  const int2 corner = (int2) (get_group_id (0) * GROUP, get_group_id (1) * ROWS);
  const float3 bias = -OFFSETS * (weights.s0 + weights.s1 + weights.s2 + weights.s3);
  const float4 down = weights * (intensity / 255.0f);
  float3 window[TAPS];
  uint own[LINES];

#pragma unroll
  for (int y = 0; y < LINES; y++)
    {
      float3 colour = read_imagef (input, repeat_border, corner + (int2) (column, y - RADIUS)).xyz;

      own[y] = pack (colour);
      tile[y][RADIUS + column] = keep_bright (colour, own[y], is_bloom, limit);
    }
  for (int i = column; i < 2 * RADIUS * LINES; i += GROUP)
    {
      int y = i / (2 * RADIUS), x = i % (2 * RADIUS);
      float3 colour;

      x += x < RADIUS ? 0 : GROUP;
      colour = read_imagef (input, repeat_border, corner + (int2) (x, y) - RADIUS).xyz;
      tile[y][x] = keep_bright (colour, pack (colour), is_bloom, limit);
    }
  barrier (CLK_LOCAL_MEM_FENCE);
  if (corner.x + column >= size.x)
    return;

#pragma unroll
  for (int y = 0; y < LINES; y++)
    {
      local const uint *word = &tile[y][RADIUS + column];
      float3 sum = fma (weights.s0, unpack (word[0]), bias);

      sum = fma (weights.s1, unpack (word[-1] + word[1]), sum);
      sum = fma (weights.s2, unpack (word[-2] + word[2]), sum);
      window[y % TAPS] = fma (weights.s3, unpack (word[-3] + word[3]), sum);
      if (y >= 2 * RADIUS)
        {
          const int2 at = corner + (int2) (column, y - 2 * RADIUS);

#define ROW(k) window[(y - RADIUS + (k)) % TAPS]
#if KEEP
          sum = is_bloom ? fma (unpack (own[y - RADIUS]), 1.0f / 255.0f, -OFFSETS / 255.0f) : 0.0f;
#else
          sum = is_bloom ? read_imagef (input, repeat_border, at).xyz : 0.0f;
#endif
          sum = fma (down.s0, ROW (0), sum);
          sum = fma (down.s1, ROW (-1) + ROW (1), sum);
          sum = fma (down.s2, ROW (-2) + ROW (2), sum);
          sum = fma (down.s3, ROW (-3) + ROW (3), sum);
#if MODE
          sum.z = fma (sum.y, -0x1p-9f, sum.z);
#endif
#if CHECK
          if (at.y < size.y)
#endif
            write_imagef (output, at, (float4) (sum, 1.0f));
        }
    }
}

kernel __attribute__ ((reqd_work_group_size (GROUP, 1, 1))) void
blur_tiled (read_only image2d_t input, write_only image2d_t output, int2 size, float4 weights)
{
  local uint tile[LINES][LINE];

  filter_tile (input, output, size, tile, weights, false, 0.0f, 1.0f);
}

kernel __attribute__ ((reqd_work_group_size (GROUP, 1, 1))) void
bloom_tiled (read_only image2d_t input,
             write_only image2d_t output,
             int2 size,
             float4 weights,
             float limit,
             float intensity)
{
  local uint tile[LINES][LINE];

  filter_tile (input, output, size, tile, weights, true, limit, intensity);
}
