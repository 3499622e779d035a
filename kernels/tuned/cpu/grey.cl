/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Grey for a CPU: the textbook's integer sum, on 16 pixels at once and without floats between. */

kernel void
grey_rows (BUFFERS, uint4 weights)
{
  const int width = input_size.x;

  /* Factors that are known to be small get a quicker multiplication. */
  weights &= 0x3ff;
  FOR_OWN_TASKS (y, input_size.y)
    for (int x = 0; x < width; x += LANES)
      {
        uint16 pixels = load_ahead (input + y * width, x, width, width);
        uint16 sum = weights.x * (pixels & 0xff) + weights.y * (pixels >> 8 & 0xff)
                     + weights.z * (pixels >> 16 & 0xff) + weights.w;
        /* Division by 1000, exact up to 256,000 without leaving 32 bits. */
        uint16 grey = (sum >> 3) * 33555 >> 22;

        put_pixels (output, output_size, x, y, grey * 0x010101 | (pixels & OPAQUE));
      }
}
