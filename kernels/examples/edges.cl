/* SPDX-License-Identifier: GPL-3.0-or-later */

constant sampler_t clamped = CLK_FILTER_NEAREST
  | CLK_NORMALIZED_COORDS_FALSE
  | CLK_ADDRESS_CLAMP_TO_EDGE;

/* Sobel's edge detector: how steeply each channel
 * changes across and down. */
kernel void
edges (read_only image2d_t input,
       write_only image2d_t output,
       float gain /* 0..4 = 1 */)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  float4 pixel = read_imagef (input, clamped, at);
  float4 across = 0.0f, down = 0.0f;

  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++)
      {
        int2 p = at + (int2) (x, y);
        float4 c = read_imagef (input, clamped, p);

        across += c * (float) (x * (2 - y * y));
        down += c * (float) (y * (2 - x * x));
      }

  float4 squared = across * across + down * down;

  pixel.xyz = gain * sqrt (squared.xyz);
  write_imagef (output, at, pixel);
}
