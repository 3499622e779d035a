/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Rotation for a CPU, which has no sampler to do the gathering. Tiles keep the slanted reads in the
 * cache; positions are in fixed point; a run of 16 pixels that lies inside the source checks no
 * bounds, fetches each two neighbours with one load, and mixes them in 16 bits if it is opaque. */

#include "pairs.cl"

#define TILE_WIDTH 64
#define TILE_HEIGHT 32
#define FRACTION_BITS 14
#define ONE (1 << FRACTION_BITS)

/* `turn` is where the first pixel's centre lands, then the cosine and the sine, all with 32
 * fraction bits. */
#define ARGUMENTS BUFFERS, long4 turn, int opaque

#define FOR_OWN_RUNS(x, y, size)                                                                   \
  FOR_OWN_TASKS (band, count_parts ((size).s1, TILE_HEIGHT))                                       \
    for (int left = 0; left < (size).s0; left += TILE_WIDTH)                                       \
      for (int y = band * TILE_HEIGHT; y < LESSER ((band + 1) * TILE_HEIGHT, (size).s1); y++)      \
        for (int x = left; x < LESSER (left + TILE_WIDTH, (size).s0); x += LANES)

typedef struct
{
  int16 x, y;
} Run;

/* Where the lanes of a run lie, from its first. */
INLINE Run
get_slope (long4 turn)
{
  long16 lanes = CONVERT (long16, LANE_NUMBERS);

  return (Run){ CONVERT (int16, lanes * turn.z >> (32 - FRACTION_BITS)),
                CONVERT (int16, lanes * -turn.w >> (32 - FRACTION_BITS)) };
}

INLINE int2
map (long4 turn, int x, int y)
{
  return (int2) ((turn.x + x * turn.z + y * turn.w) >> (32 - FRACTION_BITS),
                 (turn.y - x * turn.w + y * turn.z) >> (32 - FRACTION_BITS));
}

/* Whether both ends of a run, and so all of it, lie from @low up to @high. */
INLINE bool
lies_within (int2 first, Run slope, int low, int2 high)
{
  return LESSER (first.x, first.x + slope.x.sF) >= low * ONE
         && LESSER (first.y, first.y + slope.y.sF) >= low * ONE
         && GREATER (first.x, first.x + slope.x.sF) < high.x * ONE
         && GREATER (first.y, first.y + slope.y.sF) < high.y * ONE;
}

/* Outside the image, pixels are transparent. */
INLINE uint16
gather_checked (global const uint *input, int2 size, int16 x, int16 y)
{
  int16 inside = x >= 0 & y >= 0 & x < size.x & y < size.y;
  Lanes lanes = { as_uint16 ((y * size.x + x) & inside) };

#pragma unroll
  for (int i = 0; i < LANES; i++)
    lanes.lane[i] = input[lanes.lane[i]];
  return lanes.all & as_uint16 (inside);
}

#define LOAD_EIGHT_TWOS(input, at)                                                                 \
  as_uint16 ((ulong8) (LOAD_TWO (input + (at)[0]), LOAD_TWO (input + (at)[1]),                     \
                       LOAD_TWO (input + (at)[2]), LOAD_TWO (input + (at)[3]),                     \
                       LOAD_TWO (input + (at)[4]), LOAD_TWO (input + (at)[5]),                     \
                       LOAD_TWO (input + (at)[6]), LOAD_TWO (input + (at)[7])))

/* The pixels at @offsets, and those to their right. */
INLINE void
gather_twos (global const uint *input, const uint *offsets, uint16 *own, uint16 *next)
{
  uint16 low = LOAD_EIGHT_TWOS (input, offsets);
  uint16 high = LOAD_EIGHT_TWOS (input, offsets + 8);

  *own = (uint16) (low.even, high.even);
  *next = (uint16) (low.odd, high.odd);
}

/* @across and @down are the fractions of the way to the far corner. */
INLINE uint16
mix_opaque (const uint16 *corners, int16 across, int16 down)
{
  uint16 right = as_uint16 (across | across << 16) << (15 - FRACTION_BITS);
  uint16 lower = as_uint16 (down | down << 16) << (15 - FRACTION_BITS);
  uint16 weights[4];
  Pairs sum = { 0, 0 };

  weights[3] = scale (right, lower);
  weights[2] = lower - weights[3];
  weights[1] = right - weights[3];
  weights[0] = scale (TWICE (32767) - right, TWICE (32767) - lower);
#pragma unroll
  for (int i = 0; i < 4; i++)
    {
      Pairs pairs = unpack_pairs (corners[i]);

      sum.rb += scale (pairs.rb, weights[i]);
      sum.ga += scale (pairs.ga, weights[i]);
    }
  return round_pairs (sum);
}

INLINE uint16
mix_translucent (const uint16 *corners, int16 across, int16 down)
{
  float16 right = CONVERT (float16, across) * (1.0f / ONE);
  float16 lower = CONVERT (float16, down) * (1.0f / ONE);
  float16 red = 0.0f, green = 0.0f, blue = 0.0f, alpha = 0.0f;

#pragma unroll
  for (int i = 0; i < 4; i++)
    {
      float16 weight = (i & 1 ? right : 1.0f - right) * (i & 2 ? lower : 1.0f - lower)
                       * get_channel (corners[i], 3);

      alpha += weight;
      weight *= 1.0f / 255.0f;
      red += weight * get_channel (corners[i], 0);
      green += weight * get_channel (corners[i], 1);
      blue += weight * get_channel (corners[i], 2);
    }
  return pack_premultiplied (red, green, blue, alpha);
}

/* Reads along a slant defeat the processor's own prefetching. */
INLINE void
prefetch_next_tile (global const uint *input, int width, long4 turn, int x, int y)
{
  int2 ahead = map (turn, x + TILE_WIDTH + (y & (LANES - 1)), y) >> FRACTION_BITS;

  PREFETCH (input + (long) ahead.y * width + ahead.x);
}

kernel void
rotate_tiles (ARGUMENTS)
{
  const Run slope = get_slope (turn);

  FOR_OWN_RUNS (x, y, output_size)
    {
      /* From a pixel's centre to the top left of the four that it mixes. */
      const int2 first = map (turn, x, y) - ONE / 2;
      const Run run = { first.x + slope.x, first.y + slope.y };
      const int16 column = run.x >> FRACTION_BITS, row = run.y >> FRACTION_BITS;
      const bool inside = lies_within (first, slope, 0, input_size - 1);
      uint16 corners[4], result = 0;

      prefetch_next_tile (input, input_size.x, turn, x, y);
      if (inside)
        {
          Lanes offsets = { as_uint16 (row * input_size.x + column) };

          gather_twos (input, offsets.lane, &corners[0], &corners[1]);
          gather_twos (input + input_size.x, offsets.lane, &corners[2], &corners[3]);
          result = opaque ? mix_opaque (corners, run.x & (ONE - 1), run.y & (ONE - 1))
                          : mix_translucent (corners, run.x & (ONE - 1), run.y & (ONE - 1));
        }
      else if (lies_within (first, slope, -LANES - 1, input_size + LANES))
        {
#pragma unroll 1
          for (int i = 0; i < 4; i++)
            corners[i] = gather_checked (input, input_size, column + (i & 1), row + i / 2);
          result = mix_translucent (corners, run.x & (ONE - 1), run.y & (ONE - 1));
        }
      store_pixels (output + y * output_size.x, x, output_size.x, result);
    }
}

kernel void
rotate_pick (ARGUMENTS)
{
  const Run slope = get_slope (turn);
  const bool upright = turn.z == 1L << 32 && turn.w == 0;

  FOR_OWN_RUNS (x, y, output_size)
    {
      const int2 first = map (turn, x, y);
      uint16 result = 0;

      prefetch_next_tile (input, input_size.x, turn, x, y);
      if (upright && lies_within (first, slope, 0, input_size))
        result = LOAD (input + (first.y >> FRACTION_BITS) * input_size.x
                       + (first.x >> FRACTION_BITS));
      else if (lies_within (first, slope, -LANES, input_size + LANES))
        result = gather_checked (input, input_size, (first.x + slope.x) >> FRACTION_BITS,
                                 (first.y + slope.y) >> FRACTION_BITS);
      store_pixels (output + y * output_size.x, x, output_size.x, result);
    }
}

kernel void
rotate_throw (ARGUMENTS)
{
  const Run slope = get_slope (turn);

  FOR_OWN_RUNS (x, y, input_size)
    {
      const int2 first = map (turn, x, y);
      const int16 column = (first.x + slope.x) >> FRACTION_BITS;
      const int16 row = (first.y + slope.y) >> FRACTION_BITS;
      const int16 outside = column < 0 | row < 0 | column >= output_size.x | row >= output_size.y;
      const Lanes offsets = { as_uint16 ((row * output_size.x + column) | outside) };

      for (int i = 0; i < LESSER (LANES, input_size.x - x); i++)
        if (offsets.lane[i] != UINT_MAX)
          output[offsets.lane[i]] = input[y * input_size.x + x + i];
    }
}
