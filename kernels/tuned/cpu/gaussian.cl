/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Blur and bloom for a CPU. The textbook kernels write a whole image between their passes; here a
 * worker walks down a strip, and keeps just the rows under the vertical window, in a ring that fits
 * its cache. So threshold, both passes and the sum cost one read and one write of the picture.
 *
 * The arithmetic is 16-bit with 6 fraction bits, which fits twice as many channels into a vector as
 * floats do, and mirrored taps are added before they are weighed. The strip's two halves go
 * together, as planes of pairs: red with blue of the left half, the same of the right half, and the
 * greens of both. Only a translucent blur needs a fourth plane, for the alphas.
 *
 * The host defines MAX_RADIUS, and NARROW_RADIUS, up to which a filter has code of its own. */

#include "pairs.cl"

#define AHEAD 2 /* rows to prefetch */
#define FRACTION (LOW_BYTES << 6)

/* `tile` is half a strip wide. */
#define ARGUMENTS                                                                                  \
  BUFFERS, int2 tile, constant uint *across, constant uint *down, int radius, int opaque,          \
      int threshold, float intensity, int onto_black, int scratch_words,                           \
      global uint *restrict scratch
#define PASSED(radius, opaque, onto_black)                                                         \
  input, input_size, output, output_size, tile, across, down, radius, opaque, threshold,           \
      intensity, onto_black, scratch_words, scratch

INLINE uint16
keep_bright (uint16 pixels, int threshold)
{
#if defined(DOT)
  const uint16 red_blue = pixels & LOW_BYTES, green = pixels >> 8 & LOW_BYTES;
  const uint16 red_blue_weights = 299 | 114 << 16, green_weight = 587;
  uint16 luminance = DOT (red_blue, red_blue_weights) + DOT (green, green_weight);
#else
  uint16 luminance =
      299 * (pixels & 0xff) + 587 * (pixels >> 8 & 0xff) + 114 * (pixels >> 16 & 0xff);
#endif

  return pixels & as_uint16 (as_int16 (luminance) > 1000 * threshold);
}

/* Stores colour × alpha as planes that are @stride words apart. */
INLINE void
unpack (uint16 left, uint16 right, global uint *to, int stride, int planes, bool opaque)
{
  uint16 values[4] = { left << 6 & FRACTION, right << 6 & FRACTION,
                       (left >> 2 & 0xff << 6) | (right << 14 & 0xff << 22), FRACTION };

  if (!opaque)
    {
      uint16 alphas = left >> 24 | (right >> 8 & 0xff0000);

      /* 257 / 2 is 2¹⁵ / 255, as nearly as 15 bits hold it. */
      alphas = alphas << 7 | (alphas >> 1 & LOW_BYTES & ~TWICE (0x80));
      values[0] = scale (values[0], (alphas & 0xffff) * 0x10001);
      values[1] = scale (values[1], (alphas >> 16) * 0x10001);
      values[2] = scale (values[2], alphas);
      values[3] = scale (values[3], alphas);
    }
  UNROLL (p, planes, STORE (to + p * stride, values[p]))
}

INLINE float16
get_level (uint16 pairs, int which)
{
  return CONVERT (float16, as_int16 (pairs >> 16 * which & 0xffff)) / 64;
}

/* The pixels of one half, from the filtered planes. */
INLINE uint16
finish_translucent (const uint16 *sums, int which)
{
  return pack_premultiplied (get_level (sums[which], 0), get_level (sums[2], which),
                             get_level (sums[which], 1), get_level (sums[3], which));
}

/* @gain is a quarter of the intensity, so the product has 4 fraction bits left to round away. The
 * rounding errors of a few taps cannot carry white past 255. */
INLINE uint16
to_levels (uint16 sums, bool is_bloom, uint gain, int radius)
{
  uint16 levels = is_bloom ? scale (scale (sums, gain), TWICE (2048)) : scale (sums, TWICE (512));

  return is_bloom || radius > NARROW_RADIUS ? limit_levels (levels) : levels;
}

INLINE uint16
pack (const uint16 *levels, int which)
{
  return levels[which] | ((which == 0 ? levels[2] << 8 : levels[2] >> 8) & 0xff00);
}

INLINE uint16
add_clamped (uint16 a, uint16 b)
{
#if defined(NATIVE) && __clang_major__ >= 15
  typedef uchar Uchar64 __attribute__ ((ext_vector_type (64)));

  return __builtin_astype (
      __builtin_elementwise_add_sat (__builtin_astype (a, Uchar64), __builtin_astype (b, Uchar64)),
      uint16);
#else
  return limit_levels ((a & LOW_BYTES) + (b & LOW_BYTES))
         | limit_levels ((a >> 8 & LOW_BYTES) + (b >> 8 & LOW_BYTES)) << 8;
#endif
}

/* Many taps mean many rounding errors, so the host scales small weights up by a bit or two, and
 * says after the last one by how many. */
INLINE uint16
shift_down (uint16 sums, uint bits)
{
  return (sums + TWICE (1 << bits >> 1)) >> bits & TWICE (0xffff >> bits);
}

/* Sums the taps of each plane. TAP (p, k) is plane p's value, k pixels from the centre. */
#define ADD_TAPS(sums, TAP, weights, k)                                                            \
  UNROLL (p, planes, sums[p] += scale (TAP (p, -(k)) + TAP (p, k), weights[k]))
#define FILTER(sums, TAP, weights)                                                                 \
  UNROLL (p, planes, sums[p] = scale (TAP (p, 0), weights[0]))                                     \
  UNROLL (k, NARROW_RADIUS, ADD_TAPS (sums, TAP, weights, k + 1))                                  \
  for (long k = NARROW_RADIUS + 1; k <= radius; k++)                                               \
    ADD_TAPS (sums, TAP, weights, k)                                                               \
  if (radius > NARROW_RADIUS)                                                                      \
    UNROLL (p, planes, sums[p] = shift_down (sums[p], weights[MAX_RADIUS + 1]))

/* A line has its planes one after the other. A row of the ring has them side by side, and `rows`
 * has the place of each row of the window. */
#define IN_LINE(p, k) LOAD (line + radius + x + (long) (p) * stride + (k))
#define IN_RING(p, k) LOAD (ring + planes * x + rows[radius + (k)] + (p) * LANES)

INLINE void
filter_tiles (bool is_bloom, int planes, ARGUMENTS)
{
  const int2 size = input_size;
  const int strips = count_parts (size.x, 2 * tile.x);
  const int window = 2 * radius + 1;
  const int stride = count_parts (tile.x + 2 * radius, LANES) * LANES;
  const uint gain = TWICE (LESSER ((int) (intensity * 8192.0f + 0.5f), 32767));
  global uint *line = scratch + get_global_id (0) * scratch_words;
  global uint *ring = line + planes * stride;
  long places[2 * (2 * MAX_RADIUS + 1)];

  for (int i = 0; i < window; i++)
    places[i] = places[window + i] = i * planes * tile.x;

  FOR_OWN_TASKS (task, strips * count_parts (size.y, tile.y))
    {
      const int left = task % strips * 2 * tile.x;
      const int top = task / strips * tile.y;

      for (int y = top - radius; y < LESSER (top + tile.y, size.y) + radius; y++)
        {
          global const uint *row = input + LESSER (GREATER (y, 0), size.y - 1) * size.x;
          const int start = (y - radius) * size.x;
          const long *rows = places + (y - top + radius + 1) % window;
          const long newest = rows[window - 1];

          for (int x = 0; x < stride; x += LANES)
            {
              uint16 a = load_pixels (row, left - radius + x, size.x);
              uint16 b = load_pixels (row, left - radius + x + tile.x, size.x);

              unpack (is_bloom ? keep_bright (a, threshold) : a,
                      is_bloom ? keep_bright (b, threshold) : b, line + x, stride, planes, opaque);
            }

          for (long x = 0; x < tile.x; x += LANES)
            {
              uint16 sums[4];

              PREFETCH (row + AHEAD * size.x + left + 2 * x);
              PREFETCH (row + AHEAD * size.x + left + 2 * x + LANES);
              prefetch_output (output, size, left + 2 * x, y - radius + 1);
              prefetch_output (output, size, left + 2 * x + LANES, y - radius + 1);
              FILTER (sums, IN_LINE, across)
              UNROLL (p, planes, STORE (ring + newest + planes * x + p * LANES, sums[p]))
            }

          for (long x = 0; y >= top + radius && x < tile.x; x += LANES)
            {
              uint16 sums[4], levels[3];

              FILTER (sums, IN_RING, down)
              UNROLL (p, 3, levels[p] = to_levels (sums[p], is_bloom, gain, radius))
              UNROLL (which, 2, {
                const int at = left + which * tile.x + x;
                uint16 pixels
                    = planes == 4 ? finish_translucent (sums, which) : pack (levels, which);

                if (is_bloom && !onto_black)
                  pixels = add_clamped (pixels, load_pixels (input + start, at, size.x));
                else if (planes == 3)
                  pixels |= OPAQUE;
                put_pixels (output, size, at, y - radius, pixels);
              })
            }
        }
    }
}

/* The usual case gets code of its own, with its loops unrolled. */
kernel void
blur_fused (ARGUMENTS)
{
  if (radius == NARROW_RADIUS && opaque)
    filter_tiles (false, 3, PASSED (NARROW_RADIUS, true, false));
  else if (opaque)
    filter_tiles (false, 3, PASSED (radius, true, false));
  else
    filter_tiles (false, 4, PASSED (radius, false, false));
}

kernel void
bloom_fused (ARGUMENTS)
{
  if (radius == NARROW_RADIUS && opaque && !onto_black)
    filter_tiles (true, 3, PASSED (NARROW_RADIUS, true, false));
  else
    filter_tiles (true, 3, PASSED (radius, opaque, onto_black));
}
