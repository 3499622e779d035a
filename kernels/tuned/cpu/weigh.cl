/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Grey and channel for a CPU, on a deep picture: four pixels are summed by two shuffles. */

#include "quads.cl"

kernel void
weigh_deep (DEEP_BUFFERS, float4 weights, int keeps_alpha)
{
  const int width = input_size.x;

  FOR_OWN_TASKS (y, input_size.y)
    for (int x = 0; x < width; x += 4)
      {
        const float16 quad = load_deep (input + y * width, x, width);
        const float16 alpha = keeps_alpha ? quad : (float16) (1.0f);

        put_deep (output, output_size, x, y,
                  ALPHA_LANES ? alpha : add_channels (quad * FOUR_TIMES (weights)));
      }
}
