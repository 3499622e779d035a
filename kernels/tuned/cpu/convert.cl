/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Between bytes and floats for a CPU: four pixels at once, and the rest of a row one by one. */

INLINE uchar16
round_four (float16 values)
{
  return CONVERT (uchar16,
                  CONVERT (int16, round_level (255.0f * GREATER (values, (float16) (0.0f)))));
}

kernel void
to_floats_rows (global const uint *restrict input, global float4 *restrict output, int2 size)
{
  FOR_OWN_TASKS (y, size.y)
    {
      int i = y * size.x;

      for (; i + 4 <= (y + 1) * size.x; i += 4)
        STORE ((global uint *) (output + i),
               as_uint16 (CONVERT (float16, CONVERT (int16, LOAD_BYTES (input + i))) / 255.0f));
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
        vstore4 (as_uint4 (round_four (as_float16 (LOAD ((global const uint *) (input + i))))), 0,
                 output + i);
      for (; i < (y + 1) * size.x; i++)
        output[i] = as_uint4 (round_four ((float16) (input[i], input[i], input[i], input[i]))).x;
    }
}
