/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Sharpen for a CPU, in one pass over memory. A worker walks down a tile, and keeps the last rows
 * of the blur across in a ring that fits a cache. The channels are never parted: a vector is a quad
 * of four whole pixels, and a tap is one more load, a pixel further on. Bytes are worked on in
 * levels, and floats as they are. */

#include "quads.cl"

#define QUADS (LANES / 4)

typedef struct
{
  global const uint *pixels;
  int width;
  bool has_floats, is_opaque;
} Source;

/* Pixels x … x + 3 of row y; beyond its ends, the border repeats. */
INLINE float16
load_quad (Source source, int x, int y)
{
  global const uint *bytes = source.pixels + y * source.width;

#define PIXEL(i) bytes[LESSER (GREATER (x + i, 0), source.width - 1)]
  if (source.has_floats)
    return load_deep ((global const float4 *) source.pixels + y * source.width, x, source.width);
  if (USUALLY (x >= 0 && x + 4 <= source.width))
    return widen_quad (LOAD_BYTES (bytes + x));
  return widen_quad (as_uchar16 ((uint4) (PIXEL (0), PIXEL (1), PIXEL (2), PIXEL (3))));
}

/* Fills @line with colour × alpha of @count quads, from (x, y) on. The next row is sent for. */
INLINE void
load_line (Source source, int x, int y, global float16 *line, int count)
{
  const int words = source.has_floats ? 4 : 1;
  global const uint *below = source.pixels + words * ((long) (y + 1) * source.width + x);

  for (int i = 0; i < count; i++)
    {
      const float16 quad = load_quad (source, x + 4 * i, y);

      PREFETCH (below + 4 * words * i);
      line[i] = source.is_opaque ? quad : premultiply_quad (quad, 1.0f);
    }
}

/* @weights run from the centre out. */
INLINE void
blur_across (global const float4 *line,
             global float16 *row,
             int count,
             global const float *weights,
             int radius)
{
  for (int i = 0; i < count; i += QUADS)
    {
      global const float4 *centre = line + radius + 4 * i;
      float16 sums[QUADS];

      UNROLL (q, QUADS, sums[q] = weights[0] * LOAD_QUAD (centre + 4 * q))
      for (int k = 1; k <= radius; k++)
        UNROLL (q, QUADS,
                sums[q] += weights[k]
                           * (LOAD_QUAD (centre + 4 * q - k) + LOAD_QUAD (centre + 4 * q + k)))
      UNROLL (q, QUADS, row[i + q] = sums[q])
    }
}

/* The ring's rows have @count quads each, and @middle is the one of the output's row. */
INLINE void
blur_down (global const float16 *ring,
           int count,
           int middle,
           global const float *weights,
           int radius,
           float16 *sums)
{
  int above = middle, below = middle;

  UNROLL (q, QUADS, sums[q] = weights[0] * ring[middle * count + q])
  for (int k = 1; k <= radius; k++)
    {
      above = above > 0 ? above - 1 : 2 * radius;
      below = below < 2 * radius ? below + 1 : 0;
      UNROLL (q, QUADS, sums[q] += weights[k] * (ring[above * count + q] + ring[below * count + q]))
    }
}

INLINE float16
sharpen_quad (float16 quad, float16 blurred, bool is_opaque, float amount, float least)
{
  if (!is_opaque)
    blurred = LESSER (ALPHAS (quad), ALPHAS (blurred)) > 0.0f ? blurred / ALPHAS (blurred) : quad;

  const float16 gap = quad - blurred;

  return (ALPHA_LANES | (GREATER (gap, -gap) < least)) ? quad : quad + amount * gap;
}

INLINE uint16
keep_finite (float16 quad)
{
  quad = LESSER (quad, (float16) (FLT_MAX));
  return as_uint16 (GREATER (quad, (float16) (-FLT_MAX)));
}

/* @least is on the input's scale, and @scale leads from that to the output's. */
kernel void
sharpen_tiles (BUFFERS,
               int has_floats,
               int is_opaque,
               int rounds,
               float scale,
               int2 tile,
               global const float *weights,
               int radius,
               float amount,
               float least,
               global const float4 *dither,
               global float16 *scratch)
{
  const int2 size = input_size;
  const float16 zero = 0.0f;
  const Source source = { input, size.x, has_floats, is_opaque };
  const int strips = count_parts (size.x, tile.x), rows = 2 * radius + 1;
  const int margins = count_parts (2 * radius, 4);
  global float16 *ring = scratch + get_global_id (0) * ((rows + 1) * tile.x / 4 + margins);
  global float16 *line = ring + rows * tile.x / 4;

  FOR_OWN_TASKS (task, strips * count_parts (size.y, tile.y))
    {
      const int left = task % strips * tile.x, top = task / strips * tile.y;
      const int count = QUADS * count_parts (LESSER (tile.x, size.x - left), LANES);

      for (int n = 0; n < LESSER (tile.y, size.y - top) + 2 * radius; n++)
        {
          const int y = top + n - 2 * radius, middle = (n + radius + 1) % rows;

          load_line (source, left - radius, clamp (y + radius, 0, size.y - 1), line,
                     count + margins);
          blur_across ((global const float4 *) line, ring + n % rows * count, count, weights,
                       radius);
          for (int i = 0; y >= top && i < count; i += QUADS)
            {
              const int x = left + 4 * i;
              float16 quads[QUADS];

              blur_down (ring + i, count, middle, weights, radius, quads);
              UNROLL (q, QUADS,
                      quads[q] = scale * sharpen_quad (load_quad (source, x + 4 * q, y), quads[q],
                                                       is_opaque, amount, least))
              if (rounds)
                {
                  UNROLL (q, QUADS,
                          quads[q] += ALPHA_LANES ? zero : dither[y % 4].s0000111122223333)
                  prefetch_output (output, size, x, y + 1);
                  put_pixels (output, size, x, y,
                              (uint16) (round_quad (quads[0]), round_quad (quads[1]),
                                        round_quad (quads[2]), round_quad (quads[3])));
                }
              else
                UNROLL (q, QUADS,
                        put_pixels (output, (int2) (4 * size.x, size.y), 4 * x + LANES * q, y,
                                    keep_finite (quads[q])))
            }
        }
    }
}
