/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Enlarge for a CPU: no division per pixel. A row is widened once, by shuffles or by overlapping
 * stores, and then copied. */

kernel void
enlarge_rows (BUFFERS, int factor)
{
  const int width = output_size.x;

  FOR_OWN_TASKS (y, input_size.y)
    {
      global const uint *row = input + y * input_size.x;
      global uint *first = output + y * factor * width;

      if (factor == 2)
        for (int x = 0; x < width; x += LANES)
          {
            uint16 pixels = load_pixels (row, x / 2, input_size.x).s0011223344556677;

            put_pixels (output, output_size, x, 2 * y, pixels);
            put_pixels (output, output_size, x, 2 * y + 1, pixels);
          }
      else
        {
          for (int x = 0; x < input_size.x; x++)
            store_pixels (first, x * factor, width, (uint16) (row[x]));
          for (int i = 1; i < factor; i++)
            for (int x = 0; x < width; x += LANES)
              put_pixels (output, output_size, x, y * factor + i, load_pixels (first, x, width));
        }
    }
}
