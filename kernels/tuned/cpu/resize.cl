/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Resize for a CPU. The textbook kernels work their footprints out for every pixel; here the host
 * does that once for each column and each row, and the two axes are filtered one after the other.
 * Floats serve what resize-narrow.cl cannot: wide footprints, negative weights and deep
 * pictures. */

#include "quads.cl"
#include "resample.cl"

/* Four pixels from x on, their channels side by side. */
INLINE float16
load_quad (global const uint *row, int x, int width, bool inside, bool opaque)
{
  uchar16 bytes = inside ? LOAD_BYTES (row + x) : as_uchar16 (load_pixels (row, x, width).s0123);
  float16 quad = widen_quad (bytes);

  return opaque ? quad : premultiply_quad (quad, 255.0f);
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

      for (int x = 0; x < input_size.x; x += LANES)
        if (opaque && x + LANES <= input_size.x)
          mix_rows (mixed, entry, down_width, input, x, input_size.x, true, true);
        else
          mix_rows (mixed, entry, down_width, input, x, input_size.x, x + LANES <= input_size.x,
                    false);

      for (int x = 0; x < output_size.x; x += 4)
        put_levels (output, output_size, x, y,
                    gather_quad (mixed, across, across_width, x, output_size.x), opaque);
    }
}

kernel void
resize_deep (DEEP_BUFFERS, TAPS, int opaque, global float16 *scratch)
{
  const int width = input_size.x;
  global float16 *mixed = get_mixed_row (scratch, width);

  FOR_OWN_TASKS (y, output_size.y)
    {
      global const float *entry = get_entry (down, down_width, y);

      for (int x = 0; x < width; x += LANES)
        {
          global const float4 *row = input + (int) entry[0] * width;
          float16 sums[4] = { 0.0f, 0.0f, 0.0f, 0.0f };

          for (int k = 1; k <= down_width; k++, row += width)
            UNROLL (i, 4, {
              const float16 quad = load_deep (row, x + 4 * i, width);

              sums[i] += entry[k] * (opaque ? quad : premultiply_quad (quad, 1.0f));
            })
          UNROLL (i, 4, mixed[x / 4 + i] = sums[i])
        }

      for (int x = 0; x < output_size.x; x += 4)
        put_deep (output, output_size, x, y,
                  unpremultiply_deep (gather_quad (mixed, across, across_width, x, output_size.x),
                                      opaque));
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

/* It also flips and enlarges. */
kernel void
pick_deep (DEEP_BUFFERS, global const int *restrict columns, global const int *restrict rows)
{
  FOR_OWN_TASKS (y, output_size.y)
    {
      global const float4 *row = input + rows[y] * input_size.x;

#define PICKED(i) row[columns[LESSER (x + i, output_size.x - 1)]]
      for (int x = 0; x < output_size.x; x += 4)
        put_deep (output, output_size, x, y,
                  (float16) (PICKED (0), PICKED (1), PICKED (2), PICKED (3)));
    }
}
