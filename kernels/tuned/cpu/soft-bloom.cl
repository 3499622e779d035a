/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Soft bloom for a CPU. The 1024-texel grid is never made: the host folds it into tables that go
 * straight from the picture to level 1, and back. Filters are separable, and polynomials stand in
 * for pow() and exp(); together they are within a tenth of a level. */

#include "resample.cl"

#define STRIP 256
#define BAND 128
#define RING_ROWS 4

#if defined(NATIVE) && defined(__AVX512F__)
#define SQUARE_ROOT(x) __builtin_ia32_sqrtps512 (x, 4)
#else
#define SQUARE_ROOT(x) native_sqrt (x)
#endif

/* From an sRGB level to light. */
INLINE float16
decode (float16 level)
{
  float16 v = level * (1.0f / 255.0f);

  return v <= 0.04045f ? v * (1.0f / 12.92f)
                       : (((-0.11679174f * v + 0.52651327f) * v + 0.5603705f) * v + 0.028404455f) * v
                             + 0.0010462576f;
}

/* And back. The curve is nearly straight in the square root of the light. */
INLINE float16
encode (float16 light)
{
  float16 s = SQUARE_ROOT (light);
  float16 high = ((-241.62785f * s + 871.68085f) * s - 1275.7135f) * s + 994.05322f;

  return light <= 0.0031308f ? light * (255.0f * 12.92f)
                             : ((high * s - 484.35448f) * s + 401.69289f) * s - 10.769116f;
}

/* 1 − exp(−x) for x in 0..8: that of x / 8, doubled three times. */
INLINE float16
saturate (float16 x)
{
  float16 share = ((0.00022819051f * x - 0.0075459289f) * x + 0.12488915f) * x;

  share *= 2.0f - share;
  share *= 2.0f - share;
  return share * (2.0f - share);
}

/* How much of a pixel's light is bright, from its largest channel and its alpha, in levels. */
INLINE float16
get_share (float16 peak, float16 alpha, float2 ramp)
{
  float16 u = ramp.y * (1.0f / 255.0f) * peak + ramp.x;

  u = GREATER (u, (float16) (0.0f));
  u = LESSER (u, (float16) (1.0f));
  return u * u * (3.0f / 255.0f - 2.0f / 255.0f * u) * alpha;
}

INLINE float16
find_bright_quad (float16 quad, float2 ramp)
{
  float16 peak = GREATER (quad, quad.s120356479A8BDECF);

  peak = GREATER (peak, quad.s20136457A89BECDF);
  return ALPHA_LANES ? (float16) (1.0f)
                     : decode (quad) * get_share (peak, quad.s33337777BBBBFFFF, ramp);
}

#define FIND_BRIGHT(quad) find_bright_quad (quad, ramp)

kernel void
soft_bloom_collect (global const uint *restrict input,
                    int2 input_size,
                    global float16 *restrict output,
                    int2 output_size,
                    TAPS,
                    float2 ramp,
                    global float16 *scratch)
{
  global float16 *mixed = get_mixed_row (scratch, input_size.x);

  FOR_OWN_TASKS (y, output_size.y)
    {
      global const float *entry = get_entry (down, down_width, y);

      MIX_ROWS (mixed, entry, down_width, input, input_size.x, FIND_BRIGHT)
      for (int x = 0; x < output_size.x; x += 4)
        output[(y * output_size.x + x) / 4]
            = gather_quad (mixed, across, across_width, x, output_size.x);
    }
}

/* Halves or doubles a level: weights.x of that, and weights.y of a level of the new size. */
kernel void
soft_bloom_spread (global const float4 *input,
                   int2 input_size,
                   global float4 *restrict output,
                   int2 output_size,
                   TAPS,
                   global const float4 *level,
                   float2 weights,
                   global float16 *scratch)
{
  global float16 *mixed = get_mixed_row (scratch, input_size.x);

  FOR_OWN_TASKS (y, output_size.y)
    {
      global const float *entry = get_entry (down, down_width, y);

      for (int x = 0; x < input_size.x; x++)
        {
          float4 sum = 0.0f;

          for (int k = 0; k < down_width; k++)
            sum += entry[1 + k] * input[((int) entry[0] + k) * input_size.x + x];
          ((global float4 *) mixed)[x] = weights.x * sum;
        }
      for (int x = 0; x < output_size.x; x += 4)
        {
          float16 quad = gather_quad (mixed, across, across_width, x, output_size.x);
          float4 texels[4] = { quad.s0123, quad.s4567, quad.s89AB, quad.sCDEF };

#pragma unroll
          for (int i = 0; i < 4; i++)
            if (x + i < output_size.x)
              output[y * output_size.x + x + i]
                  = texels[i] + weights.y * level[y * output_size.x + x + i];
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
        uint16 pixels = load_pixels (input + y * width, x, width);
        float16 red = get_channel (pixels, 0), green = get_channel (pixels, 1);
        float16 blue = get_channel (pixels, 2), peak = GREATER (red, green);
        float16 share = get_share (GREATER (peak, blue), get_channel (pixels, 3), ramp);

        store_pixels (output + y * width, x, width,
                      pack_channels (encode (share * decode (red)), encode (share * decode (green)),
                                     encode (share * decode (blue)), OPAQUE));
      }
}

/* Widens a row of the level to a strip's pixels, one vector for each channel of every 16. */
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

/* Where there is no glow, the level stays exactly what it was. */
INLINE float16
light_up (float16 level, float16 glow, float16 dither)
{
  float16 light = decode (level);

  return glow > 1e-7f ? encode (light + (1.0f - light) * saturate (glow)) + dither : level;
}

kernel void
soft_bloom_finish (BUFFERS,
                   TAPS,
                   global const float16 *level,
                   int level_width,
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
      int widened = 0;

      for (int y = task / strips * BAND; y < LESSER ((task / strips + 1) * BAND, size.y); y++)
        {
          global const float *entry = get_entry (down, down_width, y);
          const int first = entry[0];
          const float16 dither = dithers[y % 4].s0123012301230123;

          for (widened = GREATER (widened, first); widened < first + down_width; widened++)
            widen (ring + widened % RING_ROWS * STRIP / 4, level + widened * level_width / 4,
                   across, across_width, left, size.x);

          for (int x = left; x < LESSER (left + STRIP, size.x); x += LANES)
            {
              uint16 pixels = load_pixels (input + y * size.x, x, size.x);
              float16 red = 0.0f, green = 0.0f, blue = 0.0f, coverage = 0.0f;

              PREFETCH (input + (y + 2) * size.x + x);
              for (int k = 0; k < down_width; k++)
                {
                  global const float16 *texels
                      = ring + ((first + k) % RING_ROWS * STRIP + x - left) / 4;

                  red += entry[1 + k] * texels[0];
                  green += entry[1 + k] * texels[1];
                  blue += entry[1 + k] * texels[2];
                  coverage += entry[1 + k] * texels[3];
                }

              float16 gain = (glow_alone ? 1.0f : strength) / coverage;

              if (glow_alone)
                pixels = pack_channels (encode (gain * red), encode (gain * green),
                                        encode (gain * blue), OPAQUE);
              else
                pixels = pack_channels (light_up (get_channel (pixels, 0), gain * red, dither),
                                        light_up (get_channel (pixels, 1), gain * green, dither),
                                        light_up (get_channel (pixels, 2), gain * blue, dither),
                                        pixels & OPAQUE);
              store_pixels (output + y * size.x, x, size.x, pixels);
            }
        }
    }
}
