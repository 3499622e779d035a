/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Flip for a CPU: 16 pixels are reversed by one shuffle, and never converted to floats. */

kernel void
flip_rows (BUFFERS, int horizontal, int vertical)
{
  const int2 size = input_size;

  FOR_OWN_TASKS (y, size.y)
    {
      global const uint *row = input + (vertical ? size.y - 1 - y : y) * size.x;

      for (int x = 0; x < size.x; x += LANES)
        put_pixels (output, output_size, x, y,
                    horizontal ? load_pixels (row, size.x - LANES - x, size.x).sFEDCBA9876543210
                               : load_pixels (row, x, size.x));
    }
}
