/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Rotation for a CPU, which has no sampler to do the gathering. Positions are in fixed point; a run
 * of 16 pixels that lies inside the source checks no bounds, fetches each two neighbours with one
 * load, and mixes them in 16 bits if it is opaque. */

#include "bilinear.cl"
#include "tiles.cl"

#define FRACTION_BITS 14
#define ONE (1 << FRACTION_BITS)

typedef struct
{
  int16 x, y;
} Run;

/* Where the pixels of a run lie, from its first. */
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
  Lanes at = { as_uint16 ((y * size.x + x) & inside) };

#define FOUR(i)                                                                                    \
  LOAD_ONE (input + at.lane[i]), LOAD_ONE (input + at.lane[i + 1]),                                \
      LOAD_ONE (input + at.lane[i + 2]), LOAD_ONE (input + at.lane[i + 3])
  return (uint16) (FOUR (0), FOUR (4), FOUR (8), FOUR (12)) & as_uint16 (inside);
}

INLINE uint16
get_fraction (int16 position)
{
  return as_uint16 (position & (ONE - 1)) << (15 - FRACTION_BITS);
}

/* A row of a tile that lies inside the source. The offsets go through memory, from where they come
 * back faster than out of a vector. */
INLINE void
rotate_inside (BUFFERS, int2 at, int2 first, Run slope, int2 stride, bool opaque)
{
  const int width = input_size.x;
  Lanes offsets[TILE / LANES];

#pragma unroll 1
  for (int i = 0; i < TILE / LANES; i++)
    offsets[i].all = as_uint16 (((first.y + i * stride.y + slope.y) >> FRACTION_BITS) * width
                                + ((first.x + i * stride.x + slope.x) >> FRACTION_BITS));
#pragma unroll 1
  for (int run = 0; run < TILE / LANES; run++)
    {
      const uint16 across = get_fraction (first.x + run * stride.x + slope.x);
      const uint16 down = get_fraction (first.y + run * stride.y + slope.y);
      Corners corners;

      GATHER_TWOS (corners.pixels, input, offsets[run].lane)
      GATHER_TWOS (corners.pixels + 2, input + width, offsets[run].lane)
      put_pixels (output, output_size, at.x + run * LANES, at.y,
                  opaque ? mix_opaque (&corners, across, down)
                         : mix_translucent (&corners, across, down));
    }
}

INLINE uint16
rotate_at_edge (global const uint *input, int2 size, int2 first, Run slope)
{
  const Run run = { first.x + slope.x, first.y + slope.y };
  Corners corners;

  if (!lies_within (first, slope, -LANES - 1, size + LANES))
    return 0;
#pragma unroll 1
  for (int i = 0; i < 4; i++)
    corners.pixels[i] = gather_checked (input, size, (run.x >> FRACTION_BITS) + (i & 1),
                                        (run.y >> FRACTION_BITS) + i / 2);
  return mix_translucent (&corners, get_fraction (run.x), get_fraction (run.y));
}

kernel void
rotate_tiles (BUFFERS, TURNING)
{
  const Run slope = get_slope (turn);
  const int2 stride = map ((long4) (0, 0, turn.zw), LANES, 0); /* from one run to the next */
  const int2 skip = (TILE / LANES - 1) * stride;
  const Run last = { skip.x + slope.x, skip.y + slope.y };

  /* Near a quarter turn, every share may be a half, and that needs the finer mix. */
  opaque = opaque && LESSER (abs (turn.z), abs (turn.w)) > 1 << 20;

  FOR_OWN_ROWS (left, y, output_size)
    {
      /* From a pixel's centre to the top left of the four that it mixes. */
      const int2 first = map (turn, left, y) - ONE / 2;

      PREFETCH_NEXT_TILE (input, input_size, 1, left, y);
      if (left + TILE <= output_size.x && lies_within (first, last, 0, input_size - 1))
        {
          for (int x = left; x < left + TILE; x += LANES)
            prefetch_output (output, output_size, x + TILE, y);
          rotate_inside (input, input_size, output, output_size, (int2) (left, y), first, slope,
                         stride, opaque);
        }
      else
        FOR_RUNS (x, left, output_size, LANES)
          put_pixels (output, output_size, x, y,
                      rotate_at_edge (input, input_size, map (turn, x, y) - ONE / 2, slope));
    }
}

kernel void
rotate_pick (BUFFERS, TURNING)
{
  const Run slope = get_slope (turn);

  /* No turn at all is a copy, which is fastest row by row. */
  if (turn.z == 1L << 32 && turn.w == 0 && lies_within (map (turn, 0, 0), slope, 0, input_size)
      && all (map (turn, output_size.x - 1, output_size.y - 1) >> FRACTION_BITS < input_size))
    {
      const int2 first = map (turn, 0, 0) >> FRACTION_BITS;

      FOR_OWN_TASKS (y, output_size.y)
        for (int x = 0; x < output_size.x; x += LANES)
          put_pixels (
              output, output_size, x, y,
              load_pixels (input + (first.y + y) * input_size.x, first.x + x, input_size.x));
      return;
    }

  FOR_OWN_ROWS (left, y, output_size)
    {
      PREFETCH_NEXT_TILE (input, input_size, 1, left, y);
      FOR_RUNS (x, left, output_size, LANES)
        {
          const int2 first = map (turn, x, y);
          uint16 result = 0;

          if (lies_within (first, slope, -LANES, input_size + LANES))
            result = gather_checked (input, input_size, (first.x + slope.x) >> FRACTION_BITS,
                                     (first.y + slope.y) >> FRACTION_BITS);
          put_pixels (output, output_size, x, y, result);
        }
    }
}

kernel void
rotate_throw (BUFFERS, TURNING)
{
  const Run slope = get_slope (turn);

  FOR_OWN_ROWS (left, y, input_size)
    FOR_RUNS (x, left, input_size, LANES)
      {
        const int2 first = map (turn, x, y);
        const int16 column = (first.x + slope.x) >> FRACTION_BITS;
        const int16 row = (first.y + slope.y) >> FRACTION_BITS;
        const int16 outside
            = column < 0 | row < 0 | column >= output_size.x | row >= output_size.y;
        const Lanes offsets = { as_uint16 ((row * output_size.x + column) | outside) };

        for (int i = 0; i < LESSER (LANES, input_size.x - x); i++)
          if (offsets.lane[i] != UINT_MAX)
            output[offsets.lane[i]] = input[y * input_size.x + x + i];
      }
}
