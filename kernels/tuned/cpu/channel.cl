/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Channel for a CPU: a shift and a multiplication on 16 pixels at once, without floats. */

kernel void
channel_rows (BUFFERS, int show)
{
  const int width = input_size.x;

  FOR_OWN_TASKS (y, input_size.y)
    for (int x = 0; x < width; x += LANES)
      {
        uint16 value = load_ahead (input + y * width, x, width, width) >> 8 * show & 0xff;

        put_pixels (output, output_size, x, y, value * 0x010101 | OPAQUE);
      }
}
