/* SPDX-License-Identifier: GPL-3.0-or-later */

constant sampler_t clamped = CLK_FILTER_NEAREST
  | CLK_NORMALIZED_COORDS_FALSE
  | CLK_ADDRESS_CLAMP_TO_EDGE;

/* One work-item runs for each pixel. A colour is
 * red, green, blue and alpha, each from 0 to 1.
 * Every float or int argument becomes a slider,
 * with the range and default in its comment. */
kernel void
invert (read_only image2d_t input,
        write_only image2d_t output,
        float amount /* 0..1 = 1 */)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  float4 pixel = read_imagef (input, clamped, at);
  float3 negative = 1.0f - pixel.xyz;

  pixel.xyz = mix (pixel.xyz, negative, amount);
  write_imagef (output, at, pixel);
}
