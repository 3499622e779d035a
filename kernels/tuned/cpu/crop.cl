/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Crop for a CPU: 16 words at a time, whether a pixel is one of them or four. */

kernel void
crop_rows (global const uint *restrict input, global uint *restrict output, int2 size)
{
  FOR_OWN_TASKS (y, size.y)
    for (int x = 0; x < size.x; x += LANES)
      put_pixels (output, size, x, y, load_ahead (input + y * size.x, x, size.x, size.x));
}
