/* SPDX-License-Identifier: GPL-3.0-or-later */

constant sampler_t clamped = CLK_FILTER_NEAREST
  | CLK_NORMALIZED_COORDS_FALSE
  | CLK_ADDRESS_CLAMP_TO_EDGE;
constant float3 luma
  = (float3) (0.299f, 0.587f, 0.114f);

/* A relief, lit from the top left: middle grey
 * plus the slope of the luminance. */
kernel void
emboss (read_only image2d_t input,
        write_only image2d_t output,
        float depth /* 0..8 = 2 */,
        int reach /* 1..8 = 1 */)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  float4 pixel = read_imagef (input, clamped, at);
  float4 slope
    = read_imagef (input, clamped, at + reach)
      - read_imagef (input, clamped, at - reach);

  pixel.xyz = 0.5f + depth * dot (slope.xyz, luma);
  write_imagef (output, at, pixel);
}
