/* SPDX-License-Identifier: GPL-3.0-or-later */

constant sampler_t edge = CLK_FILTER_NEAREST
  | CLK_NORMALIZED_COORDS_FALSE
  | CLK_ADDRESS_CLAMP_TO_EDGE;

constant sampler_t linear = CLK_FILTER_LINEAR
  | CLK_NORMALIZED_COORDS_TRUE
  | CLK_ADDRESS_CLAMP_TO_EDGE;

/* A pixel's colour if it is bright, or else black. */
float3
bright (float4 pixel, int threshold)
{
  float3 weights = (float3) (0.299f, 0.587f, 0.114f);

  if (255 * dot (pixel.xyz, weights) > threshold)
    return pixel.xyz * pixel.w;
  return 0.0f;
}

/* The bright light of 4 x 4 pixels, in one. */
kernel void
shrink (read_only image2d_t input,
        write_only image2d_t output,
        int threshold /* 0..255 = 180 */)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float3 sum = 0.0f;

  for (int y = 0; y < 4; y++)
    for (int x = 0; x < 4; x++)
      sum += bright (read_imagef (input, edge,
        4 * at + (int2) (x, y)), threshold);
  write_imagef (output, at, (float4) (sum / 16, 1));
}

/* The sampler enlarges the glow as it is read. */
kernel void
add (read_only image2d_t glow,
     read_only image2d_t input,
     write_only image2d_t output,
     float intensity /* 0..4 = 1.5 */)
{
  int2 at = (int2) (get_global_id (0),
                    get_global_id (1));
  int2 size = get_image_dim (output);

  if (at.x >= size.x || at.y >= size.y)
    return;

  float2 p = (convert_float2 (at) + 0.5f)
             / convert_float2 (size);
  float4 pixel = read_imagef (input, edge, at);
  float4 light = read_imagef (glow, linear, p);

  pixel.xyz += intensity * light.xyz;
  write_imagef (output, at, pixel);
}
