/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Blur and bloom for a CPU, on a deep picture. As in gaussian.cl, a worker walks down a strip and
 * keeps the rows under the vertical window in a ring, so the picture is read once and written once.
 * Floats need no unpacking: a neighbour is the same vector, loaded one pixel further on.
 *
 * The host defines MAX_RADIUS. */

#include "quads.cl"

#define AHEAD 2 /* rows to prefetch */

/* The weights run from the centre out. */
#define ARGUMENTS                                                                                  \
  DEEP_BUFFERS, int2 tile, constant float *across, int across_radius, constant float *down,        \
      int down_radius, int opaque, float limit, float intensity, int onto_black,                   \
      int scratch_pixels, global float4 *restrict scratch
#define PASSED                                                                                     \
  input, input_size, output, output_size, tile, across, across_radius, down, down_radius, opaque,  \
      limit, intensity, onto_black, scratch_pixels, scratch

INLINE float16
keep_bright (float16 quad, float limit)
{
  const float4 weights = 255.0f * (float4) (299, 587, 114, 0);

  return add_channels (quad * FOUR_TIMES (weights)) > limit ? quad : (float16) (0.0f);
}

/* The glow lifts a channel up to white at most, and leaves one that is brighter as it is. */
INLINE float16
add_glow (float16 base, float16 glow)
{
  const float16 sum = LESSER (base + glow, (float16) (1.0f));

  return ALPHA_LANES ? base : GREATER (base, sum);
}

/* Filters 16 pixels. TAP (k) is the address of the first one's neighbour k, for -radius …
 * radius. */
#define FILTER(sums, TAP, weights, radius)                                                         \
  UNROLL (i, 4, sums[i] = weights[0] * LOAD_QUAD (TAP (0) + 4 * i))                                \
  for (int k = 1; k <= radius; k++)                                                                \
    UNROLL (i, 4,                                                                                  \
            sums[i] += weights[k] * (LOAD_QUAD (TAP (-k) + 4 * i) + LOAD_QUAD (TAP (k) + 4 * i)))

#define IN_LINE(k) (line + across_radius + x + (k))
#define IN_RING(k) (ring + x + rows[down_radius + (k)])

INLINE void
filter_tiles (bool is_bloom, ARGUMENTS)
{
  const int2 size = input_size;
  const int strips = count_parts (size.x, tile.x);
  const int window = 2 * down_radius + 1;
  global float4 *ring = scratch + get_global_id (0) * scratch_pixels;
  global float4 *line = ring + window * (tile.x + 4);
  int places[2 * (2 * MAX_RADIUS + 1)];

  for (int i = 0; i < window; i++)
    places[i] = places[window + i] = i * (tile.x + 4);

  FOR_OWN_TASKS (task, strips * count_parts (size.y, tile.y))
    {
      const int left = task % strips * tile.x;
      const int top = task / strips * tile.y;

      for (int y = top - down_radius; y < LESSER (top + tile.y, size.y) + down_radius; y++)
        {
          global const float4 *row = input + LESSER (GREATER (y, 0), size.y - 1) * size.x;
          const int *rows = places + (y - top + down_radius + 1) % window;
          const int done = y - down_radius;

          for (int x = 0; x < tile.x + 2 * across_radius; x += 4)
            {
              float16 quad = load_deep (row, left - across_radius + x, size.x);

              quad = is_bloom ? keep_bright (quad, limit) : quad;
              STORE_QUAD (line + x, opaque ? quad : premultiply_quad (quad, 1.0f));
            }

          for (int x = 0; x < tile.x; x += LANES)
            {
              float16 sums[4];

              UNROLL (i, 4,
                      PREFETCH ((global const uint *) (row + AHEAD * size.x + left + x + 4 * i)))
              FILTER (sums, IN_LINE, across, across_radius)
              UNROLL (i, 4, STORE_QUAD (IN_RING (down_radius) + 4 * i, sums[i]))
              if (done < top)
                continue;

              FILTER (sums, IN_RING, down, down_radius)
              UNROLL (i, 4, {
                const int at = left + x + 4 * i;

                put_deep (output, size, at, done,
                          is_bloom && !onto_black
                              ? add_glow (load_deep (input + done * size.x, at, size.x),
                                          intensity * sums[i])
                              : unpremultiply_deep (sums[i], is_bloom || opaque));
              })
            }
        }
    }
}

kernel void
blur_deep (ARGUMENTS)
{
  filter_tiles (false, PASSED);
}

kernel void
bloom_deep (ARGUMENTS)
{
  filter_tiles (true, PASSED);
}
