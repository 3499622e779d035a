/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Resize for a CPU. The textbook kernels work their footprints out for every pixel; here the host
 * does that once for each column and each row, and the two axes are filtered one after the other.
 * Floats serve the wide footprints that resize-narrow.cl cannot. */

#include "resample.cl"

#define ALPHA_LANES ((LANE_NUMBERS & 3) == 3)

INLINE float16
premultiply_quad (float16 quad)
{
  return ALPHA_LANES ? quad : quad * quad.s33337777BBBBFFFF * (1.0f / 255.0f);
}

INLINE float16
unpremultiply_quad (float16 quad)
{
  float16 alpha = quad.s33337777BBBBFFFF;

  return ALPHA_LANES ? quad : alpha >= 0.5f ? quad * 255.0f / alpha : (float16) (0.0f);
}

/* Four pixels from x on, their channels side by side. */
INLINE float16
load_quad (global const uint *row, int x, int width, bool inside, bool opaque)
{
  uchar16 bytes = inside ? LOAD_BYTES (row + x) : as_uchar16 (load_pixels (row, x, width).s0123);
  float16 quad = CONVERT (float16, CONVERT (int16, bytes));

  return opaque ? quad : premultiply_quad (quad);
}

INLINE void
mix_rows (global float16 *mixed,
          global const float *entry,
          int taps,
          global const uint *input,
          int x,
          int width,
          bool inside,
          bool opaque)
{
  global const uint *row = input + (int) entry[0] * width;
  float16 sums[4] = { 0.0f, 0.0f, 0.0f, 0.0f };

  for (int k = 1; k <= taps; k++, row += width)
    UNROLL (i, 4, sums[i] += entry[k] * load_quad (row, x + 4 * i, width, inside, opaque))
  UNROLL (i, 4, mixed[x / 4 + i] = sums[i])
}

kernel void
resize_rows (BUFFERS, TAPS, int opaque, global float16 *scratch)
{
  global float16 *mixed = get_mixed_row (scratch, input_size.x);

  FOR_OWN_TASKS (y, output_size.y)
    {
      global const float *entry = get_entry (down, down_width, y);
      global uint *result = output + y * output_size.x;

      for (int x = 0; x < input_size.x; x += LANES)
        if (opaque && x + LANES <= input_size.x)
          mix_rows (mixed, entry, down_width, input, x, input_size.x, true, true);
        else
          mix_rows (mixed, entry, down_width, input, x, input_size.x, x + LANES <= input_size.x,
                    false);

      for (int x = 0; x < output_size.x; x += 4)
        {
          float16 quad = gather_quad (mixed, across, across_width, x, output_size.x);
          uint4 pixels;

          if (!opaque)
            quad = unpremultiply_quad (quad);
          pixels = as_uint4 (CONVERT (uchar16, round_level (quad)));
          result[LESSER (x + 3, output_size.x - 1)] = pixels.s3;
          result[LESSER (x + 2, output_size.x - 1)] = pixels.s2;
          result[LESSER (x + 1, output_size.x - 1)] = pixels.s1;
          result[x] = pixels.s0;
        }
    }
}

kernel void
resize_pick (BUFFERS, global const int *restrict columns, global const int *restrict rows)
{
  FOR_OWN_TASKS (y, output_size.y)
    {
      global const uint *row = input + rows[y] * input_size.x;

      for (int x = 0; x < output_size.x; x++)
        output[y * output_size.x + x] = row[columns[x]];
    }
}
