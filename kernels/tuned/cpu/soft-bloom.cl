/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Soft bloom for a CPU. The 1024-texel grid is never made whole: the host folds it into tables that
 * go from the picture to octave 1, and back. Filters are separable, and polynomials stand in
 * for pow() and exp(); together they are within a tenth of a level.
 *
 * The host defines the last kernel's tile, STRIP × BAND pixels, and the RING_ROWS that it keeps. */

#include "resample.cl"

#if defined(NATIVE) && defined(__AVX512F__)
#define SQUARE_ROOT(x) __builtin_ia32_sqrtps512 (x, 4)
#elif defined(NATIVE) && defined(__AVX__)
#define SQUARE_ROOT(x)                                                                             \
  (float16) (__builtin_ia32_sqrtps256 ((x).lo), __builtin_ia32_sqrtps256 ((x).hi))
#else
#define SQUARE_ROOT(x) native_sqrt (x)
#endif

/* From an sRGB level to light. */
INLINE float16
decode (float16 level)
{
  float16 high = (-2.7621764e-11f * level + 3.1753294e-8f) * level + 8.6177701e-6f;

  return level < 10.5f ? level * (1.0f / 255.0f / 12.92f)
                       : (high * level + 0.00011139002f) * level + 0.0010462576f;
}

/* And back, to just under 255 at most. The curve is nearly straight in the root of the light. */
INLINE float16
encode (float16 light)
{
  float16 s = SQUARE_ROOT (light);
  float16 high = (131.8f * s - 413.99958f) * s + 518.02245f;

  return light <= 0.0031308f ? light * (255.0f * 12.92f)
                             : ((high * s - 357.68719f) * s + 387.076f) * s - 10.227901f;
}

/* exp(−x) for x in 0..8: that of x / 8, squared three times. */
INLINE float16
fade (float16 x)
{
  float16 rest = ((-0.00022819051f * x + 0.0075459289f) * x - 0.12488915f) * x + 1.0f;

  rest *= rest;
  rest *= rest;
  return rest * rest;
}

INLINE float16
get_peak (uint16 pixels)
{
  uint16 red = pixels & 0xff, green = pixels >> 8 & 0xff, blue = pixels >> 16 & 0xff;
  uint16 peak = GREATER (red, green);

  return CONVERT (float16, as_int16 (GREATER (peak, blue)));
}

/* Adds @weight times the bright light of each channel. Most of a photo has none. */
INLINE void
add_bright (float16 *sums, uint16 pixels, float2 ramp, float weight)
{
  float16 u = ramp.y * (1.0f / 255.0f) * get_peak (pixels) + ramp.x;
  int8 signs = as_int8 (u.lo) & as_int8 (u.hi);
  ulong2 folded = as_ulong2 (signs.lo & signs.hi);

  if ((~(folded.x & folded.y) & 0x8000000080000000) == 0)
    return;
  u = GREATER (u, (float16) (0.0f));
  u = LESSER (u, (float16) (1.0f));
  u = u * u * (3.0f - 2.0f * u) * (get_channel (pixels, 3) * (weight / 255.0f));
  UNROLL (c, 3, sums[c] += u * decode (get_channel (pixels, c)))
}

/* Sixteen texels, from a vector for each channel to four with the channels side by side. */
INLINE void
interleave (global float16 *to, float16 r, float16 g, float16 b, float16 a)
{
#define TEXEL(i) r.s##i, g.s##i, b.s##i, a.s##i
  to[0] = (float16) (TEXEL (0), TEXEL (1), TEXEL (2), TEXEL (3));
  to[1] = (float16) (TEXEL (4), TEXEL (5), TEXEL (6), TEXEL (7));
  to[2] = (float16) (TEXEL (8), TEXEL (9), TEXEL (A), TEXEL (B));
  to[3] = (float16) (TEXEL (C), TEXEL (D), TEXEL (E), TEXEL (F));
}

kernel void
soft_bloom_collect (global const uint *restrict input,
                    int2 input_size,
                    global float16 *restrict output,
                    int2 output_size,
                    TAPS,
                    float2 ramp,
                    global float16 *scratch)
{
  const int width = input_size.x;
  global float16 *mixed = get_mixed_row (scratch, width);

  FOR_OWN_TASKS (y, output_size.y)
    {
      global const float *entry = get_entry (down, down_width, y);
      float coverage = 0.0f;

      for (int k = 1; k <= down_width; k++)
        coverage += entry[k];
      for (int x = 0; x < width; x += LANES)
        {
          global const uint *row = input + (int) entry[0] * width;
          float16 sums[3] = { 0.0f, 0.0f, 0.0f };

          for (int k = 1; k <= down_width; k++, row += width)
            if (entry[k] > 0.0f)
              add_bright (sums, load_pixels (row, x, width), ramp, entry[k]);
          interleave (mixed + x / 4, sums[0], sums[1], sums[2], coverage);
        }
      for (int x = 0; x < output_size.x; x += 4)
        output[(y * output_size.x + x) / 4] =
            gather_quad (mixed, across, across_width, x, output_size.x);
    }
}

/* Halves or doubles an octave: weights.x of that, and weights.y of an octave of the new size. */
kernel void
soft_bloom_spread (global const float4 *input,
                   int2 input_size,
                   global float4 *restrict output,
                   int2 output_size,
                   TAPS,
                   global const float4 *octave,
                   float2 weights,
                   global float16 *scratch)
{
  global float16 *mixed = get_mixed_row (scratch, input_size.x);

  FOR_OWN_TASKS (y, output_size.y)
    {
      global const float *entry = get_entry (down, down_width, y);
      global const float4 *rows = input + (int) entry[0] * input_size.x;

      /* Only the last octave can be a single texel wide. */
      for (int x = 0; x < input_size.x; x += 2)
        {
          const int next = LESSER (x + 1, input_size.x - 1);
          float8 sum = 0.0f;

          for (int k = 0; k < down_width; k++)
            sum +=
                entry[1 + k] * (float8) (rows[k * input_size.x + x], rows[k * input_size.x + next]);
          ((global float8 *) mixed)[x / 2] = weights.x * sum;
        }
      for (int x = 0; x < output_size.x; x += 4)
        {
          float16 quad = gather_quad (mixed, across, across_width, x, output_size.x);
          float4 texels[4] = { quad.s0123, quad.s4567, quad.s89AB, quad.sCDEF };

          UNROLL (i, 4,
                  if (x + i < output_size.x) output[y * output_size.x + x + i] =
                      texels[i] + weights.y * octave[y * output_size.x + x + i])
        }
    }
}

kernel void
soft_bloom_show_bright (BUFFERS, float2 ramp)
{
  const int width = input_size.x;

  FOR_OWN_TASKS (y, input_size.y)
    for (int x = 0; x < width; x += LANES)
      {
        float16 light[3] = { 0.0f, 0.0f, 0.0f };

        add_bright (light, load_pixels (input + y * width, x, width), ramp, 1.0f);
        put_pixels (
            output, output_size, x, y,
            pack_channels (encode (light[0]), encode (light[1]), encode (light[2]), OPAQUE));
      }
}

/* Widens a row of the octave to a strip's pixels, one vector for each channel of every 16. */
INLINE void
widen (global float16 *to,
       global const float16 *texels,
       global const float *across,
       int across_width,
       int left,
       int width)
{
  for (int x = left; x < LESSER (left + STRIP, width); x += LANES, to += 4)
    {
      float16 a = gather_quad (texels, across, across_width, x, width);
      float16 b = gather_quad (texels, across, across_width, x + 4, width);
      float16 c = gather_quad (texels, across, across_width, x + 8, width);
      float16 d = gather_quad (texels, across, across_width, x + 12, width);

      to[0] = (float16) (a.s048C, b.s048C, c.s048C, d.s048C);
      to[1] = (float16) (a.s159D, b.s159D, c.s159D, d.s159D);
      to[2] = (float16) (a.s26AE, b.s26AE, c.s26AE, d.s26AE);
      to[3] = (float16) (a.s37BF, b.s37BF, c.s37BF, d.s37BF);
    }
}

kernel void
soft_bloom_finish (BUFFERS,
                   TAPS,
                   global const float16 *octave,
                   int octave_width,
                   float strength,
                   constant float4 *dithers,
                   int glow_alone,
                   global float16 *scratch)
{
  const int2 size = input_size;
  const int strips = count_parts (size.x, STRIP);
  global float16 *ring = scratch + get_global_id (0) * RING_ROWS * STRIP / 4;

  FOR_OWN_TASKS (task, strips * count_parts (size.y, BAND))
    {
      const int left = task % strips * STRIP;
      const int runs = count_parts (LESSER (STRIP, size.x - left), LANES);
      float16 lights[STRIP / LANES][3];
      uint16 glowing[STRIP / LANES];
      int widened = 0;

      for (int y = task / strips * BAND; y < LESSER ((task / strips + 1) * BAND, size.y); y++)
        {
          global const float *entry = get_entry (down, down_width, y);
          const int first = entry[0];
          const float16 rounding = dithers[y % 4].s0123012301230123 + 0.5f;

          for (widened = GREATER (widened, first); widened < first + down_width; widened++)
            widen (ring + widened % RING_ROWS * STRIP / 4, octave + widened * octave_width / 4,
                   across, across_width, left, size.x);

          global const float16 *rows[RING_ROWS];
          float weights[RING_ROWS];

          UNROLL (k, RING_ROWS,
                  rows[k] = ring + (first + LESSER (k, down_width - 1)) % RING_ROWS * STRIP / 4;
                  weights[k] = k < down_width ? entry[1 + k] : 0.0f)

          /* Three short loops keep more in flight than one long chain would. */
          for (int i = 0; i < runs; i++)
            {
              float16 sums[4] = { 0.0f, 0.0f, 0.0f, 0.0f };

              UNROLL (k, RING_ROWS, UNROLL (c, 4, sums[c] += weights[k] * rows[k][4 * i + c]))
              sums[3] = (glow_alone ? 1.0f : strength) / sums[3];
              UNROLL (c, 3, lights[i][c] = sums[c] * sums[3])
              glowing[i] = as_uint16 ((sums[0] + sums[1] + sums[2]) * sums[3] > 1e-6f);
            }
          for (int i = 0; i < runs && !glow_alone; i++)
            {
              const uint16 pixels = load_pixels (input + y * size.x, left + i * LANES, size.x);

              PREFETCH (input + (y + 2) * size.x + left + i * LANES);
              prefetch_output (output, size, left + i * LANES, y + 1);
              UNROLL (c, 3,
                      lights[i][c] =
                          1.0f - (1.0f - decode (get_channel (pixels, c))) * fade (lights[i][c]))
            }
          for (int i = 0; i < runs; i++)
            {
              const uint16 pixels = load_pixels (input + y * size.x, left + i * LANES, size.x);
              uint16 result = glow_alone ? OPAQUE : pixels & OPAQUE;

              UNROLL (c, 3,
                      result |= as_uint16 (CONVERT (int16, encode (lights[i][c]) + rounding))
                                << 8 * c)
              /* Where there is no glow, a pixel stays exactly what it was. */
              if (!glow_alone)
                result = (result & glowing[i]) | (pixels & ~glowing[i]);
              put_pixels (output, output_size, left + i * LANES, y, result);
            }
        }
    }
}
