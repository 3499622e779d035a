/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Rotation for a CPU, mixed in floats: of deep pictures, and with cubic sampling. Positions are in
 * 64-bit fixed point. One load fetches a whole row of a pixel's taps, and the weights of four
 * pixels are worked out together. */

#include "quads.cl"
#include "tiles.cl"

#define ONE (1L << 32)

typedef struct
{
  long x, y;
} Point;

/* An input of either type. */
typedef struct
{
  global const uint *words;
  int2 size;
  bool deep;
} Source;

INLINE Point
map (long4 turn, int x, int y)
{
  return (Point){ turn.x + x * turn.z + y * turn.w, turn.y - x * turn.w + y * turn.z };
}

/* Whether @side × @side pixels from the one that holds @p on lie inside. */
INLINE bool
lies_within (Point p, int side, int2 size)
{
  return p.x >= 0 && p.y >= 0 && (p.x >> 32) + side <= size.x && (p.y >> 32) + side <= size.y;
}

INLINE long
get_index (Point p, int2 size)
{
  return (p.y >> 32) * size.x + (p.x >> 32);
}

/* Outside the image, pixels are transparent. */
INLINE float4
read_checked (Source source, Point p)
{
  const long index = get_index (p, source.size);

  if (!lies_within (p, 1, source.size))
    return 0.0f;
  return source.deep ? ((global const float4 *) source.words)[index]
                     : CONVERT (float4, CONVERT (int4, as_uchar4 (source.words[index])));
}

/* Two or four rows of as many pixels, from @corner on: as one quad, or as a quad for each row. */
INLINE float16
read_quad (Source source, Point corner, int side, int row, bool inside)
{
  const long index = get_index (corner, source.size) + row * source.size.x;
  global const float *floats = (global const float *) source.words + 4 * index;

#define CHECKED(i)                                                                                 \
  read_checked (source, (Point){ corner.x + i % side * ONE, corner.y + (row + i / side) * ONE })
  if (!inside)
    return (float16) (CHECKED (0), CHECKED (1), CHECKED (2), CHECKED (3));
  if (side == 2)
    return (float16) (LOAD_EIGHT (floats), LOAD_EIGHT (floats + 4 * source.size.x));
  return source.deep ? LOAD_QUAD (floats) : widen_quad (LOAD_BYTES (source.words + index));
}

/* The fractions of four positions, each four times over. */
INLINE float16
get_fractions (long first, long step)
{
  const uint16 bits = (uint) first + (uint) step * as_uint16 (LANE_NUMBERS >> 2);

  return CONVERT (float16, as_int16 (bits >> 8)) * 0x1p-24f;
}

/* Catmull and Rom's four weights for each of the four fractions. */
INLINE float16
get_cubic_weights (float16 t)
{
#define TERM(a, b, c, d) FOUR_TIMES (((float4) (a, b, c, d)))
  return ((TERM (-0.5f, 1.5f, -1.5f, 0.5f) * t + TERM (1.0f, -2.5f, 2.0f, -0.5f)) * t
          + TERM (-0.5f, 0.0f, 0.5f, 0.0f))
             * t
         + TERM (0.0f, 1.0f, 0.0f, 0.0f);
}

/* The weights of the two by two pixels around each of four points. */
INLINE float16
get_linear_weights (float16 across, float16 down)
{
  return ((LANE_NUMBERS & 1) != 0 ? across : 1.0f - across)
         * ((LANE_NUMBERS & 2) != 0 ? down : 1.0f - down);
}

/* A quad of the sums of four quads' pixels. */
INLINE float16
add_pixels (const float16 *q)
{
  const float16 a = (float16) (q[0].lo, q[1].lo) + (float16) (q[0].hi, q[1].hi);
  const float16 b = (float16) (q[2].lo, q[3].lo) + (float16) (q[2].hi, q[3].hi);

  return (float16) (a.s012389AB, b.s012389AB) + (float16) (a.s4567CDEF, b.s4567CDEF);
}

/* Four premultiplied pixels of the output. The first one's taps start at @first. */
INLINE float16
mix_quad (Source source, long4 turn, Point first, int side, bool inside, bool opaque)
{
  const float16 right = get_fractions (first.x, turn.z), lower = get_fractions (first.y, -turn.w);
  const union
  {
    float16 all;
    float4 pixel[4];
    float lane[LANES];
  } across = { side == 2 ? get_linear_weights (right, lower) : get_cubic_weights (right) },
    down = { get_cubic_weights (lower) };
  float16 terms[4];

  UNROLL (i, 4, {
    const Point corner = { first.x + i * turn.z, first.y - i * turn.w };
    float16 sum = 0.0f;

    UNROLL (row, side == 2 ? 1 : 4, {
      float16 quad = read_quad (source, corner, side, row, inside);

      quad = opaque ? quad : premultiply_quad (quad, source.deep ? 1.0f : 255.0f);
      sum = side == 2 ? quad : sum + down.lane[4 * i + row] * quad;
    })
    terms[i] = sum * across.pixel[i].s0000111122223333;
  })
  return add_pixels (terms);
}

/* Four pixels of the output, from @x on. Each mixes @side × @side pixels. */
INLINE void
make_quad (Source source,
           global void *output,
           int2 size,
           int x,
           int y,
           long4 turn,
           int side,
           bool opaque)
{
  const Point first = map (turn, x, y), last = map (turn, x + 3, y);
  const bool inside
      = lies_within (first, side, source.size) && lies_within (last, side, source.size);
  const Point shifted = { first.x + 8 * ONE, first.y + 8 * ONE };
  float16 quad = 0.0f;

  if (USUALLY (inside))
    quad = opaque ? mix_quad (source, turn, first, side, true, true)
                  : mix_quad (source, turn, first, side, true, false);
  else if (lies_within (shifted, 1, source.size + 12)) /* near enough for a tap to reach it */
    quad = mix_quad (source, turn, first, side, false, false);

  if (source.deep)
    put_deep (output, size, x, y, unpremultiply_deep (quad, inside && opaque));
  else
    put_levels (output, size, x, y, quad, inside && opaque);
}

INLINE void
mix_tiles (Source source, global void *output, int2 size, int side, TURNING)
{
  /* From a pixel's centre to the top left of those that it mixes. */
  const long4 to_corner = (long4) (turn.xy - (side - 1) * ONE / 2, turn.zw);

  FOR_OWN_ROWS (left, y, size)
    {
      PREFETCH_NEXT_TILE (source.words, source.size, source.deep ? 4 : 1, left, y);
      FOR_RUNS (x, left, size, 4)
        make_quad (source, output, size, x, y, to_corner, side, opaque);
    }
}

#define SOURCE(deep) ((Source){ (global const uint *) input, input_size, deep })
#define MIX_TILES(deep, side)                                                                      \
  mix_tiles (SOURCE (deep), output, output_size, side, turn, opaque, lines, lines_a_row)

kernel void
rotate_tiles_deep (DEEP_BUFFERS, TURNING)
{
  MIX_TILES (true, 2);
}

kernel void
rotate_cubic_tiles (BUFFERS, TURNING)
{
  MIX_TILES (false, 4);
}

kernel void
rotate_cubic_tiles_deep (DEEP_BUFFERS, TURNING)
{
  MIX_TILES (true, 4);
}

kernel void
rotate_pick_deep (DEEP_BUFFERS, TURNING)
{
#define PICKED(i) read_checked (SOURCE (true), map (turn, x + i, y))
  FOR_OWN_ROWS (left, y, output_size)
    {
      PREFETCH_NEXT_TILE (input, input_size, 4, left, y);
      FOR_RUNS (x, left, output_size, 4)
        put_deep (output, output_size, x, y,
                  (float16) (PICKED (0), PICKED (1), PICKED (2), PICKED (3)));
    }
}

kernel void
rotate_throw_deep (DEEP_BUFFERS, TURNING)
{
  FOR_OWN_ROWS (left, y, input_size)
    FOR_RUNS (x, left, input_size, 1)
      if (lies_within (map (turn, x, y), 1, output_size))
        output[get_index (map (turn, x, y), output_size)] = input[y * input_size.x + x];
}
