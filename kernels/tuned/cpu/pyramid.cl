/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The glow's pyramid for a CPU. Unlike the textbook's, its filters are separable, and it starts and
 * ends at octave 1: photo.cl goes from the picture straight to that, and back. */

#include "resample.cl"

/* Halves or doubles an octave: weights.x of that, and weights.y of an octave of the new size. */
kernel void
glow_spread (global const float4 *input,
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
