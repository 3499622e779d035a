/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Pixels as floats. A quad is four of them with their channels side by side, which is how a deep
 * picture lies in memory. */

#define DEEP_BUFFERS                                                                               \
  global const float4 *restrict input, int2 input_size, global float4 *restrict output,            \
      int2 output_size

#define ALPHA_LANES ((LANE_NUMBERS & 3) == 3)
#define ALPHAS(quad) (quad).s33337777BBBBFFFF
#define FOUR_TIMES(pixel) (float16) (pixel, pixel, pixel, pixel)
#define LOAD_QUAD(from) as_float16 (LOAD ((global const uint *) (from)))
#define STORE_QUAD(to, quad) STORE ((global uint *) (to), as_uint16 (quad))

/* Sums of floats are a little off, so an alpha this near to 0 or 1 becomes that. */
#define ALPHA_SLACK 0.00001f

/* Pixels x … x + 3 of a row; beyond its ends, the border repeats. */
INLINE float16
load_deep (global const float4 *row, int x, int width)
{
#define CLAMPED(i) row[LESSER (GREATER (x + i, 0), width - 1)]
  if (USUALLY (x >= 0 && x + 4 <= width))
    return LOAD_QUAD (row + x);
  return (float16) (CLAMPED (0), CLAMPED (1), CLAMPED (2), CLAMPED (3));
}

/* As many of the output's pixels x … x + 3 as there are. As with bytes, a picture too large for the
 * caches goes straight to memory. */
INLINE void
put_deep (global float4 *output, int2 size, int x, int y, float16 quad)
{
  global float4 *to = output + y * size.x + x;
  const float4 pixels[4] = { quad.s0123, quad.s4567, quad.s89AB, quad.sCDEF };

  if (!USUALLY (x + 4 <= size.x))
    UNROLL (i, size.x - x, to[i] = pixels[i])
  else if (size.x * size.y >= 1 << 20)
    UNROLL (i, 4, STREAM_FOUR (to + i, pixels[i]))
  else
    STORE_QUAD (to, quad);
}

/* The sum of each pixel's channels, in all four of them. */
INLINE float16
add_channels (float16 quad)
{
  quad += quad.s1032547698BADCFE;
  return quad + quad.s23016745AB89EFCD;
}

/* @white is the full alpha: 255 or 1. */
INLINE float16
premultiply_quad (float16 quad, float white)
{
  return ALPHA_LANES ? quad : quad * ALPHAS (quad) * (1.0f / white);
}

INLINE float16
unpremultiply_deep (float16 quad, bool opaque)
{
  const float16 alpha = ALPHAS (quad), one = 1.0f;

  if (opaque)
    return ALPHA_LANES ? one : quad;
  quad = ALPHA_LANES ? (alpha > 1.0f - ALPHA_SLACK ? one : alpha) : quad / alpha;
  return alpha > ALPHA_SLACK ? quad : (float16) (0.0f);
}

/* Four pixels of bytes, as levels. */
INLINE float16
widen_quad (uchar16 bytes)
{
  return CONVERT (float16, CONVERT (int16, bytes));
}

INLINE uint4
round_quad (float16 levels)
{
  return as_uint4 (CONVERT (uchar16, round_level (GREATER (levels, (float16) (0.0f)))));
}

/* From premultiplied levels to as many of the output's pixels x … x + 3 as there are. */
INLINE void
put_levels (global uint *output, int2 size, int x, int y, float16 quad, bool opaque)
{
  const float16 alpha = ALPHAS (quad), zero = 0.0f;
  global uint *row = output + y * size.x;
  uint4 pixels;

  if (!opaque)
    quad = ALPHA_LANES ? quad : alpha >= 0.5f ? quad * 255.0f / alpha : zero;
  pixels = round_quad (quad);
  row[LESSER (x + 3, size.x - 1)] = pixels.s3;
  row[LESSER (x + 2, size.x - 1)] = pixels.s2;
  row[LESSER (x + 1, size.x - 1)] = pixels.s1;
  row[x] = pixels.s0;
}
