/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Blur and bloom for a CPU. The textbook kernels write a whole image between their passes; here a
 * worker walks down a strip, and keeps just the rows under the vertical window, in a ring that fits
 * its cache. So threshold, both passes and the sum cost one read and one write of the picture. The
 * arithmetic is 16-bit, which fits twice as many channels into a vector as floats do, and mirrored
 * taps are added before they are weighed. */

#include "pairs.cl"

#define NARROW_RADIUS 3

#define ARGUMENTS                                                                                  \
  BUFFERS, int2 tile, constant uint *across, constant uint *down, int radius, int opaque,          \
      int threshold, float intensity, int onto_black, int scratch_words,                           \
      global uint *restrict scratch
#define PASSED(radius, opaque)                                                                     \
  input, input_size, output, output_size, tile, across, down, radius, opaque, threshold,           \
      intensity, onto_black, scratch_words, scratch

/* What goes into the filter: colour × alpha, and for a bloom only where it is bright. */
INLINE Pairs
prepare (uint16 pixels, bool is_bloom, bool opaque, int threshold)
{
  uint16 alpha = pixels >> 24;
  Pairs pairs;

  if (is_bloom)
    {
      uint16 luminance = 299 * (pixels & 0xff) + 587 * (pixels >> 8 & 0xff)
                         + 114 * (pixels >> 16 & 0xff);

      pixels = as_int16 (luminance) > 1000 * threshold ? pixels & ~OPAQUE : (uint16) (0);
    }
  if (opaque)
    return unpack_pairs (pixels);

  /* 257 / 2 is 2¹⁵ / 255, as nearly as 15 bits hold it. */
  alpha = (alpha << 7 | alpha >> 1) * 0x10001u;
  pairs = unpack_pairs (is_bloom ? pixels : pixels | OPAQUE);
  return (Pairs){ scale (pairs.rb, alpha), scale (pairs.ga, alpha) };
}

INLINE uint16
finish_blur (Pairs sum, bool opaque)
{
  if (opaque)
    return round_pairs (sum) | OPAQUE;
  return pack_premultiplied (CONVERT (float16, as_int16 (sum.rb & 0xffff)) / 64,
                             CONVERT (float16, as_int16 (sum.ga & 0xffff)) / 64,
                             CONVERT (float16, as_int16 (sum.rb >> 16)) / 64,
                             CONVERT (float16, as_int16 (sum.ga >> 16)) / 64);
}

/* @gain is a quarter of the intensity, so the product has 4 fraction bits left to round away. */
INLINE uint16
finish_bloom (Pairs glow, uint16 base, uint gain)
{
  return pack_pairs ((base & LOW_BYTES) + scale (scale (glow.rb, gain), TWICE (2048)),
                     (base >> 8 & LOW_BYTES) + scale (scale (glow.ga, gain), TWICE (2048)));
}

INLINE uint16
filter_across (global const uint *centre, constant uint *weights, int radius)
{
  uint16 sum = scale (LOAD (centre), weights[0]);

  for (int k = 1; k <= radius; k++)
    sum += scale (LOAD (centre - k) + LOAD (centre + k), weights[k]);
  return sum;
}

/* The ring's rows are @stride words apart, and the window's middle one starts at @middle. */
INLINE Pairs
filter_down (global const uint *ring, int middle, int stride, constant uint *weights, int radius)
{
  const int end = (2 * radius + 1) * stride;
  Pairs sum = { scale (LOAD (ring + middle), weights[0]),
                scale (LOAD (ring + middle + LANES), weights[0]) };

  for (int k = 1, above = middle, below = middle; k <= radius; k++)
    {
      above = (above == 0 ? end : above) - stride;
      below = below + stride == end ? 0 : below + stride;
      sum.rb += scale (LOAD (ring + above) + LOAD (ring + below), weights[k]);
      sum.ga += scale (LOAD (ring + above + LANES) + LOAD (ring + below + LANES), weights[k]);
    }
  return sum;
}

INLINE void
filter_tiles (bool is_bloom, ARGUMENTS)
{
  const int2 size = input_size;
  const int strips = count_parts (size.x, tile.x);
  const int rows = 2 * radius + 1;
  const int stride = 2 * tile.x;
  const int line_words = count_parts (tile.x + 2 * radius, LANES) * LANES;
  const uint gain = TWICE (LESSER ((int) (intensity * 8192.0f + 0.5f), 32767));
  global uint *line = scratch + get_global_id (0) * scratch_words;
  global uint *ring = line + 2 * line_words;

  FOR_OWN_TASKS (task, strips * count_parts (size.y, tile.y))
    {
      const int left = task % strips * tile.x;
      const int top = task / strips * tile.y;
      const int width = LESSER (tile.x, size.x - left);
      const int bottom = LESSER (top + tile.y, size.y);

      for (int y = top - radius; y < bottom + radius; y++)
        {
          global const uint *row = input + LESSER (GREATER (y, 0), size.y - 1) * size.x;
          const int newest = (y - top + radius) % rows * stride;
          const int middle = (y - top + rows) % rows * stride;
          const int start = (y - radius) * size.x;

          for (int x = 0; x < count_parts (width, LANES) * LANES + 2 * radius; x += LANES)
            {
              Pairs pairs = prepare (load_pixels (row, left - radius + x, size.x), is_bloom, opaque,
                                     threshold);

              STORE (line + x, pairs.rb);
              STORE (line + line_words + x, pairs.ga);
            }

          for (int x = 0; x < width; x += LANES)
            {
              global uint *column = ring + 2 * x;
              uint16 result;
              Pairs sum;

              PREFETCH (row + 2 * size.x + left + x);
              STORE (column + newest, filter_across (line + radius + x, across, radius));
              STORE (column + newest + LANES,
                     filter_across (line + line_words + radius + x, across, radius));
              if (y < top + radius)
                continue;

              sum = filter_down (column, middle, stride, down, radius);
              if (is_bloom)
                result = finish_bloom (
                    sum, onto_black ? (uint16) (OPAQUE) : load_pixels (input + start, left + x, size.x),
                    gain);
              else
                result = finish_blur (sum, opaque);
              store_pixels (output + start, left + x, size.x, result);
            }
        }
    }
}

/* The usual case gets code of its own, with its loops unrolled. */
kernel void
blur_fused (ARGUMENTS)
{
  if (radius == NARROW_RADIUS && opaque)
    filter_tiles (false, PASSED (NARROW_RADIUS, true));
  else
    filter_tiles (false, PASSED (radius, opaque));
}

kernel void
bloom_fused (ARGUMENTS)
{
  if (radius == NARROW_RADIUS && opaque)
    filter_tiles (true, PASSED (NARROW_RADIUS, true));
  else
    filter_tiles (true, PASSED (radius, opaque));
}
