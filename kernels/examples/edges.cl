/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Sobel's edge detector: how steeply each channel changes across and down. */

constant sampler_t clamped = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE
                             | CLK_FILTER_NEAREST;

kernel void
edges (read_only image2d_t input,
       write_only image2d_t output,
       float gain /* 0..4 = 1 */)
{
  int2 at = (int2) (get_global_id (0), get_global_id (1));
  float3 across = 0.0f, down = 0.0f;

  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++)
      {
        float3 colour = read_imagef (input, clamped, at + (int2) (x, y)).xyz;

        across += colour * (float) (x * (2 - y * y));
        down += colour * (float) (y * (2 - x * x));
      }

  float alpha = read_imagef (input, clamped, at).w;
  write_imagef (output, at, (float4) (gain * sqrt (across * across + down * down), alpha));
}
