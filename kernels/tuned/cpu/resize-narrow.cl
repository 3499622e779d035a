/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Resize for a CPU, where an output mixes only a few pixels along each axis. Channels are 16-bit
 * fixed point, so a vector holds twice the pixels that it would as floats, and one load fetches two
 * neighbours. Rows are mixed first, into a row of two words a pixel.
 *
 * The tables come from hl_taps_quantise(): that of the rows one output at a time, and that of the
 * columns eight. */

#include "pairs.cl"

#define FRACTION_BITS 7
#define RUN 128   /* outputs */
#define AHEAD 256 /* inputs */
#define ALPHA_WORDS ((LANE_NUMBERS & 1) == 1)

#define WIDEN_FOUR(pixels) as_uint8 (CONVERT (ushort16, as_uchar16 (pixels)))
#define NARROW_FOUR(words) as_uint4 (CONVERT (uchar16, as_ushort16 (words)))

/* Eight pixels, each channel in 16 bits. */
INLINE uint16
widen (uint8 pixels, bool opaque)
{
  const uint16 levels = (uint16) (WIDEN_FOUR (pixels.lo), WIDEN_FOUR (pixels.hi));
  uint16 alpha = levels.s1133557799BBDDFF >> 16;

  if (opaque)
    return levels << FRACTION_BITS;

  /* From levels to a weight: times 2¹⁵ / 255. */
  alpha = alpha << 7 | alpha >> 1;
  return scale (levels << FRACTION_BITS, ALPHA_WORDS ? alpha | 0x7fff0000 : alpha | alpha << 16);
}

/* Sixteen pixels of the mixed row, from @x on. */
INLINE void
mix_rows (global uint16 *mixed,
          global const uint *row,
          int x,
          int width,
          global const uint *weights,
          int taps,
          bool opaque)
{
  uint16 left = 0, right = 0;

  for (int k = 0; k < taps; k++, row += width)
    {
      const uint16 pixels = load_ahead (row, x, width, AHEAD);

      left += scale (widen (pixels.lo, opaque), weights[k]);
      right += scale (widen (pixels.hi, opaque), weights[k]);
    }
  mixed[x / 8] = left;
  mixed[x / 8 + 1] = right;
}

/* The order lets the shuffles below stay within 128 bits, where they are cheapest. */
#define LOAD_TAPS(mixed, at)                                                                       \
  (uint16) (LOAD_FOUR (mixed + (at)[0]), LOAD_FOUR (mixed + (at)[2]), LOAD_FOUR (mixed + (at)[4]), \
            LOAD_FOUR (mixed + (at)[6]))

/* Four outputs, from the two taps of the first and third, and of the second and fourth. */
INLINE uint8
add_taps (uint8 even, uint8 odd)
{
  const ulong4 a = as_ulong4 (even), b = as_ulong4 (odd);

  return as_uint8 ((ulong4) (a.s0, b.s0, a.s2, b.s2) + (ulong4) (a.s1, b.s1, a.s3, b.s3));
}

/* The eight outputs of a @block of the table. */
INLINE uint16
mix_columns (global const uint2 *mixed, global const uint *block, int pairs)
{
  /* A weight of one is a hair less in 15 bits, and takes a unit off a bright level. These put
   * two back, or ties would fall. */
  uint16 even = TWICE (1), odd = TWICE (1);

  for (int k = 0; k < pairs; k++, mixed += 2)
    {
      const uint16 weights = LOAD (block + 8 + 16 * k);

      even += scale (LOAD_TAPS (mixed, block), weights.s001144558899CCDD);
      odd += scale (LOAD_TAPS (mixed, block + 1), weights.s22336677AABBEEFF);
    }

  return (uint16) (add_taps (even.lo, odd.lo), add_taps (even.hi, odd.hi));
}

INLINE uint8
narrow (uint16 sums)
{
  const uint16 levels = (sums + TWICE (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS & LOW_BYTES;

  return (uint8) (NARROW_FOUR (levels.lo), NARROW_FOUR (levels.hi));
}

INLINE float16
get_level (uint16 words, int half_word)
{
  return CONVERT (float16, as_int16 (words >> 16 * half_word & 0xffff)) / (1 << FRACTION_BITS);
}

INLINE uint16
unpremultiply (uint16 left, uint16 right)
{
  const uint16 first = (uint16) (left.even, right.even), second = (uint16) (left.odd, right.odd);
  /* Just under 255, so that dividing by it, however loosely, leaves an opaque pixel's ties up. */
  const float16 alpha = LESSER (get_level (second, 1), (float16) (254.999f));

  return pack_premultiplied (get_level (first, 0), get_level (first, 1), get_level (second, 0),
                             alpha);
}

/* A run at a time, so that memory is being read while the columns are mixed. */
INLINE void
make_row (BUFFERS,
          int y,
          global const uint *block,
          int pairs,
          global const uint *entry,
          int taps,
          global uint16 *mixed,
          bool opaque)
{
  global const uint *row = input + entry[0] * input_size.x;
  const int words = 8 + 16 * pairs;
  int ready = 0;

  for (int x = 0; x < output_size.x;)
    {
      const int end = LESSER (x + RUN, output_size.x);
      const int needed = block[(end - 1 - x) / 8 * words + 7] + 2 * pairs;

      for (; ready < LESSER (needed, input_size.x); ready += LANES)
        mix_rows (mixed, row, ready, input_size.x, entry + 1, taps, opaque);
      for (; x < end; x += LANES, block += 2 * words)
        {
          const uint16 left = mix_columns ((global uint2 *) mixed, block, pairs);
          const uint16 right = mix_columns ((global uint2 *) mixed, block + words, pairs);

          put_pixels (output, output_size, x, y,
                      opaque ? (uint16) (narrow (left), narrow (right))
                             : unpremultiply (left, right));
        }
    }
}

kernel void
resize_narrow (BUFFERS,
               global const uint *restrict across,
               int across_pairs,
               global const uint *restrict down,
               int down_pairs,
               int opaque,
               global uint16 *scratch)
{
  /* The last pair of an odd number of taps reaches past the row, with a weight of 0. */
  global uint16 *mixed = scratch + get_global_id (0) * 2 * count_parts (input_size.x + 1, LANES);

#define MAKE_ROW(pairs, taps, opaque)                                                              \
  make_row (input, input_size, output, output_size, y, across, pairs, entry, taps, mixed, opaque)
  FOR_OWN_TASKS (y, output_size.y)
    {
      global const uint *entry = down + y * (1 + 2 * down_pairs);
      int taps = 2 * down_pairs;

      while (entry[taps] == 0)
        taps--;

      if (!opaque)
        MAKE_ROW (across_pairs, taps, false);
      else if (across_pairs == 1)
        MAKE_ROW (1, taps, true);
      else
        MAKE_ROW (across_pairs, taps, true);
    }
}

/* Two channels of each pixel of a block of 2 × 2. */
INLINE uint16
average (uint16 a, uint16 b, uint16 c, uint16 d, int shift)
{
  const uint16 left = (a >> shift & LOW_BYTES) + (c >> shift & LOW_BYTES);
  const uint16 right = (b >> shift & LOW_BYTES) + (d >> shift & LOW_BYTES);

  return ((uint16) (left.even, right.even) + (uint16) (left.odd, right.odd) + TWICE (2)) >> 2
         & LOW_BYTES;
}

/* An opaque picture to exactly half, where both filters are the mean of four pixels. */
kernel void
resize_half (BUFFERS)
{
  const int width = input_size.x;

  FOR_OWN_TASKS (y, output_size.y)
    for (int x = 0; x < width; x += 2 * LANES)
      {
#define BLOCK(right, down) load_ahead (input + (2 * y + down) * width, x + right, width, 2 * width)
        const uint16 a = BLOCK (0, 0), b = BLOCK (LANES, 0), c = BLOCK (0, 1), d = BLOCK (LANES, 1);

        put_pixels (output, output_size, x / 2, y,
                    average (a, b, c, d, 0) | average (a, b, c, d, 8) << 8);
      }
}
