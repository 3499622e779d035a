/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A narrow blur or bloom for a GPU, in one kernel. The textbook's are bound by their 14 to 17 image
 * reads a pixel, and by the images that they write between passes. Here each work-item reads a
 * column once and filters it in registers. The results meet in local memory, a word to a pixel,
 * for the pass across. There is no room for alpha, which bloom does not blur: the blur is for
 * opaque pictures.
 *
 * The host defines the filter's RADIUS, the GROUP's work-items, the ROWS that each of them makes,
 * and the MARGIN of work-items on each side that only help their neighbours. */

/* Conversions between integers and floats run at an eighth of the speed of arithmetic, so levels go
 * in and out through a float's own bits: added to 2²³, a whole number is the mantissa.
 *
 * A word has red at bit 5, green at 14 and blue at 23, so two words add up without a carry. */
INLINE uint
pack (float3 levels)
{
  uint3 bits = as_uint3 (levels + 0x1p23f);

  return ((bits.x - as_uint (0x1p23f)) << 5) + (bits.y << 14) + (bits.z << 23);
}

#define OFFSETS ((float3) (0x1p18f, 0x1p9f, 0x1p9f))

/* The levels plus OFFSETS. Blue keeps green as its fraction, to be taken off once, at the end. */
INLINE float3
unpack (uint word)
{
  const uint3 bits = as_uint3 (OFFSETS);

  return as_float3 ((uint3) (and_or (word, 0x3fe0, bits.x), and_or (word, 0x7fc000, bits.y),
                             word >> 9 | bits.z));
}

/* Luminances are whole numbers and the limit lies halfway between two. So their difference, scaled
 * up and clamped, is exactly 0 or 1, and a GPU clamps for nothing. */
INLINE float3
keep_bright (float4 pixel, float limit)
{
  const float3 shares = 16 * 255.0f * (float3) (299, 587, 114);
  const float over
      = fma (pixel.x, shares.x, fma (pixel.y, shares.y, fma (pixel.z, shares.z, -16 * limit)));

  return pixel.xyz * (clamp (over, 0.0f, 1.0f) * pixel.w);
}

INLINE float4
filter_across (local const uint *word, float4 weights, float4 base)
{
  float3 sum = -OFFSETS * (weights.s0 + weights.s1 + weights.s2 + weights.s3);

  sum = fma (weights.s0, unpack (word[0]), sum);
  sum = fma (weights.s1, unpack (word[-1] + word[1]), sum);
  sum = fma (weights.s2, unpack (word[-2] + word[2]), sum);
  sum = fma (weights.s3, unpack (word[-3] + word[3]), sum);
  sum.z = fma (sum.y, -0x1p-9f, sum.z);
  return (float4) (base.xyz + sum, base.w);
}

INLINE void
filter_tile (IMAGES,
             local uint (*tile)[GROUP],
             float4 weights,
             bool is_bloom,
             bool is_opaque,
             float limit,
             float intensity)
{
  const int column = get_local_id (0);
  const int x = get_group_id (0) * (GROUP - 2 * MARGIN) - MARGIN + column;
  const int top = get_group_id (1) * ROWS;
  const float4 down = weights * 255.0f;
  const float4 across = weights * (intensity / 255.0f);
  float4 pixels[ROWS + 2 * RADIUS];
  float3 read[ROWS + 2 * RADIUS];

  UNROLLED for (int y = 0; y < ROWS + 2 * RADIUS; y++)
    {
      pixels[y] = read_imagef (input, repeat_border, (int2) (x, top + y - RADIUS));
      if (is_opaque)
        pixels[y].w = 1.0f;
      read[y] = is_bloom ? keep_bright (pixels[y], limit) : pixels[y].xyz;
    }
  UNROLLED for (int y = 0; y < ROWS; y++)
    tile[y][column] = pack (down.s0 * read[y + 3] + down.s1 * (read[y + 2] + read[y + 4])
                            + down.s2 * (read[y + 1] + read[y + 5])
                            + down.s3 * (read[y] + read[y + 6]));
  barrier (CLK_LOCAL_MEM_FENCE);
  if (column < MARGIN || column >= GROUP - MARGIN || x >= size.x)
    return;

#define WRITE_ROW(y, pixel)                                                                        \
  write_imagef (output, (int2) (x, top + y),                                                       \
                filter_across (&tile[y][column], across, is_bloom ? pixel : (float4) (0, 0, 0, 1)))

  /* A test in the unrolled loop would keep its rows from overlapping. */
  if (top + ROWS <= size.y)
    UNROLLED for (int y = 0; y < ROWS; y++)
      WRITE_ROW (y, pixels[y + RADIUS]);
  else
    for (int y = 0; top + y < size.y; y++)
      WRITE_ROW (y, read_imagef (input, repeat_border, (int2) (x, top + y)));
}

#define TILED(name, is_bloom, is_opaque)                                                           \
  kernel void name (IMAGES, float4 weights, float limit, float intensity)                          \
  {                                                                                                \
    local uint tile[ROWS][GROUP];                                                                  \
                                                                                                   \
    filter_tile (input, output, size, tile, weights, is_bloom, is_opaque, limit, intensity);       \
  }

TILED (blur_tiled, false, true)
TILED (bloom_tiled, true, true)
TILED (bloom_translucent_tiled, true, false)
