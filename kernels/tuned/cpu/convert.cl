/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Between bytes and floats for a CPU: four pixels at once, and the rest of a row one by one. */

#include "quads.cl"

kernel void
to_floats_rows (global const uint *restrict input, global float4 *restrict output, int2 size)
{
  FOR_OWN_TASKS (y, size.y)
    {
      int i = y * size.x;

      for (; i + 4 <= (y + 1) * size.x; i += 4)
        STORE_QUAD (output + i, widen_quad (LOAD_BYTES (input + i)) / 255.0f);
      for (; i < (y + 1) * size.x; i++)
        output[i] = CONVERT (float4, as_uchar4 (input[i])) / 255.0f;
    }
}

kernel void
to_bytes_rows (global const float4 *restrict input, global uint *restrict output, int2 size)
{
  FOR_OWN_TASKS (y, size.y)
    {
      int i = y * size.x;

      for (; i + 4 <= (y + 1) * size.x; i += 4)
        vstore4 (round_quad (255.0f * LOAD_QUAD (input + i)), 0, output + i);
      for (; i < (y + 1) * size.x; i++)
        output[i] = round_quad (255.0f * FOUR_TIMES (input[i])).x;
    }
}
