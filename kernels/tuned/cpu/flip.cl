/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Flip for a CPU: 16 pixels are reversed by one shuffle, and never converted to floats. */

kernel void
flip_rows (BUFFERS, int horizontal, int vertical)
{
  const int2 size = input_size;
  const int next = vertical ? -size.x : size.x;

  FOR_OWN_TASKS (y, size.y)
    {
      global const uint *row = input + (vertical ? size.y - 1 - y : y) * size.x;

      for (int x = 0; x < size.x; x += LANES)
        {
          const uint16 pixels = load_ahead (row, horizontal ? size.x - LANES - x : x, size.x, next);

          put_pixels (output, output_size, x, y, horizontal ? pixels.sFEDCBA9876543210 : pixels);
        }
    }
}
